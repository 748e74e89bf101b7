#include "render/raster/receivers.h"

#include "render/rays/parallel.h"

namespace lampwright {

bool PixelReceiver::joins(const PixelReceiver& other) const
{
    if (!exists() || !other.exists())
        return exists() == other.exists();
    return part == other.part && dot(normal, other.normal) > 0.85F &&
           std::abs(dot(other.departure - departure, normal + other.normal)) < 2 * pixelSize;
}

Receivers::Receivers(const Surfaces& surfaces, std::shared_ptr<const RayScene> rays, const std::stop_token& stop)
    : m_rays(std::move(rays)),
      m_projection(surfaces.projection()),
      m_size(surfaces.size()),
      m_layerStride(surfaces.layerStride()),
      m_receivers(static_cast<size_t>(m_size.x) * m_size.y),
      m_bounds(m_receivers.size() / blockPixels)
{
    const std::vector<SurfaceSample> samples = surfaces.read();
    forEachBlock(stop, [&](const ivec2& block) { fillBlock(block, samples); });
    forEachBlock(stop, [&](const ivec2& block) { joinBlock(block); });
}

void Receivers::forEachBlock(const std::stop_token& stop, const std::function<void(const ivec2&)>& work) const
{
    tbb::parallel_for(0, blocks().y, [&](int y) {
        for (int x = 0; x < blocks().x && !stop.stop_requested(); ++x)
            work({x, y});
    });
    if (stop.stop_requested())
        throw Cancelled();
}

Segment Receivers::sightLine(const vec2& point) const
{
    const Ray ray = m_projection.rayThrough({point.x, point.y - (point.y >= float(m_layerStride) ? m_layerStride : 0)});
    return {.origin = ray.origin - m_rays->origin(),
            .direction = ray.direction,
            .start = static_cast<float>(m_projection.hiddenLength(ray))};
}

void Receivers::look(std::span<const vec2> points, std::span<PixelReceiver> found) const
{
    thread_local std::vector<Segment> lines;
    thread_local std::vector<Hit> hits;
    lines.clear();
    for (const vec2& point : points)
        lines.push_back(sightLine(point));
    hits.resize(lines.size());
    const bool isGlass = points.front().y >= float(m_layerStride);
    m_rays->intersect(lines, isGlass ? Sight::Camera : Sight::CameraOpaque, hits);
    for (size_t i = 0; i < hits.size(); ++i) {
        const Hit& hit = hits[i];
        found[i] = {};
        if (!hit || (isGlass && !m_rays->parts()[hit.part].material->isTranslucent()))
            continue;
        const SurfacePoint surface = m_rays->surfaceAt(hit, lines[i].direction);
        const float depth = hit.distance * dot(lines[i].direction, vec3(m_projection.aim.direction));
        found[i] = {surface.departure, surface.normal, surface.faceNormal,
                    static_cast<float>(m_projection.pixelSize(depth)), hit.part};
        if (m_rays->parts()[hit.part].material->diffuseTransmission > 0)
            found[i].toBack = dot(surface.departure - surface.behind(), surface.faceNormal);
    }
}

void Receivers::fillBlock(const ivec2& block, const std::vector<SurfaceSample>& samples)
{
    std::array<vec2, blockPixels> points{};
    bool isEmpty = true;
    for (int i = 0; i < blockPixels; ++i) {
        points[i] = vec2(pixelInBlock(block, i)) + 0.5F;
        isEmpty &= samples[indexOf(pixelInBlock(block, i))].depth == 0;
    }
    Sphere& bounds = m_bounds[block.y * blocks().x + block.x];
    bounds.radius = -1;
    if (isEmpty)
        return;
    std::array<PixelReceiver, blockPixels> found;
    look(points, found);

    const vec3 eye(m_projection.eye - m_rays->origin());
    const vec3 forward(m_projection.aim.direction);
    vec3 low(std::numeric_limits<float>::max());
    vec3 high = -low;
    for (int i = 0; i < blockPixels; ++i) {
        const size_t index = indexOf(pixelInBlock(block, i));
        const SurfaceSample& drawn = samples[index];
        if (drawn.depth == 0)
            continue;
        PixelReceiver& receiver = m_receivers[index] = found[i];
        const auto pixelSize = static_cast<float>(m_projection.pixelSize(drawn.depth));
        const bool agrees =
            receiver.exists() && dot(receiver.faceNormal, drawn.faceNormal) > 0.7F &&
            std::abs(dot(receiver.departure - eye, forward) - drawn.depth) < 0.01F * drawn.depth + pixelSize;
        if (!agrees) {
            // On an edge the ray and the rasteriser can pick different triangles. What was drawn decides.
            const Segment line = sightLine(points[i]);
            const vec3 normal = normalize(drawn.faceNormal);
            const float distance = drawn.depth / dot(line.direction, forward) - 0.2F * pixelSize;
            receiver = {line.origin + distance * line.direction + 0.2F * pixelSize * normal,
                        normal,
                        normal,
                        pixelSize,
                        receiver.part,
                        receiver.isShade() ? pixelSize : 0};
        }
        low = min(low, receiver.departure - 3 * pixelSize);
        high = max(high, receiver.departure + 3 * pixelSize);
    }
    bounds = {(low + high) / 2.0F, distance(low, high) / 2};
}

void Receivers::joinBlock(const ivec2& block)
{
    const ivec2 last = ivec2(m_projection.size) - 1;
    for (int i = 0; i < blockPixels; ++i) {
        const ivec2 pixel = pixelInBlock(block, i);
        PixelReceiver& receiver = m_receivers[indexOf(pixel)];
        receiver.joinsRight = pixel.x < last.x && receiver.joins(at(pixel + ivec2(1, 0)));
        receiver.joinsBelow = pixel.y % m_layerStride < last.y && receiver.joins(at(pixel + ivec2(0, 1)));
    }
}

bool Receivers::isOnEdge(const ivec2& pixel) const
{
    return !std::ranges::all_of(pixelSides, [&](const ivec2& side) { return joinsNext(pixel, side); });
}

} // namespace lampwright
