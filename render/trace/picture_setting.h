#pragma once

#include "render/lights/background.h"
#include "render/trace/haze/traced_haze.h"
#include "render/trace/lens.h"
#include "render/trace/light_bodies.h"
#include "render/trace/traced_picture.h"

namespace lampwright {

inline constexpr int tracedTileSide = 16;
/// A tile's sums have this many slots for each of the LightLayers, one layer after another.
inline constexpr unsigned slotsOfLayer = tracedTileSide * tracedTileSide * Film::LayerCount;

/// One sky, as the camera's rays find it.
struct SeenSky {
    Background background;
    Id light;
    bool isShown; ///< Else only rays that glass has turned well aside see it.
};

/// What all the tiles of a picture share.
struct TracedPicture::Setting {
    Setting(const Scene& scene, const ivec2& size, View view, std::optional<int> mostBounces, const LightLayers& sorted,
            bool onClear);

    LightSet lights;
    Projection projection;
    bool lux;
    bool isLit;
    int bounces;
    vec3 ambient;
    std::vector<SeenSky> skies;
    Lens lens;
    const LightLayers& layers;
    bool isClear;
    TracedHaze haze;
    bool hasGlass;
    /// In the open, paths end so soon that they cost little beside the direct light, and more of them pay.
    unsigned bouncePaths;
    LightBodies bodies; ///< Only where there is glass.

    Segment rayThrough(const dvec2& pixel) const { return lights.rays->segmentOf(projection.sightThrough(pixel)); }
    Ray sightIn(const ivec2& pixel, const Sampler& sampler) const
    {
        constexpr unsigned lensPurpose = 32;
        const dvec2 place = dvec2(pixel) + dvec2(sampler.pair(0));
        return lens.isOpen() ? lens.sightThrough(place, lens.placeAt(sampler.branch(lensPurpose).pair(0)))
                             : projection.sightThrough(place);
    }
    double depthOf(const vec3& position) const { return projection.depthOf(dvec3(position) + lights.rays->origin()); }
};

} // namespace lampwright
