#include "render/design/placing.h"

#include "render/design/aiming.h"
#include "render/lights/emitter.h"
#include "render/lights/traits.h"
#include "render/scene/flash.h"
#include "render/scene/rounding.h"

namespace lampwright {
namespace {

/// Proportional to the lux that far down the light's axis.
double axialFalloff(const Light& light, const Scene& scene, double distance)
{
    const bool isClassic = scene.shading == Shading::Classic;
    const LightTraits traits = traitsOf(light);
    if (!traits.hasSize)
        return 1 / (isClassic ? dot(scene.attenuation, {1, distance, distance * distance}) : distance * distance);
    const Emitter emitter = emitterOf(light);
    if (isClassic && !traits.hasProfile) {
        const double sine = std::sin(widestAngleOf(emitter.distribution));
        return 1 / (sizeOf(light).x * sizeOf(light).y + pi * distance * distance * sine * sine);
    }
    const vec3 toLight = -emitter.axes[2];
    const double lux = emitter.illuminance(static_cast<float>(distance) * toLight, toLight).g;
    return emitter.isParallel() || emitter.intensity({0, 0, 1}).g > 0 ? std::max(lux, 1e-30)
                                                                      : 1 / (distance * distance);
}

} // namespace

Light withLuxHeld(Light light, const Scene& scene, double from, double to)
{
    if (from == to)
        return light;
    const double gain = axialFalloff(light, scene, from) / axialFalloff(light, scene, to);
    if (flashOf(light)) {
        light.flash = *flashOf(light) * gain;
    } else if (traitsOf(light).hasSize) {
        light.flux = lumensOf(light) * gain;
    } else {
        light.intensity *= gain;
        if (light.range)
            *light.range *= to / from;
    }
    // The same lamp, run harder, draws more.
    if (light.watts)
        *light.watts *= gain;
    return light;
}

double roomTowards(const SurfaceFinder& surfaces, const dvec3& point, const dvec3& towards, double ignored,
                   double wanted)
{
    constexpr double clearance = 0.99;
    const std::optional<Pick> wall = surfaces.between(point + ignored * towards, point + wanted / clearance * towards);
    return wall ? clearance * distance(point, wall->position) : wanted;
}

Light stoodOff(const Scene& scene, const SurfaceFinder& surfaces, Light light, const dvec3& point, const dvec3& towards,
               double distance)
{
    if (!traitsOf(light).hasPosition)
        return light;
    // Whatever is close to the point is part of the subject.
    const double room = light.shadows ? roomTowards(surfaces, point, towards, 0.3 * distance, distance) : distance;
    light.position = withoutNoise(point + room * towards);
    return withLuxHeld(std::move(light), scene, distance, room);
}

dvec3 towardsHeadOn(const Pick& surface, const dvec3& /*toEye*/)
{
    return surface.normal;
}

dvec3 towardsHighlight(const Pick& surface, const dvec3& toEye)
{
    return reflect(-toEye, surface.normal);
}

dvec3 towardsRim(const Pick& surface, const dvec3& toEye)
{
    const double turnedAway = std::acos(std::clamp(dot(surface.normal, toEye), -1.0, 1.0));
    const double angle = std::clamp(turnedAway + glm::radians(65.0), glm::radians(100.0), glm::radians(140.0));
    return std::cos(angle) * toEye + std::sin(angle) * aimOf(toEye, surface.normal).across;
}

double mountingGap(const Light& light)
{
    constexpr double flush = 0.002;
    const LightTraits traits = traitsOf(light);
    // A bare bulb needs room to light the surface round it; the others only have to clear it.
    if (traits.hasRadius)
        return light.radius + (traits.hasCone ? 0.02 : 0.1);
    if (traits.hasProfile && light.profile.photometry)
        return std::max(flush, light.profile.photometry->drop);
    return flush + (isTube(light) ? sizeOf(light).y / 2 : 0);
}

Light mountedOn(Light light, const Pick& surface)
{
    const dvec3& normal = surface.faceNormal;
    light.position = withoutNoise(surface.position + mountingGap(light) * normal);
    const bool isWall = std::abs(normal.y) < 0.97;
    const bool wasFlat = std::abs(aimOf(directionOf(light)).direction.y) >= 0.97;
    setAim(light, aimOf(normal, isWall    ? std::optional(cross(normal, {0, 1, 0}))
                                : wasFlat ? light.across
                                          : std::nullopt));
    return light;
}

} // namespace lampwright
