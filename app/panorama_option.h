#pragma once

#include "app/command.h"

namespace lampwright {

QCommandLineOption panoramaOption();

/// All of `render` with that option.
void renderPanorama(const Arguments& arguments);

} // namespace lampwright
