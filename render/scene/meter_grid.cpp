#include "render/scene/meter_grid.h"

#include "render/scene/error.h"
#include "render/scene/limits.h"

namespace lampwright {

double standardSpacing(double side)
{
    return std::min(0.2 * std::pow(5, std::log10(side)), 10.0);
}

ivec2 cellsOf(const Meter& meter)
{
    if (!meter.size)
        return {1, 1};
    if (meter.points)
        return {*meter.points};
    const auto [shorter, longer] = std::minmax(meter.size->x, meter.size->y);
    const double side = shorter > 0 && longer >= 2 * shorter ? shorter : longer;
    constexpr double rounding = 1e-9; // 10 m at a spacing of 1 m is 10 cells, not 11.
    return side > 0 ? ivec2(clamp(ceil(*meter.size / standardSpacing(side) - rounding), 1.0, 1e9)) : ivec2(1);
}

std::vector<dvec3> pointsOf(const Meter& meter)
{
    const ivec2 cells = cellsOf(meter);
    const Aim aim = aimOf(meter.direction, meter.across);
    std::vector<dvec3> points;
    for (int row = 0; row < cells.y; ++row) {
        for (int column = 0; column < cells.x; ++column) {
            const dvec2 halfCells(2 * column + 1 - cells.x, 2 * row + 1 - cells.y);
            const dvec2 offset = halfCells * meter.size.value_or(dvec2(0)) / (2.0 * dvec2(cells));
            points.push_back(meter.position + offset.x * aim.across + offset.y * aim.up);
        }
    }
    return points;
}

size_t checkedPointCount(const std::vector<Meter>& meters)
{
    size_t count = 0;
    for (const Meter& meter : meters) {
        const ivec2 cells = cellsOf(meter);
        count += static_cast<size_t>(cells.x) * static_cast<size_t>(cells.y);
        if (count > limits::measuredPoints)
            throw Error(QString("meter \"%1\" has %2 × %3 points, which takes the scene past the limit of %4 meter "
                                "points; give it fewer \"points\"")
                            .arg(meter.name, QString::number(cells.x), QString::number(cells.y),
                                 QString::number(limits::measuredPoints)));
    }
    return count;
}

std::span<const RoomPreset> roomPresets()
{
    static constexpr auto presets = std::to_array<RoomPreset>({
        {"Corridor, stairs, store room", 100, 0.4},
        {"Canteen, washroom", 200, 0.4},
        {"Sales area", 300, 0.4},
        {"Reception desk", 300, 0.6},
        {"Office desk, meeting room, classroom", 500, 0.6},
        {"Technical drawing", 750, 0.7},
    });
    return presets;
}

} // namespace lampwright
