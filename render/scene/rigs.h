#pragma once

#include "render/scene/scene.h"

namespace lampwright {

/// Key, fill and rim lights for `subject` as `camera` sees it. They give it the same lux whatever its size.
std::vector<Light> threePointRig(const Box& subject, const Camera& camera);

/// The EV100 that suits a starter rig.
inline constexpr double rigExposure = 8.5;

} // namespace lampwright
