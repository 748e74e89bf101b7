#pragma once

#include "render/scene/geometry.h"

namespace lampwright {

/// Of linear Rec. 709 RGB.
template <typename T>
T luminance(const glm::vec<3, T>& rgb)
{
    return dot(rgb, glm::vec<3, T>(0.2126, 0.7152, 0.0722));
}

/// The linear Rec. 709 colour of a black body, scaled to luminance 1.
dvec3 blackBodyColor(double kelvin);

} // namespace lampwright
