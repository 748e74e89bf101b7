#pragma once

#include "render/scene/room.h"

namespace lampwright {

/// A part of a room's wall, floor or ceiling that is not plain.
struct Inset {
    enum class Kind {
        Hole,
        Door,
        Backed, ///< A neighbour's face lies right behind it.
    };

    Kind kind;
    size_t face;   ///< A wall's index; after those, the floor and the ceiling.
    Polygon shape; ///< Convex. On a wall, along it and above the floor; else on the plan.
    /// Of a hole's lining, at each of its corners. Empty where a neighbour builds that.
    std::vector<double> depths;
    std::optional<double> transmittance; ///< Of its glass.
    Id neighbour = 0;                    ///< The room that a hole leads into.

    bool operator==(const Inset&) const = default;
};

/// For each room: its own openings, those of its neighbours that come through to it, and where it touches them.
std::vector<std::vector<Inset>> insetsOf(const std::vector<Room>& rooms);

/// Where a point of one of the room's faces lies.
dvec3 pointOnFace(const Room& room, const std::vector<Side>& walls, size_t face, const dvec2& point);

} // namespace lampwright
