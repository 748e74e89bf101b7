#pragma once

#include "render/scene/model.h"

namespace lampwright {

/// What a mesh encloses, however its file has wound it.
struct Solids {
    /// For each triangle, whether it bounds a closed solid, as the faces of a box do and a lone sheet does not. See
    /// also Mesh::isMeantSolid.
    std::vector<bool> isSolid;
    /// For each triangle, whether its front looks into what its skin encloses.
    std::vector<bool> isTurned;
    /// The triangles, in sets that join edge to edge.
    std::vector<std::vector<unsigned>> skins;
};

Solids solidsOf(const Mesh& mesh);

inline std::vector<bool> solidTriangles(const Mesh& mesh)
{
    return solidsOf(mesh).isSolid;
}

} // namespace lampwright
