#pragma once

namespace lampwright {

class Workbench;

/// Add ▸ LED Strip, which draws one by clicks.
void addStripTool(Workbench& workbench);

} // namespace lampwright
