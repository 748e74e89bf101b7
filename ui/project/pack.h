#pragma once

namespace lampwright {

class Project;
class Workbench;

/// File ▸ Pack, which writes a copy of the project that carries its models.
void installPack(Workbench& workbench, const Project& project);

} // namespace lampwright
