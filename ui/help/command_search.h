#pragma once

namespace lampwright {

class Workbench;

/// Lists every command of the menus, narrows the list as the user types, and runs the one chosen.
void searchCommands(Workbench& workbench);

} // namespace lampwright
