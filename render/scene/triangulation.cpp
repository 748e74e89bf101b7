#include "render/scene/triangulation.h"

#include <numeric>

namespace lampwright {
namespace {

/// Positive where the way from `a` through `b` to `c` turns left.
double turnAt(const dvec2& a, const dvec2& b, const dvec2& c)
{
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/// Seen along the axis nearest to the face's normal, from the side on which it runs counter-clockwise.
void flatten(std::span<const dvec3> corners, std::vector<dvec2>& flat)
{
    dvec3 normal(0);
    for (size_t i = 2; i < corners.size(); ++i)
        normal += cross(corners[i - 1] - corners[0], corners[i] - corners[0]);
    const dvec3 size = abs(normal);
    const int axis = size.x > size.y && size.x > size.z ? 0 : size.y > size.z ? 1 : 2;
    flat.clear();
    for (const dvec3& corner : corners) {
        const dvec3 offset = corner - corners[0];
        flat.emplace_back(offset[(axis + 1) % 3], std::copysign(1.0, normal[axis]) * offset[(axis + 2) % 3]);
    }
}

void clipEars(const std::vector<dvec2>& flat, std::vector<glm::uvec3>& triangles)
{
    std::vector<unsigned> ring(flat.size());
    std::iota(ring.begin(), ring.end(), 0U);
    const auto around = [&](size_t i) {
        return glm::uvec3(ring[(i + ring.size() - 1) % ring.size()], ring[i], ring[(i + 1) % ring.size()]);
    };
    const auto isEar = [&](const glm::uvec3& ear) {
        const dvec2 a = flat[ear.x];
        const dvec2 b = flat[ear.y];
        const dvec2 c = flat[ear.z];
        return turnAt(a, b, c) > 0 && std::ranges::none_of(ring, [&](unsigned other) {
                   const dvec2 p = flat[other];
                   return turnAt(a, b, p) >= 0 && turnAt(b, c, p) >= 0 && turnAt(c, a, p) >= 0 && p != a && p != b &&
                          p != c;
               });
    };
    for (size_t at = 1, misses = 0; ring.size() > 2; at %= ring.size()) {
        const glm::uvec3 ear = around(at);
        const double turn = turnAt(flat[ear.x], flat[ear.y], flat[ear.z]);
        // Without an ear, corners of no area go first. A face that crosses itself may have neither.
        if (isEar(ear) || (misses >= ring.size() && turn == 0) || misses >= 2 * ring.size()) {
            triangles.push_back(ear);
            ring.erase(ring.begin() + static_cast<std::ptrdiff_t>(at));
            misses = 0;
        } else {
            ++misses;
            ++at;
        }
    }
}

} // namespace

void triangulateFace(std::span<const dvec3> corners, std::vector<glm::uvec3>& triangles)
{
    triangles.clear();
    const size_t count = corners.size();
    thread_local std::vector<dvec2> flat;
    bool isConvex = true;
    if (count > 3) {
        flatten(corners, flat);
        for (size_t i = 0; i < count && isConvex; ++i)
            isConvex = turnAt(flat[i], flat[(i + 1) % count], flat[(i + 2) % count]) > 0;
    }
    if (!isConvex)
        clipEars(flat, triangles);
    for (size_t i = 2; isConvex && i < count; ++i)
        triangles.emplace_back(0, i - 1, i);
}

} // namespace lampwright
