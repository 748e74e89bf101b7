#include "render/lights/emitter.h"

#include "render/scene/directions.h"
#include "render/scene/formulas.h"
#include "render/scene/panorama.h"

namespace lampwright {
namespace {

constexpr double narrowestSpread = 0.01; // Degrees. Floats cannot tell a narrower one from a parallel beam.
constexpr double widestSpread = 89.9;    // Nor a wider one from a diffuser.
constexpr double smallestFace = 1e-4;    // Metres. Floats lose a narrower one beside its distance.

double ratedStrength(const Light& light)
{
    switch (light.type) {
    case LightType::Sun:
        return isBelowHorizon(light) ? 0 : light.illuminance;
    case LightType::Sky:
        if (isImageSky(light))
            return light.surroundings.panorama ? light.luminance : 0;
        return daylightOf(light).levelLux();
    case LightType::Point:
    case LightType::Spot:
        return candelaOf(light);
    case LightType::Area:
        return lumensOf(light);
    case LightType::Luminaire:
        const Photometry* photometry = light.profile.photometry.get();
        return photometry && photometry->flux > 0 ? lumensOf(light) / photometry->flux : 0;
    }
    return 0;
}

Body faceOf(const Light& light, AreaShape shape)
{
    const vec2 halfSize(max(sizeOf(light), smallestFace) / 2.0);
    switch (shape) {
    case AreaShape::Rectangle:
        return body::Rectangle{halfSize};
    case AreaShape::Disc:
        return body::Disc{halfSize};
    case AreaShape::Tube:
        return body::Tube{halfSize.x, halfSize.y};
    }
    return {};
}

distribution::Cone coneOf(const Light& spot)
{
    const double halfAngle = glm::radians(spot.cone);
    return {.halfAngle = halfAngle,
            .innerVersine = versineOf(halfAngle * (1 - spot.softness)),
            .outerVersine = versineOf(halfAngle),
            .exponent = static_cast<float>(spot.exponent),
            .goboHalfWidth = static_cast<float>(std::tan(std::min(halfAngle, glm::radians(85.0)))),
            .gobo = spot.gobo.image,
            .baffle = baffleOf(spot)};
}

distribution::Spread spreadWithin(double halfAngle)
{
    return {halfAngle, static_cast<float>(std::sin(halfAngle)), static_cast<float>(std::cos(halfAngle))};
}

Distribution spreadOf(const Light& area)
{
    const bool isDiffuser = isTube(area) || area.spread >= widestSpread;
    if (!isDiffuser && area.spread < narrowestSpread)
        return distribution::Parallel();
    distribution::Spread spread = isDiffuser ? distribution::Spread() : spreadWithin(glm::radians(area.spread));
    Baffle baffle = baffleOf(area);
    // Nothing passes a grid beyond this angle, so no engine need look there. The luminance within stays what it was.
    if (const double cutoff = std::atan2(1.0, double{baffle.gridDepth});
        baffle.gridDepth > 0 && cutoff < spread.halfAngle) {
        const distribution::Spread within = spreadWithin(cutoff);
        baffle.gain *= within.sine * within.sine / (spread.sine * spread.sine);
        spread = within;
    }
    spread.baffle = baffle;
    return spread;
}

Emitter aimedEmitter(const Light& light, const Body& body, Distribution distribution)
{
    return {.position = light.position,
            .aim = aimOf(light.direction, light.across),
            .body = body,
            .distribution = std::move(distribution),
            .shadows = light.shadows};
}

Emitter withRange(Emitter emitter, const Light& light)
{
    emitter.inverseRange = light.range ? static_cast<float>(1 / *light.range) : 0;
    return emitter;
}

Emitter luminaireEmitter(const Light& light)
{
    const std::shared_ptr<const Photometry>& photometry = light.profile.photometry;
    const Body opening =
        sizeOf(light) == dvec2(0)
            ? body::Sphere()
            : faceOf(light, photometry && photometry->isRound ? AreaShape::Disc : AreaShape::Rectangle);
    if (!photometry) // It is dark, but keeps its outline.
        return aimedEmitter(light, opening, distribution::Spread());
    return aimedEmitter(light, opening, distribution::Profile{photometry});
}

distribution::Sky domeOf(const Light& sky)
{
    if (!isImageSky(sky))
        return {SkyMap::of(daylightOf(sky), sky.ground)};
    const Panorama* image = sky.surroundings.panorama.get();
    return {image ? image->map : SkyMap::of({}, 0), imageTurnOf(sky)};
}

Emitter bareEmitter(const Light& light)
{
    const body::Sphere bulb{static_cast<float>(light.radius)};
    switch (light.type) {
    case LightType::Sun:
        return {.aim = aimOf(directionOf(light)),
                .body = body::Distant{static_cast<float>(std::tan(glm::radians(light.diameter / 2)))},
                .distribution = distribution::Parallel(),
                .shadows = light.shadows};
    case LightType::Point:
        return withRange({.position = light.position, .body = bulb, .shadows = light.shadows}, light);
    case LightType::Spot:
        return withRange(aimedEmitter(light, bulb, coneOf(light)), light);
    case LightType::Area:
        return aimedEmitter(light, faceOf(light, light.shape), spreadOf(light));
    case LightType::Luminaire:
        return luminaireEmitter(light);
    case LightType::Sky:
        return {.body = body::Dome(), .distribution = domeOf(light), .shadows = light.shadows};
    }
    return {};
}

} // namespace

Emitter emitterOf(const Light& light)
{
    Emitter emitter = bareEmitter(light);
    emitter.image = FaceImage::of(light);
    emitter.only = light.litObjects;
    return emitter;
}

dvec3 weightOf(const Light& light)
{
    if (!light.enabled)
        return dvec3(0);
    return tintOf(light) * light.dimmer * ratedStrength(light);
}

bool Emitter::isSoft() const
{
    return isExtended() || angularRadius(axes[2]) > 0;
}

double Emitter::widestAngle() const
{
    return std::holds_alternative<body::Tube>(body) ? pi : widestAngleOf(distribution);
}

float Emitter::extent() const
{
    return match(
        body, [](const body::Distant&) { return 0.0F; }, [](const body::Sphere&) { return 0.0F; },
        [](const body::Rectangle& rectangle) { return length(rectangle.halfSize); },
        [](const body::Disc& disc) { return std::max(disc.halfSize.x, disc.halfSize.y); },
        [](const body::Tube& tube) { return std::hypot(tube.halfLength, tube.radius); });
}

float Emitter::extentAlong(const vec3& direction) const
{
    const vec3 local = abs(direction * axes);
    return match(
        body, [](const body::Distant&) { return 0.0F; }, [](const body::Sphere&) { return 0.0F; },
        [&](const body::Rectangle& rectangle) { return dot(vec2(local), rectangle.halfSize); },
        [&](const body::Disc& disc) { return length(vec2(local) * disc.halfSize); },
        [&](const body::Tube& tube) {
            return local.x * tube.halfLength + length(vec2(local.y, local.z)) * tube.radius;
        });
}

float Emitter::angularRadius(const vec3& toLight) const
{
    const auto ofArea = [&](float area) {
        return isParallel() ? 0 : std::sqrt(area / (area + glsl::PI * dot(toLight, toLight)));
    };
    return match(
        body, [](const body::Distant& distant) { return distant.tangent; },
        [&](const body::Sphere& sphere) {
            return sphere.radius > 0 ? std::min(sphere.radius / length(toLight), 1.0F) : 0;
        },
        [&](const body::Rectangle& rectangle) { return ofArea(glsl::areaOf(rectangle.halfSize, false)); },
        [&](const body::Disc& disc) { return ofArea(glsl::areaOf(disc.halfSize, true)); },
        [&](const body::Tube& tube) { return ofArea(4 * tube.halfLength * tube.radius); });
}

vec3 Emitter::intensity(const vec3& local) const
{
    if (std::holds_alternative<body::Tube>(body))
        return vec3(length(vec2(local.y, local.z)) / (glsl::PI * glsl::PI));
    return intensityOf(distribution, local);
}

vec3 Emitter::glowAt(const vec3& offset) const
{
    if (!image)
        return vec3(1);
    return image->at(0.5F - 0.5F * vec2(offset * axes) / vec2(extentAlong(axes[0]), extentAlong(axes[1])));
}

BodyPoint Emitter::pointOn(const vec2& u, const vec3& heading) const
{
    BodyPoint point = match(
        body,
        [&](const body::Distant& distant) {
            return BodyPoint{vec3(0), axesAround(normalize(axes * vec3(distant.tangent * discPoint(u), 1)))};
        },
        [&](const body::Sphere& sphere) {
            if (sphere.radius == 0)
                return BodyPoint{vec3(0), axes};
            return BodyPoint{sphere.offset + axesAround(heading) * vec3(sphere.radius * discPoint(u), 0), axes};
        },
        [&](const body::Rectangle& rectangle) {
            return BodyPoint{axes * vec3((2.0F * u - 1.0F) * rectangle.halfSize, 0), axes};
        },
        [&](const body::Disc& disc) { return BodyPoint{axes * vec3(discPoint(u) * disc.halfSize, 0), axes}; },
        [&](const body::Tube& tube) {
            const float turn = (2 * u.y - 1) * tube.halfArc;
            const vec3 normal = axes * vec3(0, std::sin(turn), std::cos(turn));
            return BodyPoint{(2 * u.x - 1) * tube.halfLength * axes[0] + tube.radius * normal,
                             {axes[0], cross(axes[0], normal), normal}};
        });
    if (image)
        point.glow = glowAt(point.offset);
    return point;
}

} // namespace lampwright
