#pragma once

#include "render/formats/ifc/step.h"
#include "render/scene/geometry.h"

namespace lampwright::ifc {

/// Points along a B-spline or Bézier curve, with the curve's parameter at each.
std::pair<std::vector<dvec3>, std::vector<double>> sampleSpline(const Node& curve);

/// Points on a B-spline surface: a row along v for each of some values of u.
std::vector<std::vector<dvec3>> sampleSplineSurface(const Node& surface);

} // namespace lampwright::ifc
