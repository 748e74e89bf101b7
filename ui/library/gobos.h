#pragma once

namespace lampwright {

class Workbench;

/// An image dropped on the window becomes the gobo of the selected spots.
void installGoboDrop(Workbench& workbench);

} // namespace lampwright
