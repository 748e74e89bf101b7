#pragma once

#include "render/scene/scene.h"
#include "ui/viewport/overlay/overlay.h"

namespace lampwright {

/// Dimly, and of a large drawing only the largest strokes in view. Its words are left out within `rooms`, which show
/// their own names.
void drawUnderlay(Overlay& overlay, const Underlay& underlay, const std::vector<Room>& rooms, bool isSelected);

} // namespace lampwright
