#include "render/scene/rigs.h"

namespace lampwright {
namespace {

struct Placement {
    const char* name;
    double azimuth;   ///< Degrees to the right of the camera, round the subject.
    double elevation; ///< Degrees.
    double lux;       ///< At the subject's centre.
    double size;      ///< A softbox's side in subject radii; 0 for a spot.
};

Light placedLight(const Placement& placement, const Box& subject, const Camera& camera)
{
    const double radius = subject.radius() > 0 ? subject.radius() : 1;
    const double distance = 2.6 * radius;
    const dvec3 toCamera = camera.position - subject.centre();
    const double azimuth = std::atan2(toCamera.x, toCamera.z) + glm::radians(placement.azimuth);
    const double elevation = glm::radians(placement.elevation);
    const dvec3 outwards(std::sin(azimuth) * std::cos(elevation), std::sin(elevation),
                         std::cos(azimuth) * std::cos(elevation));
    const double candela = placement.lux * distance * distance;

    Light light;
    light.name = placement.name;
    light.position = subject.centre() + distance * outwards;
    light.direction = -outwards;
    light.across = dvec3(std::cos(azimuth), 0, -std::sin(azimuth));
    if (placement.size > 0) {
        light.type = LightType::Area;
        light.size = dvec2(placement.size * radius);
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

} // namespace

std::vector<Light> threePointRig(const Box& subject, const Camera& camera)
{
    std::vector<Light> lights;
    for (const Placement& placement :
         {Placement{"Key", -45, 35, 1200, 0.8}, {"Fill", 55, 12, 300, 1.4}, {"Rim", 150, 40, 1500, 0}})
        lights.push_back(placedLight(placement, subject, camera));
    return lights;
}

} // namespace lampwright
