#pragma once

namespace lampwright {

class Workbench;
struct MeterReport;

/// Solves the dimmers for the meters' targets, or for a ratio between two lights. `report` suggests which.
void askToSolve(Workbench& workbench, const MeterReport& report);

} // namespace lampwright
