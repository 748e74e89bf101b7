#pragma once

namespace lampwright {

class Workbench;

/// The list of shortcuts, and About.
void installHelpCommands(Workbench& workbench);

} // namespace lampwright
