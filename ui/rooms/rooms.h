#pragma once

namespace lampwright {

class Workbench;

/// Plans and sections, the tools that draw rooms and openings, and the Rooms dock. It comes after Fill and Solve, whose
/// buttons that dock has.
void installRooms(Workbench& workbench);

} // namespace lampwright
