#pragma once

namespace lampwright {

class Workbench;

/// Draws the compass and the day's path round the selected sun, if that is set by place and time.
void installSunPath(Workbench& workbench);

} // namespace lampwright
