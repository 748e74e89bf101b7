#pragma once

#include "render/trace/measure.h"
#include "tests/support/compare.h"
#include "tests/support/scenes.h"

namespace lampwright::test {

inline constexpr dvec3 upwards{0, 1, 0};
inline constexpr dvec3 downwards{0, -1, 0};

/// By a meter in place of the scene's own.
inline PointReading readAt(Scene scene, const dvec3& position, const dvec3& direction = upwards,
                           const MeasureOptions& options = {.precision = 0.1})
{
    scene.meters = {pointMeter(position, direction)};
    return measure(scene, options)[0].points[0];
}

/// The same for direct light alone.
inline double directLuxAt(const Scene& scene, const dvec3& position, const dvec3& direction = upwards)
{
    return readAt(scene, position, direction, {.bounces = 0, .precision = 0.1}).lux;
}

} // namespace lampwright::test
