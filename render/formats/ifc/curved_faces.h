#pragma once

#include "render/formats/ifc/shape.h"

namespace lampwright::ifc {

/// The part of a cylinder, sphere, torus, swept surface or spline surface that `loops` bound. It keeps their points, so
/// that it meets its neighbours. `isForwards` is whether the face looks the way of its surface's normal. Where the
/// loops are not on the surface, it is spanned between `outerEdges`, which are the first loop's.
std::vector<Path> curvedFaceOf(const Node& surface, const std::vector<Path>& loops, const std::vector<Path>& outerEdges,
                               bool isForwards);

} // namespace lampwright::ifc
