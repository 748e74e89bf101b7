#pragma once

#include "render/formats/models/skin_blend.h"
#include "render/translator/classic.h"

namespace lampwright {

/// Moves the positions, and turns the normals with them.
inline void bend(const SkinBlend& blend, Vertices& vertices, Faces& faces)
{
    std::vector<vec3> normals;
    for (FaceCorner& corner : faces.corners) {
        const bool hasNormal = corner.normal >= 0 && corner.normal < std::ssize(vertices.normals);
        if (hasNormal)
            normals.push_back(blend.normalAt(corner.position, vertices.normals[corner.normal]));
        corner.normal = hasNormal ? static_cast<int>(normals.size()) - 1 : -1;
    }
    vertices.normals = std::move(normals);
    for (size_t i = 0; i < vertices.positions.size(); ++i)
        vertices.positions[i] = blend.positionAt(i, vertices.positions[i]);
}

} // namespace lampwright
