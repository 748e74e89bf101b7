#pragma once

#include "render/lights/background.h"
#include "render/trace/live/view_grid.h"

namespace lampwright {

/// Noisy samples of the lux at one point. Estimates of the same thing add up.
struct Estimate {
    vec3 sum{0};
    float count = 0;
    float variance = 0; ///< Of the sum's mean over its channels.

    /// One sample, worth `weight` of them, whose standard error is that part of it.
    static Estimate of(const vec3& value, float weight, float noise)
    {
        return {weight * value, weight, std::pow(noise * weight * dot(value, vec3(1.0F / 3)), 2.0F)};
    }

    void operator+=(const Estimate& other)
    {
        sum += other.sum;
        count += other.count;
        variance += other.variance;
    }
};

using Estimates = std::vector<Estimate>;

enum class Detail { Broad, Fine };

/// Their means, smoothed along the grid's links for as far as noise hides any difference.
Field smoothed(const Estimates& estimates, const ViewGrid& grid, Detail detail);

/// What a grid of mirrors shows where its sensors get that lux.
Field mirrored(const Field& lux, const ViewGrid& grid, const Background& sky);

} // namespace lampwright
