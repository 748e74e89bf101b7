#pragma once

#include "app/command.h"
#include "render/formats/missing_files.h"

namespace lampwright {

/// A moment of the cues, a look, or with neither the lights as listed.
struct LightState {
    std::optional<double> seconds;
    QString look;
};

/// The project at `path` with its lights in that state. Throws Error.
Scene sceneIn(const LightState& state, const Scene& base, const QString& path);

/// Opens a project or model, with its warnings on standard error and its lights in that state. Throws Error.
Scene loadScene(const QString& path, MissingFiles missing, const LightState& state = {});

/// Names the scene's open gaps on standard error.
void warnAboutGaps(const Scene& scene);

/// `--outside`, and the scene with no file outside if it is given.
QCommandLineOption outsideOption();
Scene asAgreed(const Scene& scene, const Arguments& arguments);

/// `--time S` and `--look NAME`, and what they ask for.
QCommandLineOption timeOption();
QCommandLineOption lookOption();
LightState lightStateOf(const Arguments& arguments);

} // namespace lampwright
