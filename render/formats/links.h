#pragma once

#include "render/formats/project.h"
#include "render/scene/error.h"
#include "render/scene/property.h"

#include <QStringList>

// Gives links their content, from the bytes that they carry or else from their paths. Everything here throws Error.

namespace lampwright {

FileLink withModel(FileLink link, const Progress& progress);

/// The result carries the file's bytes.
FileLink withProfile(FileLink link);
FileLink withImage(FileLink link);

/// For a link of any kind. A sky's files stay where they are until the project is packed.
FileLink withContent(FileLink link, PropertyKind kind, const Progress& progress = {});

/// Read one file for a scene to use.
FileLink linkModel(const QString& path, const Progress& progress = {});
FileLink linkProfile(const QString& path);
FileLink linkImage(const QString& path);
FileLink linkFile(const QString& path, PropertyKind kind, const Progress& progress = {});

/// From the disk. What was outside stays so, and a model that was embedded is again.
FileLink readAgain(const FileLink& link, PropertyKind kind, const Progress& progress = {});

/// The model carrying its own file and side files. Not if any of them is outside.
FileLink embedded(const FileLink& model, const Progress& progress = {});

/// Has the skies' images and weather carry their bytes.
void embedSkyFiles(Scene& scene);

/// The scene with every model, plan and sky carrying its own files, so that its project needs no other.
LoadedScene withModelsEmbedded(Scene scene, const Progress& progress = {});

} // namespace lampwright
