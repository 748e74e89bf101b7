#pragma once

namespace lampwright {

class Workbench;

/// Fills the room in view to a target with one kind of fixture: the selected light, to begin with.
void askToFillRoom(Workbench& workbench);

} // namespace lampwright
