#pragma once

#include "render/scene/light.h"

// A luminaire's glare in the standard rooms of CIE 190. Lengths are in H, its height of 2 m above the eye. The
// luminaires stand 1 H apart, and the eye looks level from the middle of a wall.

namespace lampwright {

/// Across the line of sight, and along it.
inline constexpr auto ugrTableRooms = std::to_array<ivec2>({
    {2, 2}, {2, 3},  {2, 4}, {2, 6}, {2, 8}, {2, 12}, {4, 2},  {4, 3},  {4, 4},  {4, 6},
    {4, 8}, {4, 12}, {8, 4}, {8, 6}, {8, 8}, {8, 12}, {12, 4}, {12, 6}, {12, 8},
});

/// Of the ceiling, the walls and the plane of the eye.
inline constexpr auto ugrTableReflectances =
    std::to_array<dvec3>({{0.7, 0.5, 0.2}, {0.7, 0.3, 0.2}, {0.5, 0.5, 0.2}, {0.5, 0.3, 0.2}, {0.3, 0.3, 0.2}});

struct UgrTable {
    struct View {
        int plane = 0; ///< The C plane in which the eye looks, whichever way is worse.
        /// For each room and set of reflectances. Absent where no light reaches the eye.
        std::array<std::array<std::optional<double>, ugrTableReflectances.size()>, ugrTableRooms.size()> ugr;
    };

    View crosswise;
    View endwise;
};

/// Whether the method suits the light as it is hung: aimed down, and small enough to stand in an array.
bool suitsUgrTable(const Light& light);

/// At full output and aimed straight down, whatever its switch, dimmer, filter and aim.
UgrTable ugrTableOf(const Light& light);

} // namespace lampwright
