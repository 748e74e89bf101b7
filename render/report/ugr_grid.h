#pragma once

#include "render/report/sheet.h"
#include "render/scene/light.h"

namespace lampwright {

/// The light's UGR table as catalogues set it out, and what it rests on.
void drawUgrGrid(Flow& flow, const Light& light);

} // namespace lampwright
