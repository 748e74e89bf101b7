#pragma once

#include "render/scene/geometry.h"

#include <QColor>

namespace lampwright {

/// Of linear Rec. 709 RGB.
template <typename T>
T luminance(const glm::vec<3, T>& rgb)
{
    return dot(rgb, glm::vec<3, T>(0.2126, 0.7152, 0.0722));
}

/// The linear Rec. 709 colour of a black body, scaled to luminance 1.
dvec3 blackBodyColor(double kelvin);

/// A linear colour in sRGB. One that is brighter than white is scaled down, and keeps its hue.
QColor screenColorOf(const dvec3& linear);

} // namespace lampwright
