#pragma once

namespace lampwright {

class Workbench;

/// Turns the scene's haze on and off. Its settings are in the properties panel.
void installHazeSwitch(Workbench& workbench);

} // namespace lampwright
