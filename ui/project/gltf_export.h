#pragma once

namespace lampwright {

class Workbench;

void installGltfExport(Workbench& workbench);

} // namespace lampwright
