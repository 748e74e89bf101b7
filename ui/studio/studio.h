#pragma once

namespace lampwright {

class Workbench;

/// Add ▸ Studio: reflectors, flags, scrims, and two meters for a ratio.
void installStudio(Workbench& workbench);

} // namespace lampwright
