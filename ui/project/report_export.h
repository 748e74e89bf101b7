#pragma once

namespace lampwright {

class Project;
class Workbench;

/// The File menu's report, light plot and schedule.
void installReportExport(Workbench& workbench, const Project& project);

} // namespace lampwright
