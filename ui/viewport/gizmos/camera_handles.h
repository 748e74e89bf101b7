#pragma once

#include "ui/viewport/gizmos/handle.h"

namespace lampwright {

/// The target, the frame's corner and the focus plane of the camera that was picked last.
std::vector<Handle> cameraHandles(const ToolContext& context);

} // namespace lampwright
