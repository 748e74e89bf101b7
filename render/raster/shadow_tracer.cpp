#include "render/raster/shadow_tracer.h"

#include <bit>

namespace lampwright {
namespace {

constexpr int patternPixels = 16;
constexpr int hardEdgeSamples = 8;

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

/// `count` points for each pixel of the 4 × 4 pattern, sorted so that the pixels' nth rays run close together.
std::vector<vec2> patternPoints(int count)
{
    std::vector<vec2> points(static_cast<size_t>(patternPixels) * count);
    const float halfCell = 0.5F / static_cast<float>(std::bit_ceil(points.size()));
    for (size_t i = 0; i < points.size(); ++i)
        points[i] = sobolPoint(i) + halfCell;
    for (auto first = points.begin(); first != points.end(); first += count)
        std::ranges::sort(first, first + count, {}, [](const vec2& u) { return std::floor(4 * u.y) + u.x; });
    return points;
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
          m_tallies(workspace[0]),
          m_sampled(workspace[1]),
          m_extremes(blockIndex({0, receivers.blocks().y})),
          m_isPenumbra(m_extremes.size(), 0)
    {
        for (std::vector<vec4>& tallies : workspace)
            tallies.resize(m_extremes.size() * blockPixels);
        for (int i = 0; i < blockPixels; ++i)
            m_probePoints[i] = sobolPoint(i) + 0.5F / blockPixels;
    }

    void run(const std::stop_token& stop, const std::function<void(size_t, const vec3&)>& found)
    {
        m_receivers.forEachBlock(stop, [&](const ivec2& block) { probe(block); });
        m_receivers.forEachBlock(stop, [&](const ivec2& block) { sampleBlock(block); });
        if (m_isSoft) {
            m_receivers.forEachBlock(stop, [&](const ivec2& block) { average(block, {1, 0}, m_sampled, m_tallies); });
            m_receivers.forEachBlock(stop, [&](const ivec2& block) { average(block, {0, 1}, m_tallies, m_sampled); });
        }
        m_receivers.forEachBlock(stop, [&](const ivec2& block) {
            if (!isReached(block))
                return;
            for (int i = 0; i < blockPixels; ++i) {
                const size_t index = m_receivers.indexOf(pixelInBlock(block, i));
                found(index, ratioOf(m_sampled[index]));
            }
        });
    }

private:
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
        thread_local RayBatch batch;
        for (int i = 0; i < blockPixels; ++i) {
            const ivec2 pixel = pixelInBlock(block, i);
            if (const PixelReceiver& receiver = m_receivers.at(pixel); faces(receiver))
                addRay(batch, receiver, m_probePoints[i], m_tallies[m_receivers.indexOf(pixel)]);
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
        const auto differs = [&](const ivec2& side) {
            return m_tallies[m_receivers.indexOf(pixel + side)] != m_tallies[m_receivers.indexOf(pixel)];
        };
        return differs({-1, 0}) || differs({1, 0}) || differs({0, -1}) || differs({0, 1});
    }

    /// The steps across the receiver's surface to the next pixels; zero on an edge, where they could cross a wall.
    glm::mat2x3 footprintOf(const ivec2& pixel) const
    {
        if (m_receivers.isOnEdge(pixel))
            return glm::mat2x3(0);
        const auto step = [&](const ivec2& side) {
            return (m_receivers.at(pixel + side).departure - m_receivers.at(pixel - side).departure) / 2.0F;
        };
        return {step({1, 0}), step({0, 1})};
    }

    void sampleBlock(const ivec2& block)
    {
        if (!isReached(block))
            return;
        const Extremes extremes = extremesAround(block);
        struct Pending {
            const PixelReceiver* receiver;
            glm::mat2x3 footprint;
            const vec2* points;
            vec4* tally;
        };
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

        thread_local RayBatch batch;
        for (int n = 0; n < m_samples && count > 0; ++n) {
            // Starting all over the pixel smooths sharp shadows. The lift keeps the starts above a curved surface.
            const vec2 offset = fract(0.5F + static_cast<float>(n) * vec2(0.7548777F, 0.5698403F)) - 0.5F;
            for (const Pending& pixel : std::span(pending).first(count))
                addRay(batch, *pixel.receiver, pixel.points[n], *pixel.tally, pixel.footprint * offset,
                       0.05F * pixel.receiver->pixelSize);
            batch.trace(m_receivers.rays());
        }
    }

    /// Averages one period of the pattern along `step`, within one surface, leaving out steps too large to be noise.
    void average(const ivec2& block, const ivec2& step, const std::vector<vec4>& from, std::vector<vec4>& to) const
    {
        if (!isReached(block))
            return;
        const bool isPenumbra = m_isPenumbra[blockIndex(block)] != 0;
        const float noise = 1.1F / std::sqrt(static_cast<float>(m_samples));
        const auto joinsNext = step.x != 0 ? &PixelReceiver::joinsRight : &PixelReceiver::joinsBelow;
        for (int i = 0; i < blockPixels; ++i) {
            const ivec2 pixel = pixelInBlock(block, i);
            const vec4& own = from[m_receivers.indexOf(pixel)];
            if (!isPenumbra || !faces(m_receivers.at(pixel))) {
                to[m_receivers.indexOf(pixel)] = own;
                continue;
            }
            const vec3 ownRatio = ratioOf(own);
            vec4 sum = own.w > 0 ? vec4(ownRatio, 1) : vec4(0);
            for (const int way : {-1, 1}) {
                for (int steps = 1; steps <= 2; ++steps) {
                    const ivec2 other = pixel + way * steps * step;
                    if (other.x < 0 || other.y < 0 || !(m_receivers.at(way < 0 ? other : other - step).*joinsNext))
                        break;
                    const vec4& tally = from[m_receivers.indexOf(other)];
                    const vec3 ratio = ratioOf(tally);
                    if (tally.w > 0 && (own.w == 0 || std::abs(ratio.g - ownRatio.g) < noise))
                        sum += vec4(ratio, 1) * (steps == 1 ? 1.0F : 0.5F);
                }
            }
            to[m_receivers.indexOf(pixel)] = sum;
        }
    }

    const Receivers& m_receivers;
    const Emitter& m_emitter;
    Reach m_reach;
    vec3 m_position;
    bool m_isSoft;
    int m_samples;
    std::vector<vec2> m_points;
    std::array<vec2, blockPixels> m_probePoints{};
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
