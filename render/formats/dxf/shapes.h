#pragma once

#include "render/formats/dxf/records.h"
#include "render/scene/drawing.h"

namespace lampwright::dxf {

/// An affine map of the sheet.
using Placement = glm::dmat3;

inline dvec2 placed(const Placement& placement, const dvec2& point)
{
    return placement * dvec3(point, 1);
}

/// From the plane in which an entity is stated, which its extrusion may mirror or tilt, on to the sheet.
Placement planeOf(const Record& entity);

/// What one entity draws, with curves as short lines.
struct Shape {
    std::vector<std::vector<dvec2>> paths;
    std::vector<Drawing::Swing> swings;
    double width = 0;

    size_t pointCount() const;
};

/// Empty for an entity that draws no lines on a plan. `vertices` are those that follow a POLYLINE.
Shape shapeOf(const Record& entity, const std::vector<Record>& vertices);

} // namespace lampwright::dxf
