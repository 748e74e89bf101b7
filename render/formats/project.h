#pragma once

#include "render/scene/error.h"
#include "render/scene/scene.h"

#include <QStringList>

namespace lampwright {

/// The newest `version` of the project file.
inline constexpr int projectVersion = 2;

struct LoadedScene {
    Scene scene;
    QStringList warnings; ///< Unknown keys, missing files, and whatever was approximated or left out.
};

/// Reads a .lamp file (or Qt resource) and the files that it uses. Throws Error.
LoadedScene readProject(const QString& path, const Progress& progress = {});

/// As readProject(), from bytes. `path` is named in messages, and its folder anchors relative paths.
LoadedScene parseProject(const QByteArray& json, const QString& path, const Progress& progress = {});

/// The bytes of a .lamp file that is to stand at `path`. The same scene always gives the same bytes.
QByteArray serializeProject(const Scene& scene, const QString& path);

/// Throws Error, and then leaves any old file as it was.
void writeProject(const Scene& scene, const QString& path);

} // namespace lampwright
