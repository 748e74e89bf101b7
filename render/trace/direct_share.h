#pragma once

#include "render/trace/light_set.h"

namespace lampwright {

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
DirectShare directShare(const RayScene& rays, const LightSet::Member& light, const MeterPoint& point,
                        std::uint32_t seed, unsigned rayCount, unsigned trustedRays);

} // namespace lampwright
