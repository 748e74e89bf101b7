#pragma once

#include "render/scene/picture.h"

namespace lampwright {

/// The running sums of a traced picture.
struct Film {
    /// Direct and bounced light are kept apart, so that smoothing one does not blur the other's shadows.
    enum Layer { Direct, Bounced, LayerCount };

    struct Pixel {
        std::array<vec3, LayerCount> light{};
        std::array<float, LayerCount> squares{}; ///< Of each sample's luminance.
        vec3 background{0};                      ///< The sky that is seen, which needs no smoothing.
        vec3 albedo{0};
        vec3 normal{0};
        float polish = 0; ///< Counts the samples that met polished gloss.
        float mirror = 0; ///< The same, as far as it was metal or bending glass.
        float empty = 0;  ///< Counts the samples that met nothing.
        float clear = 0;  ///< The same, and others as far as glass let them see the background.
        float blur = -1;  ///< Through a lens, the least radius of its samples' blur circles.
    };

    /// The surface at a pixel's centre.
    struct Guide {
        vec3 position{0};
        vec3 normal{0};
        float pixelSize = 0; ///< In metres; 0 where there is no surface.
    };

    ivec2 size{0};
    int samples = 0;
    std::vector<Pixel> pixels;
    std::vector<Guide> guides;
    /// Where asked for: the sums of all light, background too, in each of some LightLayers.
    std::vector<std::vector<vec3>> shares;
};

/// The next three leave out the background, and this adds it.
Picture withBackground(Picture picture, const Film& film);

/// The plain mean of the samples.
Picture developed(const Film& film);

/// The mean, but with the light of lone bright samples spread thinly round them.
Picture withFirefliesSpread(const Film& film);

/// The picture with its noise smoothed, but not its edges, textures or shadows. The filter fades as the noise does.
Picture denoised(const Film& film);

} // namespace lampwright
