#pragma once

#include "app/command.h"
#include "render/formats/missing_files.h"

namespace lampwright {

/// Opens a project or model, with its warnings on standard error and its cues played up to `seconds`. Throws Error.
Scene loadScene(const QString& path, MissingFiles missing, std::optional<double> seconds = {});

/// `--time S`, and its value if it is given.
QCommandLineOption timeOption();
std::optional<double> timeOf(const Arguments& arguments);

} // namespace lampwright
