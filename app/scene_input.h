#pragma once

#include "app/command.h"
#include "render/scene/scene.h"

namespace lampwright {

/// What a command does about a project's files that are not there.
enum class MissingFiles {
    Warn,        ///< For looking at or converting the project.
    AllowModels, ///< For pictures, in which a missing model is plain to see.
    Refuse,      ///< For figures, which would be wrong without showing it.
};

/// Throws Error where a light that is on, or an object, lacks a file that `missing` requires.
void requireFiles(const Scene& scene, const QString& path, MissingFiles missing);

/// Opens a project or model, with its warnings on standard error and its cues played up to `seconds`. Throws Error.
Scene loadScene(const QString& path, MissingFiles missing, std::optional<double> seconds = {});

/// `--time S`, and its value if it is given.
QCommandLineOption timeOption();
std::optional<double> timeOf(const Arguments& arguments);

} // namespace lampwright
