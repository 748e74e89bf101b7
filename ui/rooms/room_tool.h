#pragma once

#include "ui/viewport/tool.h"

namespace lampwright {

/// Draws a room corner by corner, with typed lengths, or as one dragged rectangle.
std::unique_ptr<Tool> newRoomTool();

} // namespace lampwright
