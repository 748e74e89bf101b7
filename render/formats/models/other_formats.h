#pragma once

#include "render/formats/models/model_source.h"
#include "render/scene/error.h"

namespace lampwright {

struct Translation {
    QByteArray glb; ///< In metres, with Y up. It names its textures as the source did.
    QStringList notes;
};

/// Has Assimp read a model that is not glTF, so that one reader checks and finishes them all. Throws Error.
Translation translateToGlb(ModelSource& source, const Progress& progress);

} // namespace lampwright
