#include "render/raster/shadow_tracer.h"

#include <bit>
#include <numeric>

namespace lampwright {
namespace {

constexpr int patternPixels = 16;
constexpr int hardEdgeSamples = 8;
/// A pixel that cannot borrow its neighbours' rays takes this many times as many.
constexpr int sharpFactor = 2;

/// The first two dimensions of Sobol's sequence. Every aligned run of 2^n points is stratified.
vec2 sobolPoint(unsigned index)
{
    glm::uvec2 bits(0);
    for (glm::uvec2 column(1U << 31); index != 0; index >>= 1) {
        if (index & 1U)
            bits ^= column;
        column = {column.x >> 1, column.y ^ (column.y >> 1)};
    }
    return vec2(bits) * 0x1p-32F;
}

std::vector<vec2> stratifiedPoints(int count)
{
    std::vector<vec2> points(count);
    const float halfCell = 0.5F / static_cast<float>(std::bit_ceil(points.size()));
    for (size_t i = 0; i < points.size(); ++i)
        points[i] = sobolPoint(i) + halfCell;
    return points;
}

/// Places within a pixel. They are Halton's in bases 3 and 5, and so never fall in step with Sobol's.
std::vector<vec2> pixelOffsets(int count)
{
    std::vector<vec2> offsets(count, vec2(0));
    for (int i = 0; i < count; ++i) {
        for (int axis = 0; axis < 2; ++axis) {
            const int base = 3 + 2 * axis;
            for (int rest = i + 1, scale = base; rest > 0; rest /= base, scale *= base)
                offsets[i][axis] += static_cast<float>(rest % base) / static_cast<float>(scale);
        }
    }
    const vec2 mean = std::accumulate(offsets.begin(), offsets.end(), vec2(0)) / static_cast<float>(count);
    for (vec2& offset : offsets)
        offset = clamp(offset - mean, -0.5F, 0.5F);
    return offsets;
}

/// `count` points for each pixel of the 4 × 4 pattern, sorted so that the pixels' nth rays run close together.
std::vector<vec2> patternPoints(int count)
{
    std::vector<vec2> points = stratifiedPoints(patternPixels * count);
    for (auto first = points.begin(); first != points.end(); first += count)
        std::ranges::sort(first, first + count, {}, [](const vec2& u) { return std::floor(4 * u.y) + u.x; });
    return points;
}

/// A weighted sum of pixels' visibilities.
struct Average {
    vec4 sum{0};         ///< In w, of the weights.
    float squares = 0;   ///< Of the brightnesses.
    bool isWhole = true; ///< Whether it has every pixel of the pattern equally often.

    vec3 mean() const { return sum.w > 0 ? vec3(sum) / sum.w : vec3(0); }
    void add(const Average& other, float weight)
    {
        sum += weight * other.sum;
        squares += weight * other.squares;
        isWhole &= other.isWhole;
    }
};

float brightnessOf(const vec3& visibility)
{
    return (visibility.r + visibility.g + visibility.b) / 3;
}

/// From 0 where an average will do, to 1 where it blurs a shadow. `around` are the averages 2 pixels away on each side.
float sharpnessOf(const Average& average, const std::array<float, 4>& around)
{
    if (!average.isWhole || average.sum.w == 0)
        return average.isWhole ? 0 : 1;
    const float mean = brightnessOf(average.mean());
    const auto [least, most] = std::minmax({mean, around[0], around[1], around[2], around[3]});
    // The eye is stricter in the dark.
    const float scale = std::sqrt(most + 0.05F);
    const float bend = std::max(std::abs(around[0] + around[1] - 2 * mean), std::abs(around[2] + around[3] - 2 * mean));
    // Nothing bends in the middle of an edge. There the pixels differ, which noise explains only if the averages do
    // not.
    const float deviation = std::sqrt(std::max(average.squares / average.sum.w - mean * mean, 0.0F));
    return std::max(glm::smoothstep(0.12F, 0.22F, bend / scale),
                    glm::smoothstep(0.15F, 0.22F, deviation / scale) *
                        glm::smoothstep(0.1F, 0.16F, (most - least) / scale));
}

/// The least and the most light that a block's probes found.
struct Extremes {
    vec3 least{2};
    vec3 most{-1};

