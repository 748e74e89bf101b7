#pragma once

#include "render/scene/meter.h"
#include "render/trace/source.h"

namespace lampwright {

/// Where a meter reads, in world space.
struct Receiver {
    dvec3 position{0};
    dvec3 normal{0, 1, 0};

    /// Clear of any surface that it lies on.
    SurfacePoint surfaceIn(const RayScene& rays) const;
};

std::vector<Receiver> receiversOf(const Meter& meter);

/// The direct light from one light of weight 1.
struct DirectShare {
    vec3 lux{0};
    float error = 0; ///< The standard error of the largest channel.
    unsigned rays = 0;
};

/// The fewest rays for a soft light; any count must be a multiple of it.
inline constexpr unsigned leastShadowRays = 16;

/// The exact light without shadows, times the part of it that `rayCount` rays find open. Only a penumbra has any error.
/// Under `trustedRays`, the error allows for a blocker or a gap that falls between the rays.
DirectShare directShare(const RayScene& rays, const Source& source, const Receiver& receiver, std::uint32_t seed,
                        unsigned rayCount, unsigned trustedRays);

} // namespace lampwright
