#pragma once

#include "ui/viewport/overlay/overlay.h"
#include "ui/viewport/tool_context.h"

// What makes a view from above a plan.

namespace lampwright {

/// At their thickness and with their openings, as the camera's cut meets them.
void drawPlanWalls(Overlay& overlay, const std::vector<Room>& all, const std::vector<const Room*>& shown, double cut);

/// Each wall's length: outside it, unless another room is there.
void drawWallLengths(Overlay& overlay, const std::vector<Room>& all, const Room& room);

/// North and the scale bar.
void drawPlanKey(Overlay& overlay, const Scene& scene);

} // namespace lampwright
