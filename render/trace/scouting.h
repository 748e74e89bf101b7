#pragma once

#include "render/scene/camera.h"
#include "render/trace/sensor.h"

namespace lampwright {

/// One stretch of a path that started at a sensor.
struct Stride {
    Segment ray;       ///< Endless where it left the scene.
    SurfacePoint end;  ///< Where it did not.
    int previous = -1; ///< The stride before it.
    float weight = 1;  ///< What its path has kept so far.

    bool hasEnd() const { return std::isfinite(ray.length); }
};

inline constexpr unsigned scoutCount = 16384;

/// Spread over what a camera sees.
std::vector<MeterPoint> pointsInView(const RayScene& rays, const Projection& projection);

/// Random paths from the sensors, in equal numbers. Light counts for the sensors as densely as the paths' strides lie.
std::vector<Stride> scout(const RayScene& rays, std::span<const Sensor> sensors, unsigned count = scoutCount);

} // namespace lampwright
