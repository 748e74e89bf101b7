#pragma once

#include "render/scene/item.h"
#include "render/scene/picture.h"

namespace lampwright {

/// What one visible light makes of one pixel. Several may share a pixel.
struct FixtureSpot {
    size_t pixel;
    Id light;
    vec3 glow;   ///< What it adds, in cd/m².
    float cover; ///< The part of the pixel that it hides.
    float shade; ///< What its housing adds, beside housingLuminance().
};

/// Hides what the spots cover, and adds what `valueOf` gives for each. For floats and vec3s.
template <typename Value, typename ValueOf>
void layOver(std::vector<Value>& pixels, std::span<const FixtureSpot> spots, const ValueOf& valueOf)
{
    std::vector<float> covers(spots.empty() ? 0 : pixels.size());
    for (const FixtureSpot& spot : spots)
        covers[spot.pixel] += spot.cover;
    for (size_t i = 0; i < covers.size(); ++i)
        pixels[i] *= std::max(1 - covers[i], 0.0F);
    for (const FixtureSpot& spot : spots)
        pixels[spot.pixel] += valueOf(spot);
}

} // namespace lampwright
