#pragma once

#include "render/scene/scene.h"

namespace lampwright {

/// The lights that are on as listed or in any cue, as listed and in their order.
std::vector<Light> installedLights(const Scene& base);

} // namespace lampwright
