#include "render/lights/baffle.h"

#include "render/scene/formulas.h"

namespace lampwright {
namespace {

constexpr float gridOpenArea = 0.9F;
constexpr double halfOverlapShift = 0.40397; // Two circles this many diameters apart share half of their area.
constexpr double shortestDoor = 0.25;        // Metres.
constexpr double crispestEdge = 0.035;       // Radians.
constexpr float wideOpen = 10;

} // namespace

float Baffle::passing(const vec3& local) const
{
    return gain * (gridDepth > 0 ? glsl::gridPassing(local, gridDepth) : 1) *
           (hasDoors ? glsl::doorsPassing(local, doors, doorSharpness) : 1);
}

Baffle baffleOf(const Light& light)
{
    Baffle baffle;
    if (!takesBaffles(light))
        return baffle;
    if (light.grid) {
        baffle.gain = gridOpenArea;
        baffle.gridDepth = static_cast<float>(halfOverlapShift / std::tan(glm::radians(*light.grid / 2)));
    }
    if (light.doors) {
        const vec4 degrees(light.doorsAcross.x, light.doorsAcross.y, light.doorsUp.y, light.doorsUp.x);
        baffle.hasDoors = true;
        baffle.doors = mix(radians(degrees), vec4(wideOpen), equal(degrees, vec4(90)));
        // An edge fades over the angle that the source fills as seen from the door's tip.
        baffle.doorSharpness = 1.0 / max(2.0 * atan(doorHingesOf(light) / doorLengthOf(light)), crispestEdge);
    }
    return baffle;
}

dvec2 doorHingesOf(const Light& light)
{
    return light.type == LightType::Area ? sizeOf(light) / 2.0 : dvec2(light.radius);
}

double doorLengthOf(const Light& light)
{
    const dvec2 hinges = doorHingesOf(light);
    return std::max({2 * hinges.x, 2 * hinges.y, shortestDoor});
}

} // namespace lampwright
