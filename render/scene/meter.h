#pragma once

#include "render/scene/geometry.h"
#include "render/scene/item.h"

namespace lampwright {

struct MeterTarget {
    std::optional<double> lux;        ///< The least mean.
    std::optional<double> uniformity; ///< The least min / mean.
    std::optional<double> ugr;        ///< The most, for a glare meter.
    UnknownKeys unknown;

    bool operator==(const MeterTarget&) const = default;
};

enum class MeterKind {
    Plane,
    Cylindrical, ///< The mean of the vertical lux all round.
    Glare,       ///< An eye that looks along `direction`.
};

/// A lux meter: one point or, with `size`, a grid of cells that are read at their centres.
struct Meter : Item {
    MeterKind kind = MeterKind::Plane;
    dvec3 position{0};
    dvec3 direction{0, 1, 0};
    std::optional<dvec3> across;
    std::optional<dvec2> size;
    std::optional<dvec2> points; ///< Whole numbers of cells; absent, the standard spacing decides.
    double maintenance = 1;      ///< The part of the light that is left after ageing and dirt.
    bool task = false;           ///< In a room, it is a task area, and its surround is checked too.
    MeterTarget target;
    QString against; ///< The name of the meter on the shadow side, for a ratio.

    bool operator==(const Meter&) const = default;
};

} // namespace lampwright
