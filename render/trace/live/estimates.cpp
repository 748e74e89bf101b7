#include "render/trace/live/estimates.h"

#include "render/rays/parallel.h"

namespace lampwright {
namespace {

/// Gives each value to the others in its row and its column, times the product of `passing` over the links between
/// them. That costs the same at any reach (Gastal and Oliveira 2011).
template <typename T, typename Passing>
void spreadAlong(std::vector<T>& values, const Links& links, const ivec2& size, int firstAxis, const Passing& passing)
{
    const auto width = static_cast<size_t>(size.x);
    std::vector<T> forward(values.size());
    for (const int axis : {firstAxis, 1 - firstAxis}) {
        const size_t step = axis == 0 ? 1 : width;
        // The last link of each row is 0, so rows need no loop of their own.
        std::copy_n(values.begin(), std::min(step, values.size()), forward.begin());
        for (size_t i = step; i < values.size(); ++i)
            forward[i] = values[i] + passing(links[i - step][axis]) * forward[i - step];
        for (size_t i = values.size() - std::min(step, values.size()); i-- > 0;) {
            const T behind = passing(links[i][axis]) * values[i + step];
            forward[i] += behind;
            values[i] += behind;
        }
        values.swap(forward);
    }
}

struct LocalMean {
    vec3 value{0};
    float variance = 0;
    float count = 0;
};

std::vector<LocalMean> meansAt(const Estimates& estimates, const ViewGrid& grid, float kept, int firstAxis)
{
    std::vector<vec4> sums(estimates.size());
    std::vector<float> variances(estimates.size());
    for (size_t i = 0; i < estimates.size(); ++i) {
        sums[i] = vec4(estimates[i].sum, estimates[i].count);
        variances[i] = estimates[i].variance;
    }
    if (kept > 0) {
        spreadAlong(sums, grid.links, grid.size, firstAxis, [kept](float link) { return kept * link; });
        spreadAlong(variances, grid.links, grid.size, firstAxis,
                    [kept](float link) { return kept * kept * link * link; });
    }
    std::vector<LocalMean> means(sums.size());
    for (size_t i = 0; i < sums.size(); ++i) {
        const float share = 1 / (sums[i].w + 1e-10F);
        means[i] = {vec3(sums[i]) * share, variances[i] * share * share, sums[i].w};
    }
    return means;
}

/// Over the points nearby in the picture, whatever they lie on.
std::vector<vec4> looseSums(const Estimates& estimates, const ViewGrid& grid)
{
    std::vector<vec4> sums(estimates.size());
    std::ranges::transform(estimates, sums.begin(), [](const Estimate& each) { return vec4(each.sum, each.count); });
    spreadAlong(sums, grid.links, grid.size, 0, [](float /*link*/) { return 0.45F; });
    return sums;
}

float greyOf(const vec3& value)
{
    return (value.r + value.g + value.b) * (1.0F / 3);
}

} // namespace

Field smoothed(const Estimates& estimates, const ViewGrid& grid, Detail detail)
{
    // From the widest. Each has about a fifth as many points in it as the one before.
    constexpr std::array kept{0.9F, 0.78F, 0.6F, 0.35F, 0.0F};
    // How many variances a detail must exceed: more where there are more places for chance to make one.
    constexpr std::array significance{0.0F, 4.0F, 6.0F, 8.5F, 11.0F};
    constexpr float enoughAlone = 8;
    const size_t first = detail == Detail::Broad ? 1 : 0;
    const size_t last = detail == Detail::Broad ? 3 : kept.size();
    std::array<std::vector<LocalMean>, kept.size()> means;
    std::vector<vec4> loose;
    tbb::parallel_for(first, last + 1, [&](size_t level) {
        if (level == last)
            loose = looseSums(estimates, grid);
        else
            means[level] = meansAt(estimates, grid, kept[level], static_cast<int>(level % 2));
    });
    Field result(estimates.size());
    tbb::parallel_for(tbb::blocked_range<size_t>(0, result.size(), 4096), [&](const tbb::blocked_range<size_t>& range) {
        for (size_t i = range.begin(); i < range.end(); ++i) {
            const LocalMean& widest = means[first][i];
            const float noise = widest.variance * widest.count / (greyOf(widest.value) * greyOf(widest.value) + 1e-30F);
            vec3 value = widest.value;
            for (size_t level = first + 1; level < last; ++level) {
                // A few points that have met none of the rare bright paths would claim to be certain of their darkness.
                const LocalMean& mean = means[level][i];
                const float likely = noise * greyOf(value) * greyOf(value) *
                                     (1 + 0.2F * static_cast<float>(level * level)) / (mean.count + 1e-10F);
                const float size = greyOf(abs(mean.value - value));
                if (const float doubt = significance[level] * std::max(mean.variance, likely);
                    mean.count > 1e-3F && doubt < size * size)
                    value = mix(mean.value, value, std::pow(doubt / (size * size), 2.0F));
            }
            // A point that is linked to few others has too few samples to go by.
            const float trust = std::min(widest.count / enoughAlone, 1.0F);
            result[i] = mix(vec3(loose[i]) / (loose[i].w + 1e-10F), value, trust * trust);
        }
    });
    return result;
}

Field mirrored(const Field& lux, const ViewGrid& grid, const Background& sky)
{
    constexpr float farMirrorAngle = 0.2F;
    std::vector<vec4> sums(lux.size());
    for (size_t i = 0; i < sums.size(); ++i) {
        const vec3 light = grid.skyward[i] == vec3(0) ? lux[i] : sky.luminanceRound(grid.skyward[i], farMirrorAngle);
        sums[i] = vec4(grid.tint[i] * light + grid.glow[i], 1);
    }
    spreadAlong(sums, grid.blur, grid.size, 0, std::identity());
    Field result(sums.size());
    std::ranges::transform(sums, result.begin(), [](const vec4& sum) { return vec3(sum) / sum.w; });
    if (sky.layers.empty())
        return result;

    // The sky is blurred by direction, since a lamp in it would bloom if it were spread over the picture.
    Field open = grid.skyTint;
    spreadAlong(open, grid.blur, grid.size, 0, std::identity());
    tbb::parallel_for(tbb::blocked_range<size_t>(0, sums.size(), 4096), [&](const tbb::blocked_range<size_t>& range) {
        for (size_t i = range.begin(); i < range.end(); ++i)
            if (grid.seen[i])
                result[i] += open[i] / sums[i].w * sky.luminanceRound(grid.lobes[i], grid.lobes[i].w);
    });
    return result;
}

} // namespace lampwright
