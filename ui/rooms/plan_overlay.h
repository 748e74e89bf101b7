#pragma once

#include "ui/viewport/overlay/overlay.h"
#include "ui/viewport/tool_context.h"

// What makes a view from above a plan.

namespace lampwright {

/// At their thickness, with their openings.
void drawPlanWalls(Overlay& overlay, const std::vector<Room>& all, const std::vector<const Room*>& shown);

/// Each wall's length, outside it.
void drawWallLengths(Overlay& overlay, const Room& room);

/// North and the scale bar.
void drawPlanKey(Overlay& overlay, const Scene& scene);

} // namespace lampwright
