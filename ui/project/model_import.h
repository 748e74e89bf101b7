#pragma once

namespace lampwright {

class Workbench;

/// Adds model files to the open scene, from the File menu or by a drop.
void installModelImport(Workbench& workbench);

} // namespace lampwright
