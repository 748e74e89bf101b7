#pragma once

#include "render/scene/scene.h"

// A cue or look states only what differs from what it finds. These restate it where an edit has changed what it finds,
// so that it shows what it did `before`.

namespace lampwright {

/// After an edit to the cue `edited` (or none, 0), or one that has added, deleted or reordered cues.
void holdOtherCues(Scene& scene, const Scene& before, Id edited);

/// After an edit to the base scene. Looks hold their switches, dimmers, colours and sun's time, and follow it in the
/// rest, as they do in the temperature of a new fixture.
void holdLooks(Scene& scene, const Scene& before);

} // namespace lampwright
