#include "ui/viewport/gizmos/handle.h"

#include "render/scene/rounding.h"

namespace lampwright {

dvec3 snappedOnPlane(const dvec3& point, const dvec3& normal, double step)
{
    const dvec3 onGrid = roundedToStep(point, step);
    return onGrid - dot(onGrid - point, normal) * normal;
}

double lengthStep(const ToolContext& context, const dvec3& point, const Pointer& pointer)
{
    const double least = context.pixelSizeAt(point) * (pointer.snaps ? 9 : 0.02);
    const double power = std::pow(10, std::ceil(std::log10(least)));
    return pointer.snaps && power / 2 >= least ? power / 2 : power;
}

std::optional<double> distanceAlong(const Projection& projection, const dvec3& point, const dvec3& axis,
                                    const dvec2& pixel)
{
    // The pointer is first dropped on to the axis as it shows, so that straying sideways moves nothing.
    const std::optional<dvec2> from = projection.pixelOf(point);
    const std::optional<dvec2> to = projection.pixelOf(point + projection.pixelSize(projection.depthOf(point)) * axis);
    if (!from || !to || distance(*from, *to) < 1e-3)
        return {};
    const dvec2 shown = normalize(*to - *from);
    const Ray ray = projection.rayThrough(*from + dot(pixel - *from, shown) * shown);
    const dvec3 normal = cross(ray.direction, axis);
    const double sineSquared = dot(normal, normal);
    if (sineSquared < 1e-4)
        return {};
    const double along = dot(cross(point - ray.origin, ray.direction), normal) / sineSquared;
    return projection.pixelOf(point + along * axis) ? std::optional(along) : std::nullopt;
}

} // namespace lampwright
