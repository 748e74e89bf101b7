#include "render/raster/traced_maps.h"

#include "render/trace/live/live_light.h"

#include <bit>

namespace lampwright {
namespace {

constexpr int mapBorder = 2;

/// Rounded to the nearest.
unsigned upperHalfOf(float value)
{
    return (std::bit_cast<unsigned>(value < 1e30F ? value : 0) + 0x8000U) & 0xFFFF0000U;
}

} // namespace

void TracedMaps::Map::upload(const LightMap& map, const dvec3& origin)
{
    const ViewGrid& points = *map.grid;
    const ivec2 size = points.size + 2 * mapBorder;
    const bool hasNewGrid = std::exchange(grid, map.grid) != map.grid;
    if (hasNewGrid)
        texels.assign(static_cast<size_t>(size.x) * size.y, glm::uvec4(0));
    const glm::mat3 toCamera(dmat3(points.projection.view()));
    const vec3 eye(points.projection.eye - origin);
    for (size_t i = 0; i < points.count(); i += points.size.x) {
        glm::uvec4* texel = &texels[(i / points.size.x + mapBorder) * size.x + mapBorder];
        for (size_t point = i; point < i + points.size.x; ++point, ++texel) {
            const Glimpse& seen = points.seen[point];
            if (!seen)
                continue;
            const vec3& value = map.values[point];
            texel->x = upperHalfOf(value.r) >> 16 | upperHalfOf(value.g);
            texel->y = upperHalfOf(value.b);
            if (!hasNewGrid)
                continue;
            const glm::ivec3 steps(round(511.0F * (toCamera * seen.normal)));
            texel->z = (steps.x & 1023) | (steps.y & 1023) << 10 | (steps.z & 1023) << 20;
            texel->w = std::bit_cast<unsigned>(dot(vec3(steps) / 511.0F, toCamera * (seen.position - eye)));
        }
    }
    texture.write(size, rgbaWords, texels.data());
    corner = points.corner;
    cell = static_cast<float>(points.cell);
    width = static_cast<float>(points.projection.size.x);
}

vec4 TracedMaps::Map::placingIn(const Surfaces& surfaces) const
{
    const float scale = width / static_cast<float>(surfaces.pictureSize().x) / cell;
    return {scale, 0.5F * scale - corner / cell + (mapBorder - 0.5F), std::max(1 / scale, 1.0F)};
}

void TracedMaps::update(const LiveLight& light)
{
    if (std::exchange(m_version, light.version()) == light.version())
        return;
    m_lux.upload(light.lux(), light.rays().origin());
    if (light.mirrors() && light.mirrors()->grid->count() > 0)
        m_mirrors.upload(*light.mirrors(), light.rays().origin());
    else
        m_mirrors = {};
    m_searchesWide = light.isStarted();
}

std::vector<Switch> TracedMaps::switches(bool isMoving) const
{
    return {{"hasTraced", !isEmpty()},
            {"hasMirrors", bool(m_mirrors.texture)},
            {"searchesWide", m_searchesWide && !isMoving}};
}

void TracedMaps::bindTo(Program& program, const Surfaces& surfaces) const
{
    program.set("tracedLux", m_lux.texture);
    program.set("tracedMirrors", m_mirrors.texture);
    program.set("luxPlacing", m_lux.placingIn(surfaces));
    program.set("mirrorPlacing", m_mirrors.placingIn(surfaces));
}

} // namespace lampwright
