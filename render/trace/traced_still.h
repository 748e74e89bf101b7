#pragma once

#include "render/scene/error.h"
#include "render/scene/final_picture.h"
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
    PictureExtras extras;           ///< Layers are made only where it is not for the eye.
};

/// The path-traced picture for a file. Throws Error and Cancelled.
FinalPicture tracedStill(const Scene& scene, const ivec2& size, View view, const TracedStillOptions& options,
                         const Progress& progress = {});

/// The EV100 of the first named camera, or else of the working view: as it is stated, or from a thumbnail.
double firstExposureOf(Scene scene, const Progress& progress = {});

/// What tracedStill() takes for one view, in seconds on the clock.
struct TracingPace {
    double setUp = 0;
    double pixel = 0;  ///< Whatever its samples.
    double sample = 0; ///< Of one pixel.

    double secondsFor(const ivec2& size, int samples) const;
};

/// From about a second's trial with a small picture of that shape. Throws Error and Cancelled.
TracingPace tracingPaceOf(const Scene& scene, const ivec2& size, View view, const TracedStillOptions& options,
                          const Progress& progress = {});

} // namespace lampwright