    void include(const Extremes& other)
    {
        least = min(least, other.least);
        most = max(most, other.most);
    }
    bool isEven() const { return least == most; }
};

/// Shadow rays that are traced together, each adding to one pixel's tally.
struct RayBatch {
    std::vector<Segment> segments;
    std::vector<std::pair<vec4*, float>> tallies;
    std::vector<vec3> results;

    void trace(const RayScene& rays)
    {
        results.resize(segments.size());
        rays.transmittance(segments, results);
        for (size_t i = 0; i < results.size(); ++i)
            *tallies[i].first += vec4(results[i] * tallies[i].second, 0);
        segments.clear();
        tallies.clear();
    }
};

/// The steps over a surface from a pixel's receiver to those on its left, right, top and bottom.
struct Footprint {
    std::array<vec3, 4> steps{};

    /// `offset` is in pixels. Each side has its own step, since one slope for both would cut under a hollow.
    vec3 shiftBy(const vec2& offset) const
    {
        return std::abs(offset.x) * steps[offset.x < 0 ? 0 : 1] + std::abs(offset.y) * steps[offset.y < 0 ? 2 : 3];
    }
};

class ShadowTracer {
public:
    ShadowTracer(const Receivers& receivers, const Emitter& emitter, int samples, VisibilityWorkspace& workspace)
        : m_receivers(receivers),
          m_emitter(emitter),
          m_reach(emitter, receivers.rays().origin()),
          m_position(emitter.position - receivers.rays().origin()),
          m_isSoft(emitter.isSoft()),
          m_samples(m_isSoft ? samples : hardEdgeSamples),
          m_points(patternPoints(m_samples)),
          m_sharpPoints(stratifiedPoints(sharpFactor * m_samples)),
          m_offsets(pixelOffsets(m_samples)),
          m_sharpOffsets(pixelOffsets(sharpFactor * m_samples)),
          m_tallies(workspace[0]),
          m_sampled(workspace[1]),
          m_extremes(blockIndex({0, receivers.blocks().y})),
          m_isPenumbra(m_extremes.size(), 0)
    {
        for (std::vector<vec4>& tallies : workspace)
            tallies.resize(m_extremes.size() * blockPixels);
    }

    void run(const std::stop_token& stop, const std::function<void(size_t, const vec3&)>& found)
    {
        m_receivers.forEachBlock(stop, [&](const ivec2& block) { probe(block); });
        m_receivers.forEachBlock(stop, [&](const ivec2& block) { sampleBlock(block); });
        m_receivers.forEachBlock(stop, [&](const ivec2& block) {
            if (!isReached(block))
                return;
            BlockValues values;
            for (int i = 0; i < blockPixels; ++i)
                values[i] = ratioOf(m_sampled[m_receivers.indexOf(pixelInBlock(block, i))]);
            if (m_isSoft && isNearPenumbra(block))
                smooth(block, values);
            for (int i = 0; i < blockPixels; ++i)
                found(m_receivers.indexOf(pixelInBlock(block, i)), values[i]);
        });
    }

private:
    using BlockValues = std::array<vec3, blockPixels>;

    /// A pixel that is to take rays.
    struct Pending {
        const PixelReceiver* receiver;
        Footprint footprint;
        const vec2* points;
        vec4* tally;
    };

    // A tally is the weighted sum of what arrived, and in w the sum of the weights.
    static vec3 ratioOf(const vec4& tally) { return tally.w > 0 ? vec3(tally) / tally.w : vec3(0); }

    size_t blockIndex(const ivec2& block) const { return block.y * m_receivers.blocks().x + block.x; }

    bool isReached(const ivec2& block) const
    {
        const Sphere& bounds = m_receivers.boundsOf(block);
        return bounds.radius >= 0 && m_reach.touches(bounds);
    }

    /// Towards the light's centre, at any length.
    vec3 towardsLight(const PixelReceiver& receiver) const
    {
        return m_emitter.isParallel() ? -m_emitter.axes[2] : m_position - receiver.departure;
    }

