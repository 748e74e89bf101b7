#pragma once

#include "render/raster/surfaces.h"

namespace lampwright {

/// Draws the editor's ground grid wherever no cached surface hides it.
void drawBackdrop(GlTexture& target, Programs& programs, const Surfaces& surfaces, const Camera& camera);

} // namespace lampwright
