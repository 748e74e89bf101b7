#pragma once

#include "render/scene/scene.h"

// Turns changes to lights into cues.

namespace lampwright {

/// Whether both have one type and shape, which no cue can change.
bool isSameKind(const Light& a, const Light& b);

using LightValues = std::map<QString, Value>; ///< By property key.

/// Those of `to`'s values that differ from `from`'s and belong in a cue. What a light is (its name, type, group,
/// profile, power and lock) does not.
LightValues cueableChanges(const Light& from, const Light& to);

void setValues(Light& light, const LightValues& values);

/// The base scene that results where `shown`, which is `base` with cues played, has been changed into `edited`. Changes
/// to lights go into `cue`; all else, and lights that are new or of a new type, into the base scene.
Scene withEditInCue(const Scene& base, Id cue, const Scene& shown, Scene edited);

} // namespace lampwright
