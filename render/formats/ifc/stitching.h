#pragma once

#include "render/formats/ifc/shape.h"

namespace lampwright::ifc {

struct Stitched {
    struct Triangle {
        glm::uvec3 corners;
        unsigned face; ///< Of the shape.
    };

    Path points;
    std::vector<Triangle> triangles;
};

/// Triangles that share their corners, none of which lies partway along another's edge. So a solid has no cracks for
/// light to pass, and solidTriangles() knows a pane for one.
Stitched stitched(const Shape& shape);

} // namespace lampwright::ifc
