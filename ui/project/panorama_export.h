#pragma once

namespace lampwright {

class Project;
class Workbench;

void installPanoramaExport(Workbench& workbench, const Project& project);

} // namespace lampwright
