#pragma once

namespace lampwright {

class Project;
class Workbench;

void installShowExport(Workbench& workbench, const Project& project);

} // namespace lampwright
