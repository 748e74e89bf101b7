#include "render/design/starter_rigs.h"

#include "render/lights/traits.h"
#include "render/scene/names.h"
#include "render/scene/rounding.h"
#include "render/scene/subject.h"

namespace lampwright {
namespace {

/// Brings a light in front of any wall, floor or backdrop behind which it would stand, as a scale model of itself that
/// gives the subject the same lux.
void bringIntoTheOpen(Light& light, const Box& subject, const SurfaceFinder& surfaces)
{
    const dvec3 centre = subject.centre();
    const double reach = distance(centre, light.position);
    const dvec3 outwards = (light.position - centre) / reach;
    // From where the way to the light leaves the subject's bounds.
    const dvec3 exits = subject.size() / 2.0 / max(abs(outwards), 1e-9);
    const double clear = 1.01 * std::min({exits.x, exits.y, exits.z});
    const std::optional<Pick> wall = surfaces.between(centre + clear * outwards, light.position);
    if (!wall)
        return;
    const double scale = glm::mix(clear, distance(centre, wall->position), 0.85) / reach;
    light.position = centre + scale * reach * outwards;
    if (traitsOf(light).hasSize) {
        light.size = scale * sizeOf(light);
        light.flux = scale * scale * lumensOf(light);
    } else {
        light.intensity *= scale * scale;
        light.cone = glm::degrees(std::atan(std::tan(glm::radians(light.cone)) / scale));
    }
}

/// Whole figures read better in the panel and in the file.
void roundFigures(Light& light, double size)
{
    light.position = roundedToStep(light.position, powerOfTenBelow(size / 100));
    light.direction = roundedToStep(light.direction, 1e-4);
    light.across = roundedToStep(*light.across, 1e-4);
    light.intensity = roundedToDigits(light.intensity, 3);
    light.cone = roundedToDigits(light.cone, 3);
    light.radius = roundedToDigits(light.radius, 2);
    if (traitsOf(light).hasSize) {
        light.flux = roundedToDigits(lumensOf(light), 3);
        light.size = dvec2(roundedToDigits(sizeOf(light).x, 2), roundedToDigits(sizeOf(light).y, 2));
    }
}

} // namespace

std::vector<Light> fittedRig(Rig rig, const QString& name, const Box& subject, const Scene& scene,
                             const SurfaceFinder& surfaces, double exposure)
{
    QSet<QString> groups;
    for (const Light& light : scene.lights)
        groups << light.group;
    std::vector<Light> lights = starterRig(rig, subject, scene.camera, exposure);
    for (Light& light : lights) {
        light.group = uniqueName(name, groups);
        bringIntoTheOpen(light, subject, surfaces);
        roundFigures(light, subject.radius());
        lockOn(light, roundedToStep(subject.centre(), powerOfTenBelow(subject.radius() / 1000)));
        faceSubject(light);
        light.across = acrossAtRoll(light.direction, 0); // Rounding has turned it a little.
    }
    return lights;
}

} // namespace lampwright
