#include "render/trace/haze/haze_grid.h"

#include "render/rays/mounting.h"
#include "render/rays/parallel.h"
#include "render/trace/haze/beam.h"

namespace lampwright {

namespace glsl {
#define SHARED inline
#include "shaders/haze.glsl"
#undef SHARED
} // namespace glsl

/// The four nodes of each square of 2 × 2 share one even set of samples along their lines. A filter of 1, 2, 1 each way
/// gives every node the whole set, so what is left is no noise; and how far a node lies from its filtered value tells
/// where more samples are needed.
class HazeGrid::Tracing {
public:
    Tracing(const HazeGrid& grid, const Emitter& emitter, const std::stop_token& stop)
        : m_grid(grid),
          m_beam(grid.m_air, emitter, cellWidthAt(grid, emitter.position)),
          m_progress{stop},
          m_tiles((grid.m_size + side - 1) / side)
    {
    }

    void march(int steps)
    {
        forEachTile([&](int tile) { marchTile(tile, steps); });
    }

    void marchWhereRough(int steps)
    {
        std::vector<char> isRough(m_isLit.size());
        forEachTile([&](int tile) { isRough[tile] = m_isLit[tile] && isTileRough(tile) ? 1 : 0; });
        forEachTile([&](int tile) {
            if (isRough[tile])
                marchTile(tile, steps);
        });
    }

    /// `isSharp` gives back what the filter takes from edges, by adding what it would take a second time.
    HazeShare share(bool isSharp)
    {
        ivec2 low = m_grid.m_size;
        ivec2 high(0);
        for (int tile = 0; tile < m_tiles.x * m_tiles.y; ++tile) {
            if (m_isLit[tile]) {
                low = min(low, max(cornerOf(tile) - 1, 0));
                high = max(high, min(cornerOf(tile) + side + 1, m_grid.m_size));
            }
        }
        HazeShare result{low, max(high - low, 0)};
        result.values.resize(static_cast<size_t>(result.size.x) * result.size.y);
        const auto valueAt = [&](const ivec2& at) -> vec3& {
            return result.values[static_cast<size_t>(at.y) * result.size.x + at.x];
        };
        tbb::parallel_for(0, result.size.y, [&](int y) {
            for (int x = 0; x < result.size.x; ++x)
                valueAt({x, y}) = filteredAt(low + ivec2(x, y));
        });
        if (isSharp) {
            for (int y = 0; y < result.size.y; ++y)
                std::copy_n(&valueAt({0, y}), result.size.x, &m_raw[m_grid.indexOf(low + ivec2(0, y))]);
            tbb::parallel_for(0, result.size.y, [&](int y) {
                for (int x = 0; x < result.size.x; ++x)
                    valueAt({x, y}) = max(2.0F * valueAt({x, y}) - filteredAt(low + ivec2(x, y)), 0.0F);
            });
        }
        m_progress.report(1);
        return result;
    }

private:
    static constexpr int side = 8;

    /// Nearer to a light than this, one node could catch a blaze that its whole cell would then show.
    static float cellWidthAt(const HazeGrid& grid, const dvec3& point)
    {
        return static_cast<float>(grid.m_cell * grid.m_projection.pixelSize(grid.m_projection.depthOf(point)));
    }

    ivec2 cornerOf(int tile) const { return side * ivec2(tile % m_tiles.x, tile / m_tiles.x); }

    template <typename Visit>
    void forEachTile(const Visit& visit) const
    {
        tbb::parallel_for(0, m_tiles.x * m_tiles.y, [&](int tile) {
            m_progress.report(0);
            visit(tile);
        });
    }

    template <typename Visit>
    void forEachNode(int tile, const Visit& visit) const
    {
        const ivec2 low = cornerOf(tile);
        const ivec2 high = min(low + side, m_grid.m_size);
        for (int y = low.y; y < high.y; ++y)
            for (int x = low.x; x < high.x; ++x)
                visit(ivec2(x, y), static_cast<unsigned>(m_grid.indexOf({x, y})));
    }

