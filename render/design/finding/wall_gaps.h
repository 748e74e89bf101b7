#pragma once

#include "render/design/finding/line_index.h"

namespace lampwright::finding {

/// Where a wall stops, and would go on to the next.
struct WallGap {
    Side middle;               ///< Along the wall, from one jamb to the other.
    std::vector<Side> closure; ///< The lines that make the wall whole.
    double thickness = 0;
    bool isFilled = false;      ///< Something is drawn along it, as a window is.
    bool isWide = false;        ///< Empty and too wide for a door, so that a room runs on through it.
    bool leadsOutdoors = false; ///< Set by enclosuresOn().
};

/// `walls` are merged. `fillings` are the lines of doors and windows. Unless `areWallsOnly`, more of those may be among
/// the walls.
std::vector<WallGap> gapsIn(const LineIndex& walls, const LineIndex& fillings, bool areWallsOnly, Effort& effort);

} // namespace lampwright::finding
