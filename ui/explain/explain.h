#pragma once

namespace lampwright {

class Workbench;

/// The Explain dock and its tool.
void installExplain(Workbench& workbench);

} // namespace lampwright
