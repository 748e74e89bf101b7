#pragma once

#include "render/scene/error.h"
#include "render/scene/model.h"

namespace lampwright {

/// SketchUp, and whatever its models pass through, writes a face twice: once for each side, each with its own material.
/// This moves such triangles into meshes that are Mesh::isBacked. The two must be placed alike and share their corners,
/// though not their diagonals. Throws Cancelled.
void separateBackedFaces(Model& model, const Progress& progress);

} // namespace lampwright
