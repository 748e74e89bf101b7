#pragma once

namespace lampwright {

class Project;
class Workbench;

/// New, Open, recent files, samples, recovery, Save and Quit.
void installFileCommands(Workbench& workbench, Project& project);

} // namespace lampwright
