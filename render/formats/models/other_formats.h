#pragma once

#include "render/formats/import.h"
#include "render/formats/models/model_source.h"
#include "render/scene/error.h"

namespace lampwright {

struct Translation {
    QByteArray glb; ///< In metres, with Y up. It names its textures as the source did.
    QStringList notes;
};

/// Nothing for a format that states its own.
std::optional<UpAxis> customaryUpAxis(const QString& suffix, const QByteArray& bytes);

/// Has Assimp read a model that is not glTF, so that one reader checks and finishes them all. Throws Error.
Translation translateToGlb(ModelSource& source, const Progress& progress);

} // namespace lampwright