    void marchTile(int tile, int steps)
    {
        struct Crossed {
            unsigned index;
            int turn;
            Beam::Crossing crossing;
        };
        std::array<Crossed, size_t{side} * side> crossed;
        size_t count = 0;
        forEachNode(tile, [&](const ivec2& node, unsigned index) {
            m_raw[index] = vec3(0);
            if (const auto crossing = m_beam.crossingOf(m_grid.m_lines[index]))
                crossed[count++] = {index, std::array{0, 2, 3, 1}[node.x % 2 + node.y % 2 * 2], *crossing};
        });
        m_isLit[tile] = count > 0 ? 1 : 0;
        BeamBatch batch;
        const float part = 1 / static_cast<float>(steps);
        for (int step = 0; step < steps && count > 0; ++step) {
            for (const auto& [index, turn, crossing] : std::span(crossed).first(count)) {
                // Early and late by turns, so that an even slope of the light sets no node apart.
                const auto number = static_cast<float>(4 * step + (step % 2 == 0 ? turn : 3 - turn));
                const vec2 onBody = fract(0.5F + number * vec2(0.7548777F, 0.5698403F));
                const float along = (number + 0.5F) * part / 4;
                batch.add(index, m_beam, m_beam.sample(m_grid.m_lines[index], crossing, along, onBody), vec3(part));
            }
            batch.finish(*m_grid.m_air.rays, [&](unsigned index, const vec3& value) { m_raw[index] += value; });
        }
    }

    vec3 filteredAt(const ivec2& node) const
    {
        const ivec2 last = m_grid.m_size - 1;
        const float depth = m_grid.m_depths[m_grid.indexOf(node)];
        vec3 sum(0);
        float total = 0;
        for (int y = -1; y <= 1; ++y) {
            for (int x = -1; x <= 1; ++x) {
                // Mirrored at the picture's edges, which keeps the set whole.
                const size_t index = m_grid.indexOf(max(last - abs(last - abs(node + ivec2(x, y))), 0));
                const float weight =
                    static_cast<float>((2 - x * x) * (2 - y * y)) * glsl::hazeLikeness(depth, m_grid.m_depths[index]);
                sum += weight * m_raw[index];
                total += weight;
            }
        }
        return sum / total;
    }

    bool isTileRough(int tile) const
    {
        float light = 0;
        float error = 0;
        forEachNode(tile, [&](const ivec2& node, unsigned index) {
            light += largestOf(m_raw[index]);
            error += largestOf(abs(m_raw[index] - filteredAt(node)));
        });
        return error > 0.015F * light;
    }

    const HazeGrid& m_grid;
    Beam m_beam;
    Progress m_progress;
    ivec2 m_tiles;
    std::vector<vec3> m_raw = std::vector<vec3>(m_grid.count());
    std::vector<char> m_isLit = std::vector<char>(static_cast<size_t>(m_tiles.x) * m_tiles.y);
};

HazeGrid::HazeGrid(const HazyAir& air, const Projection& projection, int cell)
    : m_air(air),
      m_projection(projection),
      m_cell(cell),
      m_size((ivec2(projection.size) + cell - 1) / cell),
      m_lines(static_cast<size_t>(m_size.x) * m_size.y),
      m_depths(m_lines.size())
{
    tbb::parallel_for(0, m_size.y, [&](int y) {
        for (int x = 0; x < m_size.x; ++x) {
            std::optional<dvec3> solid;
            m_lines[indexOf({x, y})] =
                air.sightlineOf(projection.sightThrough((dvec2(x, y) + 0.5) * static_cast<double>(cell)), &solid);
            m_depths[indexOf({x, y})] = solid ? static_cast<float>(projection.depthOf(*solid)) : 0;
        }
    });
}

HazeShare HazeGrid::trace(const Emitter& emitter, bool isSketch, const std::stop_token& stop) const
{
    const Emitter shining = mounted(emitter, *m_air.rays);
    Tracing tracing(*this, shining, stop);
    tracing.march(isSketch ? 4 : 12);
    if (!isSketch)
        tracing.marchWhereRough(48);
    return tracing.share(!isSketch);
}

vec3 HazeGrid::blend(std::span<const vec3> values, const vec2& pixel, float surfaceDepth) const
{
    const vec2 at = max(pixel / static_cast<float>(m_cell) - 0.5F, 0.0F);
    const ivec2 first(at);
    const vec2 part = at - vec2(first);
    vec3 sum(0);
    float total = 0;
    for (int corner = 0; corner < 4; ++corner) {
        const ivec2 step(corner % 2, corner / 2);
        const size_t index = indexOf(min(first + step, m_size - 1));
        const float weight = glsl::hazeWeight(part, vec2(step), surfaceDepth, m_depths[index]);
        sum += weight * values[index];
        total += weight;
    }
    return sum / total;
}

} // namespace lampwright
