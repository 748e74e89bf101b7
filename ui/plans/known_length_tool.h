#pragma once

class QAction;

namespace lampwright {

class Workbench;

/// Scales a plan from two clicks on it, or one drag, and the length that the user then types.
QAction* addKnownLengthTool(Workbench& workbench);

} // namespace lampwright
