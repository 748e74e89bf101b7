#pragma once

#include "render/formats/models/translation.h"
#include "render/scene/geometry.h"

#include <assimp/scene.h>

namespace lampwright {

/// `toMetres` takes the scene into metres with Y up.
Translation translateScene(const aiScene& scene, const dmat4& toMetres, const MaterialLibrary* library);

} // namespace lampwright
