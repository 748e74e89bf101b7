#pragma once

#include "render/scene/model.h"

namespace lampwright {

/// For each triangle, whether it bounds a closed solid, as the faces of a box do and a lone sheet does not. See also
/// Mesh::isMeantSolid.
std::vector<bool> solidTriangles(const Mesh& mesh);

} // namespace lampwright
