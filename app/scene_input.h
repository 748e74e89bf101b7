#pragma once

#include "app/command.h"
#include "render/formats/missing_files.h"

namespace lampwright {

/// Opens a project or model, with its warnings on standard error and its cues played up to `seconds`. Throws Error.
Scene loadScene(const QString& path, MissingFiles missing, std::optional<double> seconds = {});

/// Names the scene's open gaps on standard error.
void warnAboutGaps(const Scene& scene);

/// `--outside`, and the scene with no file outside if it is given.
QCommandLineOption outsideOption();
Scene asAgreed(const Scene& scene, const Arguments& arguments);

/// `--time S`, and its value if it is given.
QCommandLineOption timeOption();
std::optional<double> timeOf(const Arguments& arguments);

} // namespace lampwright
