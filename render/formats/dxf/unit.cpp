#include "render/formats/dxf/unit.h"

namespace lampwright::dxf {
namespace {

/// 0 where there are too few to tell.
double medianOf(std::vector<double> values, size_t least)
{
    std::ranges::sort(values);
    return values.size() < least ? 0 : values[values.size() / 2];
}

double longestSideOf(const Drawing& drawing)
{
    return std::max(drawing.high.x - drawing.low.x, drawing.high.y - drawing.low.y);
}

double usualDoorWidth(const Drawing& drawing)
{
    std::vector<double> radii;
    for (const Drawing::Swing& swing : drawing.swings)
        if (swing.role == LineRole::Door || swing.role == LineRole::Opening)
            radii.push_back(distance(swing.centre, swing.ends[0]));
    // Handles and mouldings have small arcs too.
    const double least = longestSideOf(drawing) / 500;
    std::erase_if(radii, [&](double radius) { return radius < least; });
    return medianOf(radii, 1);
}

/// From each of the longest lines to the nearest that runs beside it.
double usualWallThickness(const Drawing& drawing)
{
    constexpr size_t mostLines = 500;
    const bool hasWalls = std::ranges::count(drawing.strokes, LineRole::Wall, &Drawing::Stroke::role) > 0;
    std::vector<Side> lines;
    for (const Drawing::Stroke& stroke : drawing.strokes)
        if (stroke.role == (hasWalls ? LineRole::Wall : LineRole::Unknown))
            for (size_t i = 1; i < stroke.points.size() && lines.size() < mostLines; ++i)
                lines.push_back(sidesOf({stroke.points[i - 1], stroke.points[i]})[0]);
    std::vector<double> gaps;
    for (const Side& line : lines) {
        double nearest = infinity;
        for (const Side& other : lines)
            if (const double gap = other.distanceTo(line.at(line.length / 2));
                gap > 1e-3 * line.length && std::abs(crossOf(line.along, other.along)) < 0.01)
                nearest = std::min(nearest, gap);
        if (nearest < line.length / 5)
            gaps.push_back(nearest);
    }
    return medianOf(gaps, std::max<size_t>(4, lines.size() / 4));
}

} // namespace

bool hasPlausibleUnit(const Drawing& drawing)
{
    const double size = drawing.statedUnit * longestSideOf(drawing);
    const double door = drawing.statedUnit * usualDoorWidth(drawing);
    if (door > 0)
        return size > 2 && door > 0.4 && door < 1.8;
    // A large sheet may be a site, unless its walls are metres thick too.
    return size > 2 && size < 1e5 && (size < 500 || drawing.statedUnit * usualWallThickness(drawing) < 3);
}

std::vector<double> plausibleUnits(const Drawing& drawing, std::vector<double> units)
{
    const double size = longestSideOf(drawing);
    const double door = usualDoorWidth(drawing);
    const double wall = usualWallThickness(drawing);
    std::erase_if(units, [&](double unit) {
        if (door > 0)
            return unit * size < 2 || unit * door < 0.55 || unit * door > 1.3;
        // What passes for walls in feet may as well be paths or stone walls in metres.
        const double thickest = unit == 1 ? 1.7 : 0.5;
        return unit * size < 3 || unit * size > 400 || (wall > 0 && (unit * wall < 0.07 || unit * wall > thickest));
    });
    return units;
}

} // namespace lampwright::dxf
