#pragma once

namespace lampwright {

class Workbench;

/// The viewport's own views and tools, and the shading switch.
void installViewCommands(Workbench& workbench);

} // namespace lampwright
