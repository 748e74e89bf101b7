#pragma once

namespace lampwright {

class Workbench;

/// Add Daylight, and drops of HDR pictures and weather files.
void installSkies(Workbench& workbench);

} // namespace lampwright
