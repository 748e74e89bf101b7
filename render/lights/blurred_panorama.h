#pragma once

#include "render/scene/picture.h"

namespace lampwright {

/// Between the pixels round a place from 0 to 1, wrapping round sideways.
vec3 blendedAt(const Picture& panorama, const vec2& place);

/// Ever smaller and softer copies of a picture of all directions, for what a rough or strongly curved mirror shows.
class BlurredPanorama {
public:
    BlurredPanorama() = default;
    explicit BlurredPanorama(const Picture& panorama);

    /// The mean within about `angle` radians of a place in `panorama`, which must be the one that it was made from.
    vec3 at(const Picture& panorama, const vec2& place, float angle) const;

private:
    std::vector<Picture> m_levels; ///< Each half the size of the one before.
};

} // namespace lampwright
