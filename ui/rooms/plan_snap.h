#pragma once

#include "ui/viewport/tool.h"

namespace lampwright {

/// Where the pointer puts a corner.
struct PlanSnap {
    dvec2 point{0};
    std::vector<dvec2> guides; ///< What it is in line with.
    bool isOnCorner = false;
};

/// On the present storey's floor; nothing where the pointer misses that. In order, it goes to a corner of `drawn`, of a
/// neighbour's outer face or of a traced plan; into line with those; square to the last wall; and on to round lengths.
/// With Ctrl it does none of these.
std::optional<PlanSnap> snapOnPlan(const ToolContext& context, const Pointer& pointer, const Polygon& drawn);

} // namespace lampwright
