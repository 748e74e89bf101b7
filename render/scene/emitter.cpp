#include "render/scene/emitter.h"

#include "render/scene/directions.h"
#include "render/scene/photometry.h"

namespace lampwright {
namespace {

constexpr double narrowestSpread = 0.01; // Degrees. Floats cannot tell a narrower one from a parallel beam.
constexpr double smallestPanel = 1e-4;   // Metres. Floats lose a narrower one beside its distance.

double strengthOf(const Light& light)
{
    switch (light.type) {
    case LightType::Sun:
        return isBelowHorizon(light) ? 0 : light.illuminance;
    case LightType::Point:
    case LightType::Spot:
        return light.intensity;
    case LightType::Area:
        return lumensOf(light);
    case LightType::Luminaire:
        const Photometry* photometry = light.profile.photometry.get();
        return photometry && photometry->flux > 0 ? lumensOf(light) / photometry->flux : 0;
    }
    return 0;
}

/// An evenly chosen point of the disc that faces along the unit `axis`.
vec3 pointOnDisc(const vec3& axis, float radius, const vec2& u)
{
    return radius == 0 ? vec3(0) : radius * (axesAround(axis) * vec3(discPoint(u), 0));
}

vec3 pointOnRectangle(const Emitter& emitter, const vec3& toLight, const vec2& u)
{
    const vec3 across(emitter.aim.across);
    const vec3 up(emitter.aim.up);
    vec2 high = vec2(emitter.size) / 2.0F;
    vec2 low = -high;
    if (emitter.halfAngle < pi / 2) {
        const vec2 foot(-dot(toLight, across), -dot(toLight, up));
        const float height = std::abs(dot(toLight, vec3(emitter.aim.direction)));
        const float reach = height * std::tan(static_cast<float>(emitter.halfAngle));
        const vec2 from = clamp(foot - reach, low, high);
        high = clamp(foot + reach, low, high);
        low = from;
    }
    const vec2 point = mix(low, high, u);
    return point.x * across + point.y * up;
}

} // namespace

Emitter emitterOf(const Light& light)
{
    Emitter emitter{.type = light.type, .shadows = light.shadows};
    if (light.type == LightType::Sun) {
        emitter.aim = aimOf(directionOf(light));
        emitter.radius = std::tan(glm::radians(light.diameter / 2));
        return emitter;
    }
    emitter.position = light.position;
    if (light.type != LightType::Point)
        emitter.aim = aimOf(light.direction, light.across);
    if (light.type == LightType::Point || light.type == LightType::Spot) {
        emitter.radius = light.radius;
        emitter.inverseRange = light.range ? 1 / *light.range : 0;
    } else {
        emitter.size = max(sizeOf(light), light.type == LightType::Area ? smallestPanel : 0);
    }
    if (light.type == LightType::Spot) {
        emitter.halfAngle = glm::radians(light.cone);
        emitter.innerAngle = emitter.halfAngle * (1 - light.softness);
        emitter.exponent = light.exponent;
        emitter.gobo = light.gobo.image;
    } else if (light.type == LightType::Area) {
        emitter.halfAngle = light.spread < narrowestSpread ? 0 : glm::radians(light.spread);
    } else if (light.type == LightType::Luminaire) {
        emitter.photometry = light.profile.photometry;
    }
    return emitter;
}

dvec3 weightOf(const Light& light)
{
    if (!light.enabled)
        return dvec3(0);
    return tintOf(light) * light.dimmer * strengthOf(light);
}

double goboHalfWidth(const Emitter& emitter)
{
    return std::tan(std::min(emitter.halfAngle, glm::radians(85.0)));
}

LightSample sampleBody(const Emitter& emitter, const vec3& toLight, const vec2& u)
{
    const auto radius = static_cast<float>(emitter.radius);
    if (emitter.type == LightType::Sun) {
        const vec3 axis(-emitter.aim.direction);
        return {normalize(axis + pointOnDisc(axis, radius, u)), std::numeric_limits<float>::infinity()};
    }
    const bool isRound = emitter.type == LightType::Point || emitter.type == LightType::Spot;
    const vec3 way =
        toLight + (isRound ? pointOnDisc(normalize(toLight), radius, u) : pointOnRectangle(emitter, toLight, u));
    const float distance = length(way);
    return {way / distance, distance};
}

} // namespace lampwright
