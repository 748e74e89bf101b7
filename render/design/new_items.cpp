#include "render/design/new_items.h"

#include "render/design/light_changes.h"
#include "render/design/mounts.h"
#include "render/lights/traits.h"
#include "render/scene/bearing.h"
#include "render/scene/bust.h"
#include "render/scene/picture.h"
#include "render/scene/rounding.h"
#include "render/scene/words.h"

namespace lampwright {
namespace {

/// On a grid of about a hundredth of `scale`, so that new things have tidy numbers.
dvec3 tidied(const dvec3& point, double scale)
{
    return roundedToStep(point, powerOfTenBelow(scale / 50));
}

struct Standpoint {
    Bearing bearing;
    double distance = 0;
};

/// The first of the usual sides that has room for a light at `wanted`, or else the one with the most room.
Standpoint openStandpoint(const Scene& scene, const SurfaceFinder& surfaces, const Focus& focus, double wanted)
{
    const dvec3 toCamera = normalize(scene.camera.position - focus.point);
    const Bearing view = bearingOf(toCamera);
    const size_t count = scene.lights.size();
    const double azimuth = view.azimuth + 17 * std::floor(static_cast<double>(count) / 3);
    std::vector<Bearing> bearings{{azimuth + 45, 40}, {azimuth - 55, 25}, {azimuth - 150, 45}};
    std::ranges::rotate(bearings, bearings.begin() + count % 3);
    bearings.insert(bearings.end(), {{view.azimuth + 20, 30}, {view.azimuth, 75}, view});

    Standpoint best;
    for (const Bearing& bearing : bearings) {
        const dvec3 outwards = vectorOf(bearing);
        const dvec3 start = focus.point + focus.clearance * outwards + 0.01 * wanted * toCamera;
        const std::optional<Pick> obstacle = surfaces.pick({start, outwards});
        const double room = obstacle ? 0.8 * distance(obstacle->position, focus.point) : infinity;
        if (room > best.distance)
            best = {bearing, std::min(room, wanted)};
        if (room > (wanted + focus.clearance) / 2)
            break;
    }
    return best;
}

/// What one lamp for the room round that place would give; nothing in the open.
std::optional<double> householdLumensAt(const SurfaceFinder& surfaces, const dvec3& place)
{
    constexpr double lumensPerSquareMetre = 100;
    constexpr double leastLamp = 800;
    constexpr int sights = 16;
    std::vector<double> walls;
    for (int i = 0; i < sights; ++i)
        if (const std::optional<Pick> wall = surfaces.between(place, place + 30.0 * vectorOf({360.0 * i / sights, 0})))
            walls.push_back(distance(wall->position, place));
    if (walls.size() < sights * 5 / 8)
        return {};
    double area = 0;
    for (const double wall : walls)
        area += pi * wall * wall / static_cast<double>(walls.size());
    return std::max(lumensPerSquareMetre * area, leastLamp);
}

} // namespace

Light newLight(LightType type, const Scene& scene, const SurfaceFinder& surfaces, const Focus& focus, AreaShape shape)
{
    const double wanted = std::max(0.45 * focus.viewHeight, 1.6 * focus.clearance);
    const auto [bearing, reach] = openStandpoint(scene, surfaces, focus, wanted);
    // Shows a surface of reflectance 0.5 at 0.3 of white, which leaves room for further lights.
    const double lux = 0.3 * pi / 0.5 / exposureFactor(focus.exposure);
    const double candela = lux * reach * reach;

    Light light;
    light.type = type;
    light.name = capitalised(typeName(type));
    light.position = tidied(focus.point + reach * vectorOf(bearing), reach);
    if (traitsOf(light).hasAim)
        light.direction = tidied(-vectorOf(bearing), 0.1);
    switch (type) {
    case LightType::Sun:
        light.illuminance = roundedToDigits(lux, 2);
        break;
    case LightType::Sky:
        light.skyIlluminance = roundedToDigits(lux, 2);
        break;
    case LightType::Spot:
        light.cone = 30;
        light.softness = 0.3;
        [[fallthrough]];
    case LightType::Point:
        light.intensity = roundedToDigits(candela, 2);
        light.radius = roundedToDigits(reach / 60, 1);
        break;
    case LightType::Area:
        light.size = dvec2(roundedToDigits(reach / 3, 1));
        changeShape(light, shape);
        light.name = capitalised(kindName(light));
        light.flux = roundedToDigits(lumensPerCandela(light) * candela, 2);
        [[fallthrough]];
    case LightType::Luminaire:
        light.across = tidied(levelAxisOf(bearing), 0.1);
        break;
    }
    // The light itself may stand against a wall.
    const dvec3 inTheOpen =
        (light.position + focus.point + reach * normalize(scene.camera.position - focus.point)) / 2.0;
    const bool isForSubject = focus.clearance > 0 && traitsOf(light).hasAim;
    const std::optional<double> most =
        isDaylight(light) || isForSubject ? std::nullopt : householdLumensAt(surfaces, inTheOpen);
    if (most && lumensOf(light) > *most) {
        if (traitsOf(light).hasSize)
            light.flux = roundedToDigits(*most, 2);
        else
            light.intensity = roundedToDigits(*most / lumensPerCandela(light), 2);
    }
    return light;
}

Light usualPanel()
{
    Light panel;
    panel.name = "LED panel";
    panel.type = LightType::Area;
    panel.size = {0.6, 0.6};
    panel.flux = 3600;
    panel.watts = 30;
    panel.temperature = 4000;
    panel.visible = true;
    return panel;
}

Light newCeilingLight(LightType type, AreaShape shape, const Room& room, const dvec2& place)
{
    Light light = usualPanel();
    if (type == LightType::Area) {
        changeShape(light, shape);
    } else {
        light = {.type = type, .temperature = 3000, .watts = 8, .radius = 0.03, .cone = 35, .softness = 0.5};
        light.intensity = roundedToDigits(800 / lumensPerCandela(light), 2);
    }
    light.name = capitalised(kindName(light));
    light.position = atHeight(onPlan(tidied(atHeight(place, 0), 5)), room.floor + room.height / 2);
    return withMount(light, room, traitsOf(light).shinesAllRound ? Fixing::Surface : Fixing::Recessed);
}

Object newShape(Shape shape, const Focus& focus, const Box& things)
{
    const bool isSetting = shape == Shape::Plane || shape == Shape::Backdrop || shape == Shape::Room;
    const dvec3 held = isSetting ? things.size() : dvec3(0);
    // With room for lamps over and behind what it holds, and at least what suits the view.
    const double side =
        roundedToDigits(std::max({focus.viewHeight / 6, held.y / 1.2, held.x / 5, held.z / 2.5}), isSetting ? 2 : 1);
    Object object;
    object.shape = shape;
    object.size = shape == Shape::Plane   ? dvec3(8 * side, 1, 8 * side)
                  : isSetting             ? withoutNoise(side * dvec3(8, 4, 6))
                  : shape == Shape::Torus ? side * dvec3(1, 0.25, 1)
                  : shape == Shape::Bust  ? bustSize
                                          : dvec3(side);
    const dvec3 foot = !isSetting         ? focus.point
                       : things.isEmpty() ? dvec3(0)
                                          : atHeight(onPlan(things.centre()), things.min.y);
    // Only sideways, so that it rests exactly on the surface.
    object.position = tidied(foot, side);
    object.position.y = foot.y + (shape == Shape::Plane ? 0 : object.size.y / 2);
    return object;
}

} // namespace lampwright
