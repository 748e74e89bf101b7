#pragma once

#include "ui/viewport/overlay/overlay.h"
#include "ui/viewport/tool_context.h"

namespace lampwright {

/// The lines that stand for a light or a meter, which are also what a click can hit.
struct Symbol {
    std::vector<Path> lines;
    Path face; ///< Convex, and tinted.
};

Symbol symbolOf(const ToolContext& context, const Light& light);
Symbol symbolOf(const ToolContext& context, const Meter& meter);
/// A board, which a plan shows edge on, and a plane that the camera looks through. Any other object has no lines.
Symbol symbolOf(const ToolContext& context, const Object& object);

/// Where a cone of that half angle (degrees) ends, `reach` from its tip.
Path rimPath(const dvec3& tip, const Aim& aim, double halfAngle, double reach);

/// Among many lights, only suns and a small selection have their symbol's lines drawn and picked.
bool hasFullSymbol(const ToolContext& context, const Light& light);
bool isShown(const ToolContext& context, const Light& light);

/// Every light and meter, and the marks on selected objects and on the item under the pointer.
void drawSymbols(Overlay& overlay, const ToolContext& context, Id hovered);

} // namespace lampwright
