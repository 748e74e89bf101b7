#include "render/raster/tiles.h"

#include <bit>

namespace lampwright {

Tiles::Tiles(const Projection& projection, const ivec2& count, int layerRows, std::span<const TileMeasure> strips)
    : m_count(count)
{
    for (int index = 0; index < count.x * count.y; ++index) {
        const std::span own = strips.subspan(static_cast<size_t>(index) * tileStrips, tileStrips);
        TileMeasure tile = own.front();
        for (const TileMeasure& strip : own)
            tile = {std::min(tile.nearest, strip.nearest), std::max(tile.furthest, strip.furthest),
                    std::min(tile.distantLimit, strip.distantLimit), tile.slices | strip.slices};
        if (tile.furthest > 0)
            addSpheres(projection, {index % count.x, index / count.x % layerRows}, tile);
        m_firstSphere.push_back(m_spheres.size());
        m_distantLimits.push_back(tile.distantLimit);
    }
}

// A tile that spans a step in depth is long, thin and mostly empty, so each slice that it fills gets a sphere.
void Tiles::addSpheres(const Projection& projection, const ivec2& tile, const TileMeasure& measure)
{
    const Ray ray = projection.rayThrough((dvec2(tile) + 0.5) * double{tileSize});
    const double slant = 1 / dot(ray.direction, projection.aim.direction);
    const vec2 aside(dot(ray.direction, projection.aim.across), dot(ray.direction, projection.aim.up));
    const auto sliceOf = [](float depth) { return std::bit_cast<std::uint32_t>(depth) >> sliceShift; };
    const auto startOf = [](std::uint32_t slice) { return std::bit_cast<float>(slice << sliceShift); };
    for (std::uint32_t slice = sliceOf(measure.nearest); slice <= sliceOf(measure.furthest); ++slice) {
        if ((measure.slices >> (slice % 32) & 1U) == 0)
            continue;
        const double from = std::max(startOf(slice), measure.nearest);
        const double to = std::min(startOf(slice + 1), measure.furthest);
        // Some pixels more than half the diagonal, for the smoothing of a cone's edge.
        const double halfWidth = (0.71 * tileSize + 2) * projection.pixelSize(to);
        const double halfDepth = (to - from) / 2;
        const double radius = std::hypot(halfDepth, halfWidth + halfDepth * slant * length(aside));
        m_spheres.push_back({ray.at((from + halfDepth) * slant) - projection.eye, static_cast<float>(radius)});
    }
}

std::vector<vec2> Tiles::where(const std::function<bool(const Tile&)>& isWanted) const
{
    const auto isDrawn = [&](int x, int y) {
        const size_t tile = static_cast<size_t>(y) * m_count.x + x;
        const std::span spheres(m_spheres.data() + m_firstSphere[tile], m_spheres.data() + m_firstSphere[tile + 1]);
        return !spheres.empty() && isWanted({spheres, m_distantLimits[tile]});
    };

    // Runs of tiles, joined with the same run of the row above: pixels on a triangle's edge are shaded twice.
    std::vector<glm::ivec4> rectangles;
    for (int y = 0; y < m_count.y; ++y) {
        for (int x = 0; x < m_count.x; ++x) {
            const int first = x;
            while (x < m_count.x && isDrawn(x, y))
                ++x;
            if (x == first)
                continue;
            const auto above = std::ranges::find_if(
                rectangles, [&](const glm::ivec4& other) { return other.x == first && other.z == x && other.w == y; });
            if (above != rectangles.end())
                ++above->w;
            else
                rectangles.emplace_back(first, y, x, y + 1);
        }
    }
    std::vector<vec2> corners;
    for (const glm::ivec4& rectangle : rectangles) {
        const vec4 r = 2.0F * vec4(rectangle) / vec4(m_count, m_count) - 1.0F;
        corners.insert(corners.end(), {{r.x, r.y}, {r.z, r.y}, {r.z, r.w}, {r.x, r.y}, {r.z, r.w}, {r.x, r.w}});
    }
    return corners;
}

} // namespace lampwright
