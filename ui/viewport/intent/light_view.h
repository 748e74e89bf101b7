#pragma once

#include "ui/viewport/navigator.h"

namespace lampwright {

/// What the light sees. `context` looks through the document's camera, whose exposure is kept.
Camera cameraOfLight(const ToolContext& context, const Light& light);

/// The light moved as a camera would be. `context` looks through it. A sun can only orbit.
Light steered(const ToolContext& context, Light light, Motion motion, const dvec2& pixel, const dvec2& travel);

/// A sight, and a spot's rim.
void drawLightSight(Overlay& overlay, const Light& light);

} // namespace lampwright
