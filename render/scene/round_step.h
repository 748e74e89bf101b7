#pragma once

#include <cmath>

namespace lampwright {

/// The least of 1, 2, 5, 10, 20 and so on, or a power of ten below, that is at least `least`.
inline double roundStep(double least)
{
    const double decade = std::pow(10, std::floor(std::log10(least)));
    return decade * (least <= decade ? 1 : least <= 2 * decade ? 2 : least <= 5 * decade ? 5 : 10);
}

} // namespace lampwright
