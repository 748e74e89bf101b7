#pragma once

namespace lampwright {

class Workbench;

/// The dock that lists rooms, lights, objects and meters, and the Rename command.
void installOutliner(Workbench& workbench);

} // namespace lampwright
