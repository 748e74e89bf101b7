#pragma once

#include "render/scene/gap.h"
#include "render/scene/material.h"

#include <QStringList>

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
    bool cutaway = false;  ///< Cameras and clicks pass through its back faces, so that a room can be seen into.
    bool isBacked = false; ///< Other triangles are its back, so light too meets only its front. It is also `cutaway`.
    bool isMeantSolid = false; ///< Its file says so. Small holes are then overlooked.
};

/// A mesh with its material and place.
struct Part {
    std::shared_ptr<const Mesh> mesh;
    std::shared_ptr<const Material> material;
    dmat4 transform{1};
    QString name;          ///< Of the node or element that it belongs to; the same at every reading of its file.
    Id object = 0;         ///< Set by partsOf().
    bool isHidden = false; ///< Likewise. Cameras and clicks pass through it, and light does not.

    Box bounds() const { return mesh->bounds.transformed(transform); }
};

/// A room as a building's file states it, in the model's coordinates. It has no surfaces.
struct Space {
    QString name;
    std::vector<dvec2> outline; ///< The corners of its floor, as (x, z).
    double floor = 0;
    double height = 0;
};

/// The geometry of a model file, with its node tree multiplied out. Never changed once shared.
struct Model {
    std::vector<Part> parts;
    std::vector<Space> spaces;
    std::vector<Gap> gaps;
    std::optional<double> north; ///< Degrees clockwise from its -Z to true north, where its file says.
};

/// Of their vertices, however they are turned.
Box boundsOf(const std::vector<Part>& parts);
size_t triangleCount(const std::vector<Part>& parts);

} // namespace lampwright
