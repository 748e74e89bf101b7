#pragma once

namespace lampwright {

class Workbench;

/// Undo, the clipboard, and what can be done to the selection.
void installEditCommands(Workbench& workbench);

} // namespace lampwright
