#pragma once

#include "ui/viewport/tool.h"

namespace lampwright {

class Workbench;

/// Outlines the room of a plan or model under the pointer, and adds it at a click.
std::unique_ptr<Tool> makeFindRoomTool(Workbench& workbench);

} // namespace lampwright
