#pragma once

#include "render/raster/surfaces.h"

namespace lampwright {

/// Draws the editor's background and ground grid wherever no cached surface hides them.
void drawBackdrop(GlTexture& target, Programs& programs, const Surfaces& surfaces, const Camera& camera);

} // namespace lampwright
