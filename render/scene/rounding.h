#pragma once

#include "render/scene/geometry.h"

#include <cmath>

// Each gives the double nearest to a short decimal, so that project files stay readable.

namespace lampwright {

/// The largest that is at most `value`.
inline double powerOfTenBelow(double value)
{
    return std::pow(10.0, std::floor(std::log10(value)));
}

/// The least of 1, 2, 5, 10, 20 and so on, or a power of ten below, that is at least `least`.
inline double roundStep(double least)
{
    const double decade = powerOfTenBelow(least);
    return decade * (least <= decade ? 1 : least <= 2 * decade ? 2 : least <= 5 * decade ? 5 : 10);
}

/// `step` is a whole number, or one over a whole number.
inline double roundedToStep(double value, double step)
{
    // Adding zero turns -0 into 0.
    return (step < 1 ? std::round(value / step) / std::round(1 / step) : std::round(value / step) * step) + 0.0;
}

inline double roundedToDigits(double value, int digits)
{
    return value == 0 ? 0 : roundedToStep(value, powerOfTenBelow(std::abs(value) / std::pow(10.0, digits - 1)));
}

/// Drops the last bits of a sum, so that 0.1 + 0.2 is saved as 0.3.
template <typename T>
T withoutNoise(const T& value)
{
    return glm::round(value * 1e9) / 1e9 + 0.0;
}

inline dvec3 roundedToStep(const dvec3& point, double step)
{
    return {roundedToStep(point.x, step), roundedToStep(point.y, step), roundedToStep(point.z, step)};
}

} // namespace lampwright
