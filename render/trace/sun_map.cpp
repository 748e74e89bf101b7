#include "render/trace/sun_map.h"

#include "render/trace/sampler.h"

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

SunMap::SunMap(const RayScene& rays, const Emitter& sun, std::span<const Stride> strides) : m_axes(sun.axes)
{
    constexpr size_t mostPoints = 4000;
    std::vector<vec2> sunlit;
    Box patch;
    double depths = 0;
    size_t tried = 0;
    for (; tried < strides.size() && sunlit.size() < mostPoints; ++tried) {
        const SurfacePoint& end = strides[tried].end;
        if (strides[tried].hasEnd() && dot(end.faceNormal, m_axes[2]) < 0 &&
            rays.transmittance({end.rebound, -m_axes[2]}) != vec3(0)) {
            sunlit.emplace_back(end.position * m_axes);
            patch.include(dvec3(sunlit.back(), 0));
            depths += dot(end.position, m_axes[2]);
        }
    }
    const vec3 centre = vec3(rays.bounds().centre() - rays.origin()) * m_axes;
    const float radius = 1.01F * static_cast<float>(rays.bounds().radius()) + 1e-6F;
    m_depth = sunlit.empty() ? centre.z : static_cast<float>(depths / static_cast<double>(sunlit.size()));
    m_before = centre.z - radius;
    const float reach = radius * (1 + 2 * sun.angularRadius(vec3(0)));
    m_whole = {vec2(centre) - reach, 2 * reach};
    if (sunlit.size() < 2 || patch.radius() == 0)
        return;
    m_isSparse = sunlit.size() <= tried / 4;
    m_mapped.side = 1.2F * largestOf(vec3(patch.size()));
    m_mapped.corner = vec2(patch.centre()) - m_mapped.side / 2;
    for (vec2& point : sunlit)
        point = (point - m_mapped.corner) / m_mapped.side;
    addNode(sunlit, 0);

    // The edge of a patch may reach into a large cell where no point fell, so each is also strewn about.
    const size_t count = sunlit.size();
    for (unsigned i = 0; i < count; ++i) {
        const float spacing = 1 / (m_mapped.side * std::sqrt(static_cast<float>(count) *
                                                             densityAt(m_mapped.corner + m_mapped.side * sunlit[i])));
        for (const float steps : {2.0F, 5.0F, 16.0F}) {
            const vec2 point =
                sunlit[i] + steps * spacing * discPoint(Sampler{0, static_cast<unsigned>(sunlit.size())}.pair(0));
            if (point == clamp(point, 0.0F, 1.0F))
                sunlit.push_back(point);
        }
    }
    m_nodes.clear();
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

Shot SunMap::shoot(float choice, const vec2& place, const vec3& direction) const
{
    Square cell = m_whole;
    if (!decide(choice, evenPart())) {
        cell = m_mapped;
        unsigned node = 0;
        do {
            const std::array<float, 4>& chance = m_nodes[node].chance;
            const unsigned y = decide(choice, chance[0] + chance[1]) ? 0 : 1;
            const unsigned x = decide(choice, chance[2 * y] / (chance[2 * y] + chance[2 * y + 1])) ? 0 : 1;
            cell.side /= 2;
            cell.corner += cell.side * vec2(x, y);
            node = m_nodes[node].child[x + 2 * y];
        } while (node != 0);
    }
    const vec3 crossing = m_axes * vec3(cell.corner + cell.side * place, m_depth);
    return {{crossing - direction * ((m_depth - m_before) / dot(direction, m_axes[2])), direction},
            vec3(1 / densityAt(cell.corner + cell.side * place))};
}

float SunMap::densityAt(vec2 point) const
{
    const float even = evenPart() / (m_whole.side * m_whole.side);
    point = (point - m_mapped.corner) / m_mapped.side;
    if (m_nodes.empty() || point != clamp(point, 0.0F, 1.0F))
        return even;
    float density = (1 - evenPart()) / (m_mapped.side * m_mapped.side);
    unsigned node = 0;
    do {
        const unsigned quarter = enterQuarter(point);
        density *= 4 * m_nodes[node].chance[quarter];
        node = m_nodes[node].child[quarter];
    } while (node != 0);
    return even + density;
}

} // namespace lampwright
