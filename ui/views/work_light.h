#pragma once

namespace lampwright {

class Workbench;

/// Shows an unlit scene under a work light, and says so. Install it after whatever changes the lights that are shown.
void installWorkLight(Workbench& workbench);

} // namespace lampwright
