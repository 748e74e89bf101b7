#pragma once

#include <QStringList>

namespace lampwright {

class Project;
class Workbench;

/// New, Open, recent files, samples, recovery, Save and Quit.
void installFileCommands(Workbench& workbench, Project& project);

/// The latest first.
QStringList recentFiles();

} // namespace lampwright
