#pragma once

namespace lampwright {

class Workbench;

/// Writes the view as a finished picture of any size.
void installPictureExport(Workbench& workbench);

} // namespace lampwright
