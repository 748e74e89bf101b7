#pragma once

#include "render/scene/meter.h"

#include <vector>

namespace lampwright {

struct MeasureOptions {
    std::optional<int> bounces; ///< 0 is direct light; absent, there is no limit.
    double precision = 0.5;     ///< The standard error to reach at each point, in percent.

    bool operator==(const MeasureOptions&) const = default;
};

/// An error below this, in lux, is small enough however dark the point.
inline constexpr double negligibleLux = 0.01;

struct PointReading {
    dvec3 position{0};
    double lux = 0;
    double error = 0;     ///< The standard error, in lux.
    bool settled = false; ///< Whether the error is within the precision.
};

/// Every figure includes the meter's maintenance factor.
struct MeterReading {
    Id meter = 0;
    std::vector<PointReading> points; ///< In the order of pointsOf().
    double mean = 0;
    double min = 0;
    double max = 0;
    double uniformity = 0;
    double meanError = 0;  ///< The mean's standard error, in lux.
    double worstError = 0; ///< The largest standard error of a point, in percent; negligible ones are left out.
    size_t unsettled = 0;  ///< Points.

    bool meets(const MeterTarget& target) const
    {
        return mean >= target.lux.value_or(0) && uniformity >= target.uniformity.value_or(0);
    }
};

inline bool hasTarget(const Meter& meter)
{
    return meter.target.lux || meter.target.uniformity;
}

/// Applies the meter's maintenance factor to its points, and sums them up.
MeterReading readingOf(const Meter& meter, std::vector<PointReading> points);

} // namespace lampwright