    /// Whether any of the light can stand above the receiver's horizon.
    bool faces(const PixelReceiver& receiver) const
    {
        if (!receiver.exists())
            return false;
        const float height = dot(receiver.normal, towardsLight(receiver));
        return height > 0 || receiver.isShade() ||
               (m_emitter.isExtended() && height > -m_emitter.extentAlong(receiver.normal));
    }

    /// `shift` moves the start over the receiver's surface, and `lift` off it.
    void addRay(RayBatch& batch, const PixelReceiver& receiver, const vec2& u, vec4& tally, const vec3& shift = vec3(0),
                float lift = 0) const
    {
        const bool isBacklit = receiver.isShade() && dot(receiver.normal, towardsLight(receiver)) < 0;
        const vec3 from =
            receiver.departure + shift + (isBacklit ? -receiver.toBack - lift : lift) * receiver.faceNormal;
        const ShadowTarget target = m_emitter.shadowTarget(m_position - from, u);
        const float cosine = dot(isBacklit ? -receiver.normal : receiver.normal, target.direction);
        // Each point of a face counts by the lux that it gives.
        const float weight = m_emitter.isExtended() ? target.weight * std::max(cosine, 0.0F) : 1;
        tally.w += weight;
        if (cosine > 0 && weight > 0) {
            batch.segments.push_back({from, target.direction, target.distance});
            batch.tallies.emplace_back(&tally, weight);
        }
    }

    void probe(const ivec2& block)
    {
        for (int row = 0; row < Receivers::blockSize; ++row) {
            const size_t first = m_receivers.indexOf(block * Receivers::blockSize + ivec2(0, row));
            std::fill_n(&m_tallies[first], Receivers::blockSize, vec4(0));
            std::fill_n(&m_sampled[first], Receivers::blockSize, vec4(0));
        }
        if (!isReached(block))
            return;
        // Each 2 × 2 blocks try all the points, so that the faint rim of a penumbra is found and does not end in steps.
        const int firstPoint = (block.x % 2 + block.y % 2 * 2) * blockPixels;
        thread_local RayBatch batch;
        for (int i = 0; i < blockPixels; ++i) {
            const ivec2 pixel = pixelInBlock(block, i);
            if (const PixelReceiver& receiver = m_receivers.at(pixel); faces(receiver))
                addRay(batch, receiver, m_probePoints[firstPoint + i], m_tallies[m_receivers.indexOf(pixel)]);
        }
        batch.trace(m_receivers.rays());
        for (int i = 0; i < blockPixels; ++i)
            if (const vec4& tally = m_tallies[m_receivers.indexOf(pixelInBlock(block, i))]; tally.w > 0)
                m_extremes[blockIndex(block)].include({ratioOf(tally), ratioOf(tally)});
    }

    Extremes extremesAround(const ivec2& block) const
    {
        Extremes extremes;
        const ivec2 last = min(block + 1, m_receivers.blocks() - 1);
        for (int y = std::max(block.y - 1, 0); y <= last.y; ++y)
            for (int x = std::max(block.x - 1, 0); x <= last.x; ++x)
                extremes.include(m_extremes[blockIndex({x, y})]);
        return extremes;
    }

    bool isOnHardEdge(const ivec2& pixel) const
    {
        if (m_receivers.isOnEdge(pixel))
            return false;
        return std::ranges::any_of(pixelSides, [&](const ivec2& side) {
            return m_tallies[m_receivers.indexOf(pixel + side)] != m_tallies[m_receivers.indexOf(pixel)];
        });
    }

    /// It has no steps to other surfaces, where they could cross a wall, and none that lead below the receiver's own.
    Footprint footprintOf(const ivec2& pixel) const
    {
        const PixelReceiver& receiver = m_receivers.at(pixel);
        Footprint footprint;
        if (m_receivers.isOnEdge(pixel))
            return footprint;
        for (size_t side = 0; side < pixelSides.size(); ++side) {
            const vec3 step = m_receivers.at(pixel + pixelSides[side]).departure - receiver.departure;
            footprint.steps[side] = step - std::min(dot(step, receiver.faceNormal), 0.0F) * receiver.faceNormal;
        }
        return footprint;
    }

