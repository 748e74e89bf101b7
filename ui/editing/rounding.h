#pragma once

#include <cmath>

// Each gives the double nearest to a short decimal, so that project files stay readable.

namespace lampwright {

/// The largest that is at most `value`.
inline double powerOfTenBelow(double value)
{
    return std::pow(10.0, std::floor(std::log10(value)));
}

/// `step` is a power of ten.
inline double roundedToStep(double value, double step)
{
    // Adding zero turns -0 into 0.
    return (step < 1 ? std::round(value / step) / std::round(1 / step) : std::round(value / step) * step) + 0.0;
}

inline double roundedToDigits(double value, int digits)
{
    return value == 0 ? 0 : roundedToStep(value, powerOfTenBelow(std::abs(value) / std::pow(10.0, digits - 1)));
}

} // namespace lampwright
