#pragma once

#include "render/scene/error.h"
#include "render/scene/picture.h"
#include "render/scene/scene.h"

namespace lampwright {

/// Paths for each pixel of a finished traced picture.
inline constexpr int usualTracedSamples = 64;

struct TracedStillOptions {
    int samples = usualTracedSamples;
    std::optional<int> bounces;
    /// Smooths the noise and adds the image. Otherwise the picture can be read like a meter.
    bool forTheEye = true;
    std::optional<Display> display; ///< Absent, it is metered.
};

/// The path-traced picture for a file. Throws Cancelled.
Still tracedStill(const Scene& scene, const ivec2& size, View view, const TracedStillOptions& options,
                  const Progress& progress = {});

} // namespace lampwright
