#pragma once

#include "render/scene/scene.h"

namespace lampwright {

/// The scene with its lights as its cues leave them at that time. A light that is fading on or off is enabled, with
/// its dimmer scaled. What cannot fade (shadows, a gobo, a type) changes as its cue starts.
Scene sceneAt(const Scene& scene, double seconds);

/// By time; those that start together stay as listed.
std::vector<const Cue*> cuesInOrder(const Scene& scene);

/// The last cue to have started by that time, or null.
const Cue* cueAt(const Scene& scene, double seconds);

/// A cue's look: the scene once it and the cues before it have run to their ends. For id 0, the lights as listed.
Scene sceneAfter(const Scene& scene, Id cue);

/// The scene with its lights as in that look, which cues play no part in.
Scene sceneInLook(const Scene& scene, const Look& look);

/// The places of the lights that an edit may have changed in any look or at any moment of the show. Nothing where that
/// could be all of them, since it has added, removed or reordered lights, cues or looks, or retimed a cue.
std::optional<std::vector<size_t>> lightsToReplay(const Scene& edited, const Scene& before);

/// When the last fade ends.
double showLength(const Scene& scene);

/// The lights as listed, and as each cue and look leaves one. A fade that reshapes or moves a light is sampled on its
/// way too.
std::vector<Light> lightStates(const Scene& scene);

} // namespace lampwright
