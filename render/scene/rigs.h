#pragma once

#include "render/scene/scene.h"

namespace lampwright {

enum class Rig { ThreePoint, Rembrandt, Butterfly, Product };

/// The EV100 that a starter rig suits unless it is given another.
inline constexpr double rigExposure = 8.5;

/// The lights of a classic set-up for `subject` as `camera` sees it, well exposed at that EV100 whatever its size.
std::vector<Light> starterRig(Rig rig, const Box& subject, const Camera& camera, double exposure = rigExposure);

} // namespace lampwright
