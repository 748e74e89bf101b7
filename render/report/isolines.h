#pragma once

#include "render/trace/reading.h"

namespace lampwright {

/// A line of equal lux. It is closed, or ends at the outermost points of the grid.
struct Isoline {
    double lux = 0;
    std::vector<dvec3> path;
};

/// At a handful of round levels. A grid that is even to within its noise has none.
std::vector<Isoline> isolinesOf(const Meter& meter, const MeterReading& reading);

} // namespace lampwright
