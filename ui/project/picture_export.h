#pragma once

namespace lampwright {

class Project;
class Workbench;

/// Writes the view as a finished picture of any size.
void installPictureExport(Workbench& workbench, const Project& project);

} // namespace lampwright
