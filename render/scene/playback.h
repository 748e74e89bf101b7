#pragma once

#include "render/scene/scene.h"

namespace lampwright {

/// The scene with its lights as its cues leave them at that time. A light that is fading on or off is enabled, with
/// its dimmer scaled. What cannot fade (shadows, a gobo, a type) changes as its cue starts.
Scene sceneAt(const Scene& scene, double seconds);

} // namespace lampwright
