#pragma once

#include "render/raster/receivers.h"

namespace lampwright {

/// Memory for traceVisibility(), which would take longer to get afresh for each light than to trace a spot.
using VisibilityWorkspace = std::array<std::vector<vec4>, 2>;

/// Finds for each receiver that the light can reach the RGB part of its unshadowed illuminance that arrives, and gives
/// it to `found` with the receiver's index, from several threads. Throws Cancelled.
///
/// One ray a pixel finds where shadows end. Only there do pixels take `samples` rays each, and since the pixels of
/// every 4 × 4 square aim at different points of the light, averaging such a square gives 16 times as many. Where
/// a shadow is too sharp for that, they take more.
void traceVisibility(const Receivers& receivers, const Emitter& emitter, int samples, VisibilityWorkspace& workspace,
                     const std::stop_token& stop, const std::function<void(size_t, const vec3&)>& found);

} // namespace lampwright
