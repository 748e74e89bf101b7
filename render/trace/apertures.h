#pragma once

#include "render/trace/scouting.h"

namespace lampwright {

/// A rectangle round a window, a roof light or any other hole by which the sky gets in.
struct Aperture {
    vec3 centre;
    glm::mat3 axes; ///< The third points inwards.
    vec2 halfSize;
    float depth = 0; ///< Of its reveal, outwards.
    vec3 low;        ///< These bound the places that it lights.
    vec3 high;

    /// Of its outer face, which all that gets in must pass.
    vec3 mouth() const { return centre - depth * axes[2]; }
    float area() const { return 4 * halfSize.x * halfSize.y; }
};

inline constexpr size_t mostApertures = 48;

/// Sends rays from those ends of the strides that lie indoors, and boxes the places where they get out. Any result
/// gives the right light, and a good one gives it sooner.
std::vector<Aperture> findApertures(const RayScene& rays, std::span<const Stride> strides);

} // namespace lampwright
