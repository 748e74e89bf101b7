#pragma once

#include <cmath>

namespace lampwright {

/// The first of 1, 2 or 5 times a power of ten that is at least `least`.
inline double roundStep(double least)
{
    const double decade = std::pow(10, std::floor(std::log10(least)));
    return decade * (least <= decade ? 1 : least <= 2 * decade ? 2 : least <= 5 * decade ? 5 : 10);
}

} // namespace lampwright
