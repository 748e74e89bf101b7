#pragma once

#include "render/scene/sky.h"

#include <array>

// The sky in patches about 6° across, which are fixed in the scene's space. All below the horizon is one more.

namespace lampwright {

inline constexpr size_t groundPatch = 576;
inline constexpr size_t patchCount = groundPatch + 1;

/// The one that a unit vector points at.
size_t patchOf(const vec3& direction);

/// A sky at one moment.
struct PatchedSky {
    struct SunPatch {
        size_t patch = 0;
        float luminance = 0;
    };

    /// `ground` is the part of the light that the ground reflects.
    PatchedSky(const Daylight& sky, double ground);

    std::array<float, patchCount> luminance{}; ///< Without the sun.
    float illuminance;                         ///< Of that, on an open level plane.
    vec3 towardsSun;
    float sunlight;
    std::array<SunPatch, 4> sunPatches{}; ///< The sun, spread over those round it, for its bounced light.
};

/// Whether it is a sky that a formula gives, or a sun by place and time.
inline bool fitsPatches(const Light& light)
{
    return isSky(light) ? !isImageSky(light) : isPlacedSun(light);
}

/// Of such a light, as it is dimmed, tinted and switched.
PatchedSky patchedSkyOf(const Light& light);

} // namespace lampwright
