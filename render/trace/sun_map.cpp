#include "render/trace/sun_map.h"

#include "render/rays/parallel.h"

namespace lampwright {
namespace {

/// The quarter of the unit square that `point` lies in; the point becomes its place in that quarter.
unsigned enterQuarter(vec2& point)
{
    const vec2 half = step(0.5F, point);
    point = 2.0F * point - half;
    return static_cast<unsigned>(half.x + 2 * half.y);
}

} // namespace

std::vector<SurfacePoint> surfacesAround(const RayScene& rays, std::span<const Receiver> receivers)
{
    constexpr unsigned pathCount = 16384;
    constexpr unsigned depth = 3;
    if (receivers.empty())
        return {};
    std::vector<SurfacePoint> surfaces(pathCount * depth, {.normal = vec3(0)});
    tbb::parallel_for(0U, pathCount, [&](unsigned path) {
        const Sampler sampler{0, path};
        const auto receiver =
            static_cast<size_t>(double{sampler.number(2 * depth)} * static_cast<double>(receivers.size()));
        SurfacePoint from = receivers[receiver].surfaceIn(rays);
        for (unsigned bounce = 0; bounce < depth; ++bounce) {
            const Segment ray{from.rebound, Vertex::meter(from).scatter(sampler.pair(2 * bounce))};
            const Hit hit = rays.intersect(ray, Sight::CameraOpaque);
            if (!hit)
                break;
            surfaces[path * depth + bounce] = from = rays.surfaceAt(hit, ray.direction);
        }
    });
    std::erase_if(surfaces, [](const SurfacePoint& surface) { return surface.normal == vec3(0); });
    return surfaces;
}

SunMap::SunMap(const RayScene& rays, const Source& sun, std::span<const SurfacePoint> surfaces) : m_axes(sun.axes)
{
    std::vector<vec2> sunlit;
    Box patch;
    for (const SurfacePoint& surface : surfaces) {
        if (dot(surface.faceNormal, m_axes[2]) < 0 && rays.transmittance({surface.rebound, -m_axes[2]}) != vec3(0)) {
            sunlit.emplace_back(surface.position * m_axes);
            patch.include(dvec3(sunlit.back(), 0));
        }
    }
    if (sunlit.size() < 2 || sunlit.size() > surfaces.size() / 4 || patch.radius() == 0)
        return;
    const double before =
        dot(rays.bounds().centre() - rays.origin(), sun.emitter.aim.direction) - 1.01 * rays.bounds().radius();
    m_side = 1.2F * largestOf(vec3(patch.size()));
    m_corner = vec3(vec2(patch.centre()) - m_side / 2, before);
    for (vec2& point : sunlit)
        point = (point - vec2(m_corner)) / m_side;
    addNode(sunlit, 0);
}

unsigned SunMap::addNode(const std::vector<vec2>& points, int depth)
{
    constexpr size_t leafPoints = 12;
    constexpr int deepest = 14;
    std::array<std::vector<vec2>, 4> quarters;
    for (vec2 point : points) {
        const unsigned quarter = enterQuarter(point);
        quarters[quarter].push_back(point);
    }
    const auto index = static_cast<unsigned>(m_nodes.size());
    m_nodes.emplace_back();
    Node node{};
    for (size_t i = 0; i < quarters.size(); ++i) {
        // An extra point each, since a quarter where none fell may still hold the edge of a patch.
        node.chance[i] = static_cast<float>(quarters[i].size() + 1) / static_cast<float>(points.size() + 4);
        node.child[i] = quarters[i].size() > leafPoints && depth < deepest ? addNode(quarters[i], depth + 1) : 0;
    }
    m_nodes[index] = node;
    return index;
}

Segment SunMap::shoot(float choice, const vec2& place) const
{
    vec2 corner(m_corner);
    float side = m_side;
    unsigned node = 0;
    do {
        const std::array<float, 4>& chance = m_nodes[node].chance;
        const unsigned y = decide(choice, chance[0] + chance[1]) ? 0 : 1;
        const unsigned x = decide(choice, chance[2 * y] / (chance[2 * y] + chance[2 * y + 1])) ? 0 : 1;
        side /= 2;
        corner += side * vec2(x, y);
        node = m_nodes[node].child[x + 2 * y];
    } while (node != 0);
    return {m_axes * vec3(corner + side * place, m_corner.z), m_axes[2]};
}

float SunMap::density(const vec3& position) const
{
    vec2 point = vec2(position * m_axes - m_corner) / m_side;
    if (point != clamp(point, 0.0F, 1.0F))
        return 0;
    float density = 1 / (m_side * m_side);
    unsigned node = 0;
    do {
        const unsigned quarter = enterQuarter(point);
        density *= 4 * m_nodes[node].chance[quarter];
        node = m_nodes[node].child[quarter];
    } while (node != 0);
    return density;
}

} // namespace lampwright
