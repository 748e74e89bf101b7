#pragma once

#include "render/scene/meter.h"

#include <span>

namespace lampwright {

/// The widest spacing in metres that EN 12464-1 allows. `side` is the grid's longer side or, where that is at least
/// twice the other, its shorter one.
double standardSpacing(double side);

/// The cells along the meter's width and height: as stated, else the fewest that keep to the standard spacing.
ivec2 cellsOf(const Meter& meter);

/// Where the meter reads, row by row. A row runs along `across`, and rows follow along across × direction.
std::vector<dvec3> pointsOf(const Meter& meter);

/// Of all the meters. Throws Error past the limit.
size_t checkedPointCount(const std::vector<Meter>& meters);

/// A usual target for one kind of room, after secondary sources on EN 12464-1:2021.
struct RoomPreset {
    const char* name;
    double lux;
    double uniformity;
};

std::span<const RoomPreset> roomPresets();

} // namespace lampwright
