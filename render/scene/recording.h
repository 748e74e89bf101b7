#pragma once

#include "render/scene/scene.h"

#include <functional>

// Turns changes to lights into cues and looks.

namespace lampwright {

/// Whether both have one type, shape, profile and mount, which no edit to a cue or look changes.
bool isSameKind(const Light& a, const Light& b);

using LightValues = std::map<QString, Value>; ///< By property key.

/// Those of `to`'s values that differ from `from`'s and belong in a cue. What a light is (its name, type, group,
/// profile, mount, colour rendering, power and lock) does not.
LightValues cueableChanges(const Light& from, const Light& to);

void setValues(Light& light, const LightValues& values);

/// The value that `values` give a light under that key, or else its own.
Value valueWith(const LightValues& values, const Light& light, const QString& key);

/// All that the cues before this one have set on a light; nothing for a look.
LightValues valuesBefore(const std::vector<const Cue*>& cuesInOrder, Id cue, Id light);

/// Makes a cue or look leave a light at `wanted`. Where it `finds` that value anyway it says nothing, so that earlier
/// changes carry through.
void stateValue(Look& look, Id light, const QString& key, const Value& wanted, const Value& finds);

/// The base scene that results where `change` has turned `shown`, which is `base` in a cue or look, into `edited`.
/// Changes to lights go into that cue or look. What belongs to the installation goes into the base scene, on which
/// `change` is run again where the outcome could depend on the lights that it sees.
Scene withEditInLook(const Scene& base, Id look, const Scene& shown, const Scene& edited,
                     const std::function<void(Scene&)>& change);

} // namespace lampwright
