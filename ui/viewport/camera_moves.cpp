#include "ui/viewport/camera_moves.h"

#include <glm/ext.hpp>

namespace lampwright {

Camera pivotedAtDepthOf(Camera camera, const dvec3& point)
{
    const dvec3 sight = normalize(camera.target - camera.position);
    if (camera.orthographic)
        return shifted(camera, dot(point - camera.target, sight) * sight);
    if (const double depth = dot(point - camera.position, sight); depth > 0)
        camera.target = camera.position + depth * sight;
    return camera;
}

Camera tumbled(const Camera& camera, const dvec2& degrees)
{
    constexpr dvec3 vertical(0, 1, 0);
    constexpr double tolerance = 1e-9;
    const Aim aim = Projection(camera, dvec2(1)).aim;
    const double elevation = std::atan2(aim.direction.y, aim.up.y);
    double tilt = glm::radians(degrees.y);
    if (aim.up.y > -tolerance)
        tilt = std::clamp(elevation + tilt, -pi / 2, pi / 2) - elevation;
    const glm::dquat turn = angleAxis(glm::radians(degrees.x), vertical) * angleAxis(tilt, aim.across);

    Camera turned = camera;
    turned.position = camera.target + turn * (camera.position - camera.target);
    turned.up = turn * aim.up;
    if (std::abs(aim.across.y) < tolerance && turned.up.y > 1e-3)
        turned.up = vertical;
    return turned;
}

Camera swivelled(const Camera& camera, const dvec2& degrees)
{
    const Camera turned = tumbled(camera, degrees);
    return shifted(turned, camera.position - turned.position);
}

Camera shifted(Camera camera, const dvec3& offset)
{
    camera.position += offset;
    camera.target += offset;
    return camera;
}

Camera withViewOf(Camera camera, const Camera& view)
{
    camera.position = view.position;
    camera.target = view.target;
    camera.up = view.up;
    camera.orthographic = view.orthographic;
    if (camera.cutFaces.y == 0) // A section is for one view alone.
        std::tie(camera.cut, camera.cutFaces) = std::tie(view.cut, view.cutFaces);
    return camera;
}

Camera zoomed(Camera camera, const dvec3& point, double factor, double leastDistance)
{
    const dvec3 sight = camera.target - camera.position;
    if (camera.orthographic) {
        // The target moves instead of the eye, which would otherwise cut into the scene.
        const dvec3 offset = point - camera.position;
        camera.position += (1 - factor) * (offset - sight * dot(offset, sight) / dot(sight, sight));
        camera.target = camera.position + factor * sight;
        return camera;
    }
    const double reach = distance(camera.position, point);
    if (reach == 0)
        return camera;
    const double stretch = std::max(1.0, leastDistance / reach);
    const dvec3 pivot = mix(camera.position, point, stretch);
    camera = pivotedAtDepthOf(camera, pivot);
    camera.position = mix(pivot, camera.position, factor);
    camera.target = mix(pivot, camera.target, factor);
    return camera;
}

Camera seenFrom(Camera camera, const dvec3& outwards)
{
    camera.position = camera.target + distance(camera.position, camera.target) * outwards;
    camera.up = outwards.y == 0 ? dvec3(0, 1, 0) : dvec3(0, 0, -outwards.y);
    camera.orthographic = true;
    return camera;
}

} // namespace lampwright
