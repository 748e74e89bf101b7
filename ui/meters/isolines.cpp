#include "ui/meters/isolines.h"

#include "render/scene/meter_grid.h"
#include "render/scene/rounding.h"

#include <map>

namespace lampwright {
namespace {

/// A finer grid is thinned, which bounds the cost of drawing it.
constexpr int mostIsolineCells = 64;

/// Between two neighbouring points, the lower index first.
using GridEdge = std::pair<int, int>;
using Crossings = std::map<GridEdge, std::vector<GridEdge>>;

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

/// Marching squares: for each edge that the level crosses, the edges to which its line goes on.
Crossings crossingsOf(const std::vector<PointReading>& points, const ivec2& cells, double level)
{
    Crossings crossings;
    const ivec2 stride = (cells + mostIsolineCells - 1) / mostIsolineCells;
    for (int y = 0; y + 1 < cells.y; y += stride.y) {
        for (int x = 0; x + 1 < cells.x; x += stride.x) {
            const ivec2 far = min(ivec2(x, y) + stride, cells - 1);
            const std::array corners{y * cells.x + x, y * cells.x + far.x, far.y * cells.x + far.x,
                                     far.y * cells.x + x};
            const auto isAbove = [&](size_t corner) { return points[corners[corner % 4]].lux >= level; };
            std::vector<GridEdge> edges;
            double sum = 0;
            for (size_t corner = 0; corner < 4; ++corner) {
                sum += points[corners[corner]].lux;
                if (isAbove(corner) != isAbove(corner + 1))
                    edges.emplace_back(std::minmax(corners[corner], corners[(corner + 1) % 4]));
            }
            // At a saddle, the middle of the square says which corners are cut off.
            if (edges.size() == 4 && (sum / 4 >= level) != isAbove(0))
                std::ranges::rotate(edges, edges.begin() + 1);
            for (size_t i = 0; i < edges.size(); ++i)
                crossings[edges[i]].push_back(edges[i ^ 1]);
        }
    }
    return crossings;
}

/// Follows one line from `edge`, and takes it out of `crossings`.
Path takeLine(Crossings& crossings, GridEdge edge, const std::vector<PointReading>& points, double level)
{
    Path path;
    while (true) {
        const PointReading& from = points[edge.first];
        const PointReading& to = points[edge.second];
        path.push_back(mix(from.position, to.position, (level - from.lux) / (to.lux - from.lux)));
        std::vector<GridEdge>& onward = crossings[edge];
        if (onward.empty())
            return path;
        const GridEdge next = onward.back();
        onward.pop_back();
        std::erase(crossings[next], std::exchange(edge, next));
    }
}

} // namespace

std::vector<Isoline> isolinesOf(const Meter& meter, const MeterReading& reading)
{
    std::vector<Isoline> lines;
    for (const double level : levelsOf(reading)) {
        Crossings crossings = crossingsOf(reading.points, cellsOf(meter), level);
        // Open lines first, from their ends; what is left are loops.
        for (const size_t ways : {1, 2})
            for (const auto& [edge, onward] : crossings)
                if (onward.size() == ways)
                    lines.push_back({level, takeLine(crossings, edge, reading.points, level)});
    }
    return lines;
}

} // namespace lampwright
