#pragma once

#include "ui/window/workbench.h"

namespace lampwright {

FileType imageFileType();

/// Read once, so that every spot with one of them shares its image.
const std::vector<FileLink>& builtInGobos();

/// A spot's roll does not show until it has a gobo, so its first one is set upright.
void setGobo(Light& spot, const FileLink& gobo);

/// An image dropped on the window becomes the gobo of the selected spots.
void installGoboDrop(Workbench& workbench);

} // namespace lampwright
