#pragma once

namespace lampwright {

class Workbench;

/// The File menu's report, light plot and schedule.
void installReportExport(Workbench& workbench);

} // namespace lampwright
