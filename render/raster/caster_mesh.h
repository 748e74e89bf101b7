#pragma once

#include "render/scene/model.h"

namespace lampwright {

/// A compact piece of a mesh, positions only, at several levels of detail. A shadow map draws only the pieces in its
/// view, and no more triangles than its texels can tell apart.
struct CasterPiece {
    struct Level {
        size_t firstIndex;
        size_t indexCount;
        double error; ///< How far it strays from the mesh, in the mesh's units.
    };

    std::vector<vec3> positions;
    std::vector<unsigned> indices;
    std::vector<Level> levels; ///< From exact to coarsest.
    Box bounds;
};

std::vector<CasterPiece> casterPiecesOf(const Mesh& mesh);

} // namespace lampwright
