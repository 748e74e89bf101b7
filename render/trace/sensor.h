#pragma once

#include "render/rays/ray_scene.h"
#include "render/scene/directions.h"
#include "render/scene/meter.h"

namespace lampwright {

/// Whether it is more than no light, and a number. Degenerate geometry can overflow a float, and one such value would
/// stay in a sum for good.
inline bool carriesLight(const vec3& value)
{
    const float sum = value.r + value.g + value.b;
    return sum > 0 && sum < 1e30F;
}

/// What a sensor or a surface makes of the light from one direction, with the cosine.
struct Response {
    vec3 broad{0};
    vec3 polished{0}; ///< From gloss so narrow that it mirrors.

    vec3 sum() const { return broad + polished; }
};

/// A lux meter's cell in a RayScene's space. Paths start here.
struct Sensor : SurfacePoint {
    static constexpr float albedo = std::numbers::pi_v<float>; ///< Its response, summed over all directions.
    static constexpr bool isShade = false;

    Response response(const vec3& toLight) const { return {vec3(std::max(dot(normal, toLight), 0.0F))}; }
    /// A direction chosen in proportion to the response.
    vec3 scatter(const vec2& u) const { return axesAround(normal) * vec3(discPoint(u), std::sqrt(1 - u.x)); }
    /// Of scatter(), for each steradian.
    float density(const vec3& toLight) const { return response(toLight).broad.x / glsl::PI; }
    vec3 startTowards(const vec3& /*direction*/) const { return rebound; }
};

/// Where a meter reads, in world space.
struct MeterPoint {
    dvec3 position{0};
    dvec3 normal{0, 1, 0};
    bool isSample = false; ///< It is one of many for a mean, and gets only a first look, whatever that shows.

    /// Clear of any surface that it lies on.
    Sensor sensorIn(const RayScene& rays) const;
    bool operator==(const MeterPoint&) const = default;
};

} // namespace lampwright
