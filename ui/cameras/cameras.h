#pragma once

namespace lampwright {

class Workbench;

/// Named cameras: adding them, looking through them, focusing, and a live picture in the viewport's corner.
void installCameras(Workbench& workbench);

} // namespace lampwright
