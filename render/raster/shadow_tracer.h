#pragma once

#include "render/raster/receivers.h"

namespace lampwright {

/// For each receiver, the RGB part of the light's unshadowed illuminance that arrives. Throws Cancelled.
///
/// One ray a pixel finds where shadows end. Only there do pixels take `samples` rays each, and since the pixels of
/// every 4 × 4 square aim at different points of the light, averaging such a square gives 16 times as many.
std::vector<vec3> traceVisibility(const Receivers& receivers, const Emitter& emitter, int samples,
                                  const std::stop_token& stop);

} // namespace lampwright
