#pragma once

namespace lampwright {

class Workbench;

/// Placing and reading meters, the Meters dock, and the commands that design to their targets.
void installMeters(Workbench& workbench);

} // namespace lampwright
