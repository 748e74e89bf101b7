#pragma once

#include "render/trace/apertures.h"

namespace lampwright {

/// What paths from some sensors have learnt of how daylight gets to them. It changes only the noise.
struct Survey {
    Survey() = default;
    Survey(const RayScene& rays, std::span<const Sensor> sensors, bool isForSky, unsigned paths = scoutCount)
        : strides(scout(rays, sensors, paths))
    {
        if (isForSky)
            apertures = findApertures(rays, strides);
    }

    std::vector<Stride> strides;
    std::optional<std::vector<Aperture>> apertures;
};

} // namespace lampwright
