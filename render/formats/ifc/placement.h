#pragma once

#include "render/formats/ifc/step.h"
#include "render/scene/geometry.h"

namespace lampwright::ifc {

inline dvec3 moved(const dmat4& transform, const dvec3& point)
{
    return transform * dvec4(point, 1);
}

/// Throws Error for a vector of no length.
dvec3 unitOf(const dvec3& vector);

/// In metres, from a list of two or three lengths.
dvec3 coordinatesOf(const Node& list);
/// Of an IfcCartesianPoint or IfcVertexPoint.
dvec3 pointOf(const Node& point);
/// Of an IfcCartesianPointList.
std::vector<dvec3> pointListOf(const Node& list);
dvec3 directionOf(const Node& direction, const dvec3& ifUnset);

/// Right-handed unit axes with this z, and an x as near to `x` as can be.
dmat4 frameAt(const dvec3& origin, const dvec3& z, const dvec3& x = {1, 0, 0});

/// Of an axis placement or a transformation operator. The identity where it is unset.
dmat4 transformOf(const Node& placement);
/// In a grid's coordinates: at an IfcVirtualGridIntersection, with x towards another or along a direction.
dmat4 transformOnGrid(const Node& crossing, const Node& aim);

} // namespace lampwright::ifc
