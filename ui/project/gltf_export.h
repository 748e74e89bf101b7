#pragma once

namespace lampwright {

class Project;
class Workbench;

void installGltfExport(Workbench& workbench, const Project& project);

} // namespace lampwright
