#pragma once

namespace lampwright {

class Workbench;

/// New, Open, recent files, samples, recovery, Save and Quit.
void installFileCommands(Workbench& workbench);

} // namespace lampwright
