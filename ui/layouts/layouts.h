#pragma once

namespace lampwright {

class Workbench;

/// Commands for lines, grids and rings of lights, for LED strips, for aligning and distributing, and for starter rigs.
void installLayouts(Workbench& workbench);

} // namespace lampwright
