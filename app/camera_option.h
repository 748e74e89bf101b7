#pragma once

#include "app/command.h"
#include "render/raster/frame.h"

namespace lampwright {

QCommandLineOption cameraOption();

/// Looks through the camera that --camera names, if any. Without --size the picture takes the shape of its frame.
void takeCameraOption(FrameRequest& request, const Arguments& arguments);

} // namespace lampwright
