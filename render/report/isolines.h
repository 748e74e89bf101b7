#pragma once

#include "render/trace/reading.h"

namespace lampwright {

/// A line of equal lux. It is closed, or ends at the outermost points of the grid.
struct Isoline {
    double lux = 0;
    std::vector<dvec3> path;
};

/// The lux at each point of a grid. One that does not count takes its nearest neighbour's, so that a map has no pit
/// there.
std::vector<double> filledLux(const Meter& meter, const MeterReading& reading);

/// At a handful of round levels, or at those given. They end where points do not count.
/// A grid that is even to within its noise has none of the former.
std::vector<Isoline> isolinesOf(const Meter& meter, const MeterReading& reading,
                                const std::vector<double>& levels = {});

} // namespace lampwright
