#pragma once

#include "render/scene/scene.h"

// A flash gives lumen-seconds. Engines and meters take it as the steady light that gives as many in `flashShutter`.

namespace lampwright {

/// What leaves the modifier: a xenon tube gives about 40, and head and modifier pass about 40% of that.
inline constexpr double lumenSecondsPerWattSecond = 16;
inline constexpr double flashShutter = 1.0 / 125;
inline constexpr double flashLumensPerWattSecond = lumenSecondsPerWattSecond / flashShutter;

/// In watt-seconds, before the dimmer; nothing for a steady light.
inline std::optional<double> flashOf(const Light& light)
{
    return isStudioHead(light) ? light.flash : std::nullopt;
}

/// The steady lux that exposes as a reading of `lux` does, of which `flashLux` is from flashes, in a shutter of
/// `seconds`.
inline double luxAtShutter(double lux, double flashLux, double seconds)
{
    return lux + flashLux * (flashShutter / seconds - 1);
}

} // namespace lampwright
