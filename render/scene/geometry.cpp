#include "render/scene/geometry.h"

namespace lampwright {

void Box::include(const dvec3& point)
{
    min = glm::min(min, point);
    max = glm::max(max, point);
}

void Box::include(const Box& other)
{
    min = glm::min(min, other.min);
    max = glm::max(max, other.max);
}

std::array<dvec3, 8> Box::corners() const
{
    std::array<dvec3, 8> points{};
    for (unsigned i = 0; i < points.size(); ++i)
        points[i] = {i & 1U ? max.x : min.x, i & 2U ? max.y : min.y, i & 4U ? max.z : min.z};
    return points;
}

Box Box::transformed(const dmat4& transform) const
{
    Box box;
    if (!isEmpty())
        for (const dvec3& corner : corners())
            box.include(dvec3(transform * dvec4(corner, 1)));
    return box;
}

Aim aimOf(const dvec3& direction, const std::optional<dvec3>& across)
{

    // Dividing first keeps very short and very long vectors from under- or overflowing.
    const dvec3 forward = normalize(direction / largestOf(abs(direction)));
    const auto isUsable = [&](const dvec3& axis) { return length(cross(axis, forward)) > 1e-9 * length(axis); };
    dvec3 hint = across.value_or(dvec3(1, 0, 0));
    if (!isUsable(hint))
        hint = isUsable({1, 0, 0}) ? dvec3(1, 0, 0) : dvec3(0, 0, 1);
    const dvec3 up = normalize(cross(hint, forward));
    return {forward, cross(forward, up), up};
}

} // namespace lampwright
