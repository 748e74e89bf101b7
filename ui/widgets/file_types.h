#pragma once

#include "ui/widgets/dialogs.h"

// The files that a project can link, for file dialogs and drops.

namespace lampwright {

FileType modelFileType();
FileType profileFileType();
FileType imageFileType();
FileType planFileType();
FileType skyImageFileType();
FileType weatherFileType();

} // namespace lampwright
