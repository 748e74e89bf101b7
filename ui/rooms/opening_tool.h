#pragma once

#include "ui/viewport/tool.h"

namespace lampwright {

/// A click drops such an opening into a room, or takes one out. A drag along a wall gives it its width.
std::unique_ptr<Tool> newOpeningTool(OpeningType type);

} // namespace lampwright
