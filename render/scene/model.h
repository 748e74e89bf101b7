#pragma once

#include "render/scene/material.h"

#include <vector>

namespace lampwright {

/// Triangles, counter-clockwise seen from the front. Both sides are drawn and both block light.
struct Mesh {
    std::vector<vec3> positions;
    std::vector<vec3> normals; ///< Unit length, one for each position.
    std::vector<vec2> uvs;     ///< Empty, or one for each position.
    std::vector<vec4> colors;  ///< Linear RGBA factors; empty, or one for each position.
    std::vector<glm::uvec3> triangles;
    Box bounds;
    bool cutaway = false; ///< Cameras and clicks pass through its back faces, so that a room can be seen into.
};

/// A mesh with its material and place.
struct Part {
    std::shared_ptr<const Mesh> mesh;
    std::shared_ptr<const Material> material;
    dmat4 transform{1};
    Id object = 0; ///< Set by partsOf().

    Box bounds() const { return mesh->bounds.transformed(transform); }
};

/// The geometry of a model file, with its node tree multiplied out. Never changed once shared.
struct Model {
    std::vector<Part> parts;
};

Box boundsOf(const std::vector<Part>& parts);
size_t triangleCount(const std::vector<Part>& parts);

} // namespace lampwright
