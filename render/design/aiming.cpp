#include "render/design/aiming.h"

#include "render/lights/traits.h"
#include "render/scene/rounding.h"
#include "render/scene/sun.h"

#include <glm/ext.hpp>

namespace lampwright {
namespace {

/// How far `across` is turned out of the horizontal, in radians.
double rollOf(const Aim& aim)
{
    return std::atan2(aim.across.y, aim.up.y);
}

} // namespace

Aim swung(const Aim& aim, const dvec3& direction)
{
    const dvec3 to = aimOf(direction).direction;
    const dvec3 normal = cross(aim.direction, to);
    const double angle = std::atan2(length(normal), dot(aim.direction, to));
    const dvec3 axis = length(normal) > 1e-12 ? normalize(normal) : aim.up;
    const Aim carried = aimOf(to, angleAxis(angle, axis) * aim.across);

    const double steepness = std::max(std::abs(aim.direction.y), std::abs(to.y));
    const double mostRoll = 3 * angle * (1 - glm::smoothstep(0.88, 0.97, steepness));
    const double roll = std::clamp(std::remainder(rollOf(aim) - rollOf(carried), 2 * pi), -mostRoll, mostRoll);
    return aimOf(to, std::cos(roll) * carried.across + std::sin(roll) * carried.up);
}

void setAim(Light& light, const Aim& aim)
{
    if (isImageSky(light)) {
        const double turn = bearingOf(aim.direction).azimuth - bearingOf(directionOf(light)).azimuth;
        light.north = roundedToStep(std::remainder(light.north + turn, 360), 0.1);
    } else if (isPlacedSun(light)) {
        light.hour = std::round(60 * hourNearest(light, -aim.direction)) / 60;
    } else if (traitsOf(light).hasAim) {
        light.direction = withoutNoise(aim.direction);
    }
    if (traitsOf(light).hasAim && traitsOf(light).hasPosition)
        light.across = withoutNoise(aim.across);
}

void aimAlong(Light& light, const dvec3& direction)
{
    if (direction != dvec3(0))
        setAim(light, swung(aimOf(directionOf(light), light.across), direction));
}

void setGobo(Light& spot, const FileLink& gobo)
{
    const dvec3 level = cross(normalize(spot.direction), {0, 1, 0});
    if (gobo.isSet() && !spot.gobo.isSet() && length(level) > 0.05)
        spot.across = withoutNoise(normalize(level));
    spot.gobo = gobo;
}

} // namespace lampwright
