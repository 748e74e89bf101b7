#pragma once

namespace lampwright {

class Workbench;

/// The dock that edits the selection, the camera and the scene's settings.
void installProperties(Workbench& workbench);

} // namespace lampwright
