#include "render/scene/rigs.h"

namespace lampwright {
namespace {

struct Placement {
    const char* name;
    double azimuth;        ///< Degrees to the right of the camera, round the subject.
    double elevation;      ///< Degrees.
    double lux;            ///< At the subject's centre, for `rigExposure`.
    dvec2 size{0};         ///< Of a softbox, in subject radii; 0 for a spot.
    double distance = 2.6; ///< In subject radii.
};

Light placedLight(const Placement& placement, const Box& subject, const Camera& camera, double gain)
{
    const double radius = subject.radius() > 0 ? subject.radius() : 1;
    const double distance = placement.distance * radius;
    const dvec3 toCamera = camera.position - subject.centre();
    const double azimuth = std::atan2(toCamera.x, toCamera.z) + glm::radians(placement.azimuth);
    const double elevation = glm::radians(placement.elevation);
    const dvec3 outwards(std::sin(azimuth) * std::cos(elevation), std::sin(elevation),
                         std::cos(azimuth) * std::cos(elevation));
    const double candela = gain * placement.lux * distance * distance;

    Light light;
    light.name = placement.name;
    light.position = subject.centre() + distance * outwards;
    light.direction = -outwards;
    light.across = dvec3(std::cos(azimuth), 0, -std::sin(azimuth));
    if (placement.size.x > 0) {
        light.type = LightType::Area;
        light.size = placement.size * radius;
        light.flux = pi * candela;
    } else {
        light.type = LightType::Spot;
        light.intensity = candela;
        light.cone = 30;
        light.softness = 0.4;
        light.radius = radius / 20;
    }
    return light;
}

std::vector<Placement> placementsOf(Rig rig)
{
    switch (rig) {
    case Rig::ThreePoint:
        return {{"Key", -45, 35, 1200, dvec2(0.8)}, {"Fill", 55, 12, 300, dvec2(1.4)}, {"Rim", 150, 40, 1500}};
    case Rig::Rembrandt: // High and far enough round that the nose's shadow meets the cheek's; 8 to 1.
        return {{"Key", -55, 38, 1600, dvec2(1.1), 5}, {"Fill", 40, 5, 200, dvec2(3), 6}};
    case Rig::Butterfly: // Over the lens, for a small shadow under the nose, and a soft lift from below.
        return {{"Key", 0, 42, 1300, dvec2(1.4), 5},
                {"Fill", 0, -20, 250, {2.4, 1}, 4},
                {"Hair", 180, 55, 900, dvec2(0), 4}};
    case Rig::Product: // A broad sheen from above, and tall strips that draw both edges.
        return {{"Top", 0, 70, 900, {2.2, 1.5}},
                {"Left strip", -115, 15, 1000, {0.35, 1.4}},
                {"Right strip", 115, 15, 1000, {0.35, 1.4}},
                {"Front", -25, 15, 400, dvec2(1.4), 3.2}};
    }
    return {};
}

} // namespace

std::vector<Light> starterRig(Rig rig, const Box& subject, const Camera& camera, double exposure)
{
    std::vector<Light> lights;
    for (const Placement& placement : placementsOf(rig))
        lights.push_back(placedLight(placement, subject, camera, std::exp2(exposure - rigExposure)));
    return lights;
}

} // namespace lampwright
