#pragma once

#include "render/scene/scene.h"

namespace lampwright {

/// What a job does about a project's files that are not there.
enum class MissingFiles {
    Warn,        ///< For looking at or converting the project.
    AllowModels, ///< For pictures, in which a missing model or texture is plain to see.
    Refuse,      ///< For figures, which would be wrong without showing it.
};

/// Throws Error, starting with `path`, where a light that is on, or an object, lacks a file that `missing` requires.
void requireFiles(const Scene& scene, const QString& path, MissingFiles missing);

} // namespace lampwright
