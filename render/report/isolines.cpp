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

std::vector<double> filledLux(const Meter& meter, const MeterReading& reading)
{
    const auto columns = static_cast<size_t>(cellsOf(meter).x);
    std::vector<double> lux(reading.points.size(), -1);
    std::vector<size_t> front;
    for (size_t i = 0; i < lux.size(); ++i) {
        if (reading.points[i].counts()) {
            lux[i] = reading.points[i].lux;
            front.push_back(i);
        }
    }
    for (size_t done = 0; done < front.size(); ++done) {
        const size_t from = front[done];
        for (const size_t to : {from % columns > 0 ? from - 1 : from, (from + 1) % columns > 0 ? from + 1 : from,
                                from - columns, from + columns}) {
            if (to < lux.size() && lux[to] < 0) {
                lux[to] = lux[from];
                front.push_back(to);
            }
        }
    }
    return lux;
}

std::vector<Isoline> isolinesOf(const Meter& meter, const MeterReading& reading, const std::vector<double>& levels)
{
    const ivec2 cells = cellsOf(meter);
    const ivec2 stride = (cells + mostIsolineCells - 1) / mostIsolineCells;
    const auto indexOf = [&](const ivec2& node) {
        const ivec2 cell = min(node * stride, cells - 1);
        return static_cast<size_t>(cell.y) * cells.x + cell.x;
    };
    const std::vector<double> lux = filledLux(meter, reading);
    const NodeGrid grid((cells + stride - 2) / stride + 1, [&](const ivec2& node) { return lux[indexOf(node)]; });

    std::vector<Isoline> lines;
    for (const double level : levels.empty() ? levelsOf(reading) : levels) {
        for (const Contour& contour : grid.contoursAt(level)) {
            lines.emplace_back(level);
            for (const dvec2& at : contour) {
                const PointReading& from = reading.points[indexOf(floor(at))];
                const PointReading& to = reading.points[indexOf(ceil(at))];
                if (from.counts() && to.counts())
                    lines.back().path.push_back(mix(from.position, to.position, length(fract(at))));
                else if (!lines.back().path.empty())
                    lines.emplace_back(level);
            }
        }
    }
    std::erase_if(lines, [](const Isoline& line) { return line.path.size() < 2; });
    return lines;
}

} // namespace lampwright
