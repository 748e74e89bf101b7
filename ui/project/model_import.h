#pragma once

#include "ui/window/dialogs.h"

namespace lampwright {

class Workbench;

FileType modelFileType();

/// Adds model files to the open scene, from the File menu or by a drop.
void installModelImport(Workbench& workbench);

} // namespace lampwright
