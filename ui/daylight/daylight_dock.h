#pragma once

namespace lampwright {

class Workbench;

/// The Daylight dock, and its maps in the viewport. It opens by itself when a sky gets weather.
void installDaylightDock(Workbench& workbench);

} // namespace lampwright
