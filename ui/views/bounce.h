#pragma once

namespace lampwright {

class Workbench;

/// The Bounce switch: at rest, the viewport refines into the traced picture.
void installBounce(Workbench& workbench);

} // namespace lampwright