    /// Traces a ray of each pixel for each offset. Starting all over the pixel smooths sharp shadows.
    void trace(std::span<const Pending> pending, const std::vector<vec2>& offsets) const
    {
        thread_local RayBatch batch;
        for (size_t n = 0; n < offsets.size() && !pending.empty(); ++n) {
            for (const Pending& pixel : pending)
                addRay(batch, *pixel.receiver, pixel.points[n], *pixel.tally, pixel.footprint.shiftBy(offsets[n]),
                       0.05F * pixel.receiver->pixelSize);
            if (batch.segments.size() >= blockPixels || n + 1 == offsets.size())
                batch.trace(m_receivers.rays());
        }
    }

    void sampleBlock(const ivec2& block)
    {
        if (!isReached(block))
            return;
        const Extremes extremes = extremesAround(block);
        std::array<Pending, blockPixels> pending{};
        size_t count = 0;
        for (int i = 0; i < blockPixels; ++i) {
            const ivec2 pixel = pixelInBlock(block, i);
            const size_t index = m_receivers.indexOf(pixel);
            const PixelReceiver& receiver = m_receivers.at(pixel);
            if (!faces(receiver))
                continue;
            if (extremes.isEven())
                m_sampled[index] = vec4(extremes.least, 1);
            else if (!m_isSoft && !isOnHardEdge(pixel))
                m_sampled[index] = m_tallies[index];
            else
                pending[count++] = {&receiver, footprintOf(pixel), &m_points[i % patternPixels * m_samples],
                                    &m_sampled[index]};
        }
        m_isPenumbra[blockIndex(block)] = count > 0;
        trace(std::span(pending).first(count), m_offsets);
    }

    /// Whether the block has a penumbra, and is not all one value as far as smooth() would look.
    bool isNearPenumbra(const ivec2& block) const
    {
        if (!m_isPenumbra[blockIndex(block)])
            return false;
        const ivec2 first = max(block * Receivers::blockSize - 2, 0);
        const ivec2 end = min((block + 1) * Receivers::blockSize + 2, m_receivers.size());
        Extremes extremes;
        for (int y = first.y; y < end.y; ++y) {
            for (int x = first.x; x < end.x; ++x) {
                const vec3 ratio = ratioOf(m_sampled[m_receivers.indexOf({x, y})]);
                extremes.include({ratio, ratio});
            }
        }
        return !extremes.isEven();
    }

    /// How many pixels of the same surface follow along `way`, up to `most`.
    int runFrom(ivec2 pixel, const ivec2& way, int most) const
    {
        int run = 0;
        for (; run < most && m_receivers.joinsNext(pixel, way); ++run)
            pixel += way;
        return run;
    }

    /// Over one period of the pattern along `step`, which is moved aside where the surface ends. Leaving out or
    /// favouring any pixel of it would make the pattern show.
    template <typename Source>
    Average averageAlong(const ivec2& pixel, const ivec2& step, const Source& source) const
    {
        const int before = runFrom(pixel, -step, 3);
        const int after = runFrom(pixel, step, 3);
        const bool isCentred = before >= 2 && after >= 2;
        const int first = -std::min(before, isCentred ? 2 : 3 - std::min(after, 2));
        const int last = isCentred ? 2 : std::min(after, first + 3);
        Average average{.isWhole = last - first >= 3};
        for (int i = first; i <= last; ++i)
            average.add(source(pixel + i * step), isCentred && std::abs(i) == 2 ? 0.5F : 1);
        return average;
    }

