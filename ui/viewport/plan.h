#pragma once

#include "render/scene/scene.h"

// The storey that a camera's level cut looks into.

namespace lampwright {

/// How far above its floor a storey is cut, in metres: through doors and windows, and over most furniture.
inline constexpr double usualCutHeight = 2;

bool hasLevelCut(const Camera& camera);
/// Whether it looks straight down through one, without perspective.
bool isPlan(const Camera& camera);

/// The floor under the cut; 0 without one.
double floorLevelOf(const Scene& scene, const Camera& camera);

/// The heights between which lights, meters and rooms belong to that storey; all of them without a cut.
dvec2 storeyHeights(const Scene& scene, const Camera& camera);

} // namespace lampwright
