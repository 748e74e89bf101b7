#pragma once

#include "render/formats/models/model_source.h"
#include "render/scene/error.h"
#include "render/scene/scene.h"

namespace lampwright {

/// What a model file holds, in metres with Y up.
struct ModelFile {
    std::shared_ptr<const Model> model;
    std::vector<Light> lights;
    std::optional<Camera> camera;
    std::vector<NamedCamera> cameras;
    std::optional<Scene> extras; ///< See ImportedModel.
    QStringList notes;           ///< What was approximated or left out.
};

enum class ModelContent { Geometry, Everything };

/// By the file's suffix. Throws Error, naming the file.
ModelFile readModelFile(ModelSource& source, ModelContent content, const Progress& progress);

} // namespace lampwright
