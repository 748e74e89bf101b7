#include "ui/viewport/tool_context.h"

#include "render/lights/traits.h"
#include "render/scene/rounding.h"
#include "render/scene/subject.h"

namespace lampwright {

std::vector<Light> ToolContext::selectedLights() const
{
    const std::unordered_map<Id, size_t> places = placesOf(scene.lights);
    std::vector<Light> lights;
    lights.reserve(document.selection().size());
    for (const Id id : document.selection())
        if (const auto place = places.find(id); place != places.end())
            lights.push_back(scene.lights[place->second]);
    return lights;
}

const Light* ToolContext::activeLight() const
{
    const std::unordered_map<Id, size_t> places = placesOf(scene.lights);
    const std::vector<Id>& selection = document.selection();
    const auto last = std::find_if(selection.rbegin(), selection.rend(), [&](Id id) { return places.contains(id); });
    return last == selection.rend() ? nullptr : &scene.lights[places.at(*last)];
}

dvec3 ToolContext::towardsEye(const dvec3& point) const
{
    const bool isParallel = projection.orthographic || point == projection.eye;
    return isParallel ? -projection.aim.direction : normalize(projection.eye - point);
}

double ToolContext::pixelSizeAt(const dvec3& point) const
{
    return projection.pixelSize(std::max(std::abs(projection.depthOf(point)), 1e-9));
}

dvec3 ToolContext::pointAt(const dvec2& pixel) const
{
    if (const std::optional<Pick> hit = surfaceAt(pixel))
        return hit->position;
    // Near the horizon the ground is too far away to be what was meant.
    const double reach = 4 * distance(camera.position, camera.target);
    const std::optional<dvec3> ground = planeCrossing(projection.rayThrough(pixel), dvec3(0), {0, 1, 0});
    if (ground && projection.depthOf(*ground) < reach)
        return {ground->x, 0, ground->z};
    return pointBeside(camera.target, pixel);
}

dvec3 ToolContext::pointBeside(const dvec3& reference, const dvec2& pixel) const
{
    return planeCrossing(projection.rayThrough(pixel), reference, projection.aim.direction, true).value_or(reference);
}

LightFocus ToolContext::focusOf(const Light& light) const
{
    if (const std::optional<dvec3> subject = subjectOf(light); subject && *subject != light.position)
        return {*subject, distance(light.position, *subject)};
    const auto known = lastTargets.find(light.id);
    const bool isKnown = known != lastTargets.end();
    if (!traitsOf(light).hasPosition) {
        const double halfHeight = std::tan(glm::radians(camera.fov / 2)) * distance(camera.position, camera.target);
        return isKnown ? known->second : LightFocus{camera.target, 0.65 * halfHeight};
    }
    const dvec3 subject = isKnown ? known->second.target : camera.target;
    const bool isAtSubject = subject == light.position;
    const double reach = distance(light.position, isAtSubject ? camera.position : subject);
    const bool isAimed = traitsOf(light).hasAim || isAtSubject;
    const Ray axis{light.position, aimOf(isAimed ? directionOf(light) : subject - light.position).direction};
    if (isKnown && distance(axis.at(reach), subject) < 1e-6 * reach)
        return {subject, reach};
    // The head start clears a ceiling that the light is flush with.
    const std::optional<Pick> hit = surfaces.pick({axis.at(1e-3 * reach), axis.direction});
    return hit ? LightFocus{hit->position, distance(light.position, hit->position)} : LightFocus{axis.at(reach), reach};
}

dvec3 ToolContext::placeOf(const Light& light) const
{
    if (traitsOf(light).hasPosition)
        return light.position;
    const LightFocus focus = focusOf(light);
    return focus.target - focus.distance * aimOf(directionOf(light)).direction;
}

void ToolContext::remember(const Light& light, const dvec3& target, double distance) const
{
    lastTargets[light.id] = {target, distance};
}

void ToolContext::moveSubject(Light& light, const dvec3& target, Id object) const
{
    if (subjectOf(light))
        lockOn(light, withoutNoise(target), objectName(scene, object));
}

std::optional<dvec3> planeCrossing(const Ray& ray, const dvec3& point, const dvec3& normal, bool bothWays)
{
    const double approach = dot(ray.direction, normal);
    if (std::abs(approach) < 1e-3)
        return {};
    const double along = dot(point - ray.origin, normal) / approach;
    return along > 0 || bothWays ? std::optional(ray.at(along)) : std::nullopt;
}

Box localBoundsOf(Object object)
{
    object.position = object.rotation = dvec3(0);
    object.scale = dvec3(1);
    const Box box = boundsOf(partsOf(object));
    return box.isEmpty() ? Box{dvec3(0), dvec3(0)} : box;
}

} // namespace lampwright
