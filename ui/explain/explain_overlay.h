#pragma once

#include "render/design/explain/explanation.h"

namespace lampwright {

class Overlay;
struct ToolContext;

/// N and V at the point, a faint line to each of the stronger lights, and all that `chosen` is worked out from.
void drawExplanation(Overlay& overlay, const ToolContext& context, const Explanation& explanation,
                     const LightAccount* chosen);

} // namespace lampwright
