#pragma once

namespace lampwright {

class Workbench;

/// The Bounce switch, which starts on.
void installBounce(Workbench& workbench);

} // namespace lampwright
