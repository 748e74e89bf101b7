#pragma once

#include "ui/viewport/overlay/symbols.h"

namespace lampwright {

/// Its frame at that depth, as a closed path.
Path framePath(const NamedCamera& camera, double depth);

/// Its body and lens hood, at a size that suits the view.
Symbol symbolOf(const ToolContext& context, const NamedCamera& camera);

/// One that the view stands in does not show.
bool isShown(const ToolContext& context, const NamedCamera& camera);

/// Every camera and, for those that are selected, what they take in and have in focus.
void drawCameras(Overlay& overlay, const ToolContext& context, Id hovered);

} // namespace lampwright
