#pragma once

namespace lampwright {

class Workbench;

/// Add ▸ Starter Rig.
void addStarterRigMenu(Workbench& workbench);

} // namespace lampwright
