#pragma once

namespace lampwright {

class Workbench;

/// Adds lights and shapes where the user is looking.
void installAddCommands(Workbench& workbench);

} // namespace lampwright
