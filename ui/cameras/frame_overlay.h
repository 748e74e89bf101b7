#pragma once

#include "render/scene/named_camera.h"

namespace lampwright {

class Overlay;

/// Dims what lies outside the shot, and puts its settings under it.
void drawShotFrame(Overlay& overlay, const NamedCamera& camera, bool withGuides, bool isSteered);

} // namespace lampwright
