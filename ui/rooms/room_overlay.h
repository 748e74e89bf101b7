#pragma once

#include "render/raster/frame.h"
#include "ui/viewport/overlay/overlay.h"
#include "ui/viewport/tool_context.h"

namespace lampwright {

class LiveRooms;

/// The present storey's rooms, with their names and, given `rooms`, their readings.
void drawRooms(Overlay& overlay, const ToolContext& context, const FrameRequest& request, const LiveRooms* rooms);

} // namespace lampwright
