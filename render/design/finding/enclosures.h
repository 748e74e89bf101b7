#pragma once

#include "render/design/finding/sheet.h"
#include "render/design/finding/wall_gaps.h"

namespace lampwright::finding {

struct Enclosures {
    std::vector<Polygon> outlines; ///< Of the spaces that people could stand in.
    std::vector<WallGap> gaps;     ///< That were closed to find them.
    bool hasKnownWalls = false;
};

/// Between the sheet's walls or, if those enclose nothing, whichever of its lines may be walls. Its labels must be
/// names alone.
Enclosures enclosuresOn(const Sheet& sheet, Effort& effort);

} // namespace lampwright::finding
