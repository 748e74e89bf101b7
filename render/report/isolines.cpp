#include "render/report/isolines.h"

#include "render/report/contours.h"
#include "render/scene/meter_grid.h"
#include "render/scene/rounding.h"

namespace lampwright {
namespace {

/// A finer grid is thinned, which bounds the cost of drawing it.
constexpr int mostIsolineCells = 64;

std::vector<double> levelsOf(const MeterReading& reading)
{
    const double least = reading.min;
    const double most = reading.max;
    std::vector<double> levels;
    if (most - least < std::max(0.04 * most, 10 * negligibleLux))
        return levels;
    // Light that falls off steeply is drawn at 1, 2, 5, 10, and even light in equal steps.
    const bool isSteep = most > 4 * reading.mean;
    const double step = roundStep(std::max((most - least) / 7, 0.02 * most));
    double level = isSteep ? roundStep(std::max(least, most / 100)) : step * (std::floor(least / step) + 1);
    while (level < most) {
        levels.push_back(level);
        level = isSteep ? roundStep(1.1 * level) : level + step;
    }
    return levels;
}

} // namespace

std::vector<Isoline> isolinesOf(const Meter& meter, const MeterReading& reading)
{
    const ivec2 cells = cellsOf(meter);
    const ivec2 stride = (cells + mostIsolineCells - 1) / mostIsolineCells;
    const auto pointAt = [&](const ivec2& node) -> const PointReading& {
        const ivec2 cell = min(node * stride, cells - 1);
        return reading.points[static_cast<size_t>(cell.y) * cells.x + cell.x];
    };
    const NodeGrid grid((cells + stride - 2) / stride + 1, [&](const ivec2& node) { return pointAt(node).lux; });

    std::vector<Isoline> lines;
    for (const double level : levelsOf(reading)) {
        for (const Contour& contour : grid.contoursAt(level)) {
            Isoline& line = lines.emplace_back(level);
            for (const dvec2& at : contour)
                line.path.push_back(mix(pointAt(floor(at)).position, pointAt(ceil(at)).position, length(fract(at))));
        }
    }
    return lines;
}

} // namespace lampwright
