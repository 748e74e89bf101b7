#include "render/scene/camera.h"

#include <glm/ext.hpp>

namespace lampwright {

Camera framed(Camera camera, const Box& box, double aspect)
{
    if (box.isEmpty())
        return camera;
    Camera perspective = camera;
    perspective.orthographic = false;
    const Projection projection(perspective, {aspect, 1});
    const Aim& aim = projection.aim;
    constexpr double margin = 1.12;
    double distance = box.radius() > 0 ? 0 : 1;
    for (const dvec3& corner : box.corners()) {
        const dvec3 offset = corner - box.centre();
        const dvec2 needed = margin * abs(dvec2(dot(offset, aim.across), dot(offset, aim.up))) / projection.halfExtent;
        const double nearer = -dot(offset, aim.direction);
        const double fit = std::max(needed.x, needed.y);
        distance = std::max({distance, camera.orthographic ? fit : fit + nearer, margin * nearer});
    }
    camera.target = box.centre();
    camera.position = camera.target - distance * aim.direction;
    return camera;
}

Camera orbited(Camera camera, double degrees, const dvec3& axis)
{
    camera.position = camera.target + angleAxis(glm::radians(degrees), axis) * (camera.position - camera.target);
    return camera;
}

Projection::Projection(const Camera& camera, const dvec2& pictureSize)
    : eye(camera.position), size(pictureSize), orthographic(camera.orthographic)
{
    const dvec3 sight = camera.target - camera.position;
    aim = aimOf(sight, cross(sight, camera.up));
    const double halfHeight = std::tan(glm::radians(camera.fov / 2)) * (orthographic ? length(sight) : 1);
    halfExtent = {halfHeight * size.x / size.y, halfHeight};
    if (const dvec3 faces = normalize(camera.cutFaces); camera.cut && dot(eye - *camera.cut, faces) > 0)
        cut = dvec4(-faces, dot(faces, *camera.cut));
}

Ray Projection::rayThrough(const dvec2& pixel) const
{
    const dvec2 offset = (2.0 * pixel / size - 1.0) * halfExtent;
    const dvec3 sideways = offset.x * aim.across - offset.y * aim.up;
    return orthographic ? Ray{eye + sideways, aim.direction} : Ray{eye, normalize(aim.direction + sideways)};
}

double Projection::hiddenLength(const Ray& ray) const
{
    constexpr double beyondAll = 1e12;
    if (!cut)
        return 0;
    const double approach = dot(dvec3(*cut), ray.direction);
    const double before = std::max(-dot(*cut, dvec4(ray.origin, 1)), 0.0);
    return before < approach * beyondAll ? before / approach : before > 0 ? beyondAll : 0;
}

Ray Projection::sightThrough(const dvec2& pixel) const
{
    const Ray ray = rayThrough(pixel);
    return {ray.at(hiddenLength(ray)), ray.direction};
}

std::optional<dvec2> Projection::pixelOf(const dvec3& point) const
{
    const double divisor = orthographic ? 1 : depthOf(point);
    if (divisor <= 0)
        return {};
    const dvec2 offset(dot(point - eye, aim.across), -dot(point - eye, aim.up));
    return (offset / (divisor * halfExtent) + 1.0) * size / 2.0;
}

bool Projection::shows(const dvec3& point, double margin) const
{
    const std::optional<dvec2> pixel = pixelOf(point);
    return pixel && *pixel == clamp(*pixel, dvec2(-margin), size + margin);
}

dmat4 Projection::view() const
{
    return translate(dmat4(transpose(aim.axes())), -eye);
}

} // namespace lampwright
