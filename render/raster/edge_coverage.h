#pragma once

#include "render/raster/receivers.h"

namespace lampwright {

/// For each pixel of the picture, the parts of it that the surfaces of its left, right, upper and lower neighbours
/// cover, for smooth.frag. They depend on no light, so edges stay smooth while lights are edited. Throws Cancelled.
GlTexture traceEdgeCoverage(const Receivers& receivers, const std::stop_token& stop);

} // namespace lampwright