    /// Averages the pattern away. Where that would blur a sharp shadow, or leave some of the pattern, pixels take rays
    /// of their own instead, all at the same points of the light.
    void smooth(const ivec2& block, BlockValues& values) const
    {
        // Averages are wanted 2 pixels beyond the block, and each reaches up to 3 further.
        constexpr int margin = 5;
        constexpr int side = Receivers::blockSize + 2 * margin;
        const ivec2 corner = block * Receivers::blockSize - margin;
        using Grid = std::array<Average, size_t{side} * side>;
        const auto cell = [&](Grid& grid, const ivec2& pixel) -> Average& {
            return grid[(pixel.y - corner.y) * side + pixel.x - corner.x];
        };
        const auto fill = [&](Grid& grid, const ivec2& inset, const auto& averageAt) {
            const ivec2 first = max(corner + inset, 0);
            const ivec2 end = min(corner + side - inset, m_receivers.size());
            for (int y = first.y; y < end.y; ++y)
                for (int x = first.x; x < end.x; ++x)
                    cell(grid, {x, y}) = averageAt(ivec2(x, y));
        };
        thread_local Grid own, rows, squares;
        fill(own, {0, 0}, [&](const ivec2& pixel) {
            // Pixels count by the light that their rays stand for, which is not known where they took none.
            if (!m_isPenumbra[blockIndex(pixel / Receivers::blockSize)])
                return Average();
            const vec4& tally = m_sampled[m_receivers.indexOf(pixel)];
            return Average{tally, brightnessOf(ratioOf(tally)) * brightnessOf(tally)};
        });
        fill(rows, {3, 0}, [&](const ivec2& pixel) {
            return averageAlong(pixel, {1, 0}, [&](const ivec2& other) -> Average& { return cell(own, other); });
        });
        fill(squares, {3, 3}, [&](const ivec2& pixel) {
            return averageAlong(pixel, {0, 1}, [&](const ivec2& other) -> Average& { return cell(rows, other); });
        });

        std::array<Pending, blockPixels> pending{};
        std::array<vec4, blockPixels> tallies{};
        std::array<float, blockPixels> sharpness{};
        size_t count = 0;
        for (int i = 0; i < blockPixels; ++i) {
            const ivec2 pixel = pixelInBlock(block, i);
            if (!faces(m_receivers.at(pixel)))
                continue;
            std::array<float, pixelSides.size()> around{};
            bool isEven = cell(own, pixel).sum.w > 0 && values[i] == round(values[i]);
            for (size_t way = 0; way < around.size(); ++way) {
                const int run = runFrom(pixel, pixelSides[way], 2);
                around[way] = brightnessOf(cell(squares, pixel + run * pixelSides[way]).mean());
                isEven &= run == 0 || ratioOf(m_sampled[m_receivers.indexOf(pixel + pixelSides[way])]) == values[i];
            }
            sharpness[i] = sharpnessOf(cell(squares, pixel), around);
            if (sharpness[i] > 0 && !isEven)
                pending[count++] = {&m_receivers.at(pixel), footprintOf(pixel), m_sharpPoints.data(), &tallies[i]};
        }
        trace(std::span(pending).first(count), m_sharpOffsets);
        for (int i = 0; i < blockPixels; ++i)
            if (const ivec2 pixel = pixelInBlock(block, i); faces(m_receivers.at(pixel)))
                values[i] =
                    mix(cell(squares, pixel).mean(), tallies[i].w > 0 ? ratioOf(tallies[i]) : values[i], sharpness[i]);
    }

    const Receivers& m_receivers;
    const Emitter& m_emitter;
    Reach m_reach;
    vec3 m_position;
    bool m_isSoft;
    int m_samples;
    std::vector<vec2> m_points;
    std::vector<vec2> m_sharpPoints;
    std::vector<vec2> m_offsets;
    std::vector<vec2> m_sharpOffsets;
    std::vector<vec2> m_probePoints = stratifiedPoints(4 * blockPixels);
    std::vector<vec4>& m_tallies;
    std::vector<vec4>& m_sampled;
    std::vector<Extremes> m_extremes;
    std::vector<char> m_isPenumbra;
};

} // namespace

void traceVisibility(const Receivers& receivers, const Emitter& emitter, int samples, VisibilityWorkspace& workspace,
                     const std::stop_token& stop, const std::function<void(size_t, const vec3&)>& found)
{
    ShadowTracer(receivers, emitter, samples, workspace).run(stop, found);
}

} // namespace lampwright
