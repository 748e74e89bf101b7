#pragma once

#include "ui/viewport/overlay/overlay.h"

namespace lampwright {

/// Of X, Y and Z.
QColor axisColor(int axis);
QString axisName(int axis);
dvec3 axisVector(int axis);

/// The end of an axis of the indicator that is under the pixel, as a unit vector.
std::optional<dvec3> indicatorAxisAt(const Projection& projection, const dvec2& pixel);

/// The world's axes, in the bottom left corner.
void drawAxisIndicator(Overlay& overlay, const std::optional<dvec3>& hovered);

} // namespace lampwright
