#pragma once

namespace lampwright {

class Project;
class Workbench;

void installRigExport(Workbench& workbench, const Project& project);

} // namespace lampwright
