#pragma once

#include "app/command.h"

namespace lampwright {

/// lampwright(1), in roff.
QString manualPage(const std::vector<Command>& commands);

} // namespace lampwright
