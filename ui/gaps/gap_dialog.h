#pragma once

namespace lampwright {

class Workbench;

/// Lists the scene's gaps, open and accepted, with the ways to fill each.
void reviewGaps(Workbench& workbench);

} // namespace lampwright
