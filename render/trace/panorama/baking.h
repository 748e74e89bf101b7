#pragma once

#include "render/scene/error.h"
#include "render/trace/traced_still.h"

namespace lampwright {

struct PanoramaOptions {
    dvec3 position{0};
    ivec2 size{1024, 512};
    int samples = usualTracedSamples;
    std::optional<int> bounces;
};

/// The scene and all its lights as seen from one point, in cd/m² and laid out as a sky's image. As a sky of luminance
/// 1 it gives that point the light which the scene does. It has no haze. Throws Cancelled.
Picture bakedPanorama(const Scene& scene, const PanoramaOptions& options, const Progress& progress = {});

} // namespace lampwright
