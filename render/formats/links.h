#pragma once

#include "render/scene/error.h"
#include "render/scene/file_link.h"

#include <QStringList>

// Each gives the link its content, from the bytes that it carries or else from its path, and throws Error.

namespace lampwright {

/// Textures that are missing or unreadable are added to `warnings`.
FileLink withModel(FileLink link, const Progress& progress, QStringList& warnings);

/// The result carries the file's bytes.
FileLink withProfile(FileLink link);
FileLink withImage(FileLink link);

} // namespace lampwright
