#pragma once

#include "render/raster/still.h"

namespace lampwright {

class Workbench;

/// Paths for each pixel of a finished traced picture.
inline constexpr int usualTracedSamples = 64;

/// The path-traced picture for a file. Only the one for the eye is smoothed and has an image; the other can be read
/// like a meter. Without `display`, it is metered. Throws Cancelled.
Still tracedStill(const FrameRequest& request, int samples, std::optional<int> bounces, bool forTheEye,
                  const Progress& progress, const std::optional<Display>& display = {});

/// The Bounce switch: at rest, the viewport refines into the traced picture.
void installBounce(Workbench& workbench);

} // namespace lampwright
