#include "render/design/exposure.h"

#include <cmath>

namespace lampwright {

double exposureValue(double lux, double iso)
{
    constexpr double calibration = 250;
    return std::log2(lux * iso / calibration);
}

double fNumber(double lux, double iso, double seconds)
{
    return std::sqrt(std::exp2(exposureValue(lux, iso)) * seconds);
}

} // namespace lampwright
