#pragma once

#include "render/scene/bearing.h"
#include "render/scene/light.h"

// A sun that is set by place and time. Each of these reads the light's own place and date, and `hour` is its clock's.

namespace lampwright {

/// Where the sun's centre stands, from true north and before refraction.
Bearing sunPositionAt(const Light& sun, double hour);

/// The unit vector from the scene to the sun.
dvec3 towardsSun(const Light& sun, double hour);

/// The hour at which the day's path comes closest to a direction in the scene.
double hourNearest(const Light& sun, const dvec3& towards);

/// When the sun's centre crosses the horizon, from 0 to 24 h. Neither is there in a polar day or night.
struct SunHours {
    std::optional<double> rise;
    double noon = 12;
    std::optional<double> set;
};

SunHours sunHoursOf(const Light& sun);

} // namespace lampwright
