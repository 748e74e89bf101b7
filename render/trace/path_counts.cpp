#include "render/trace/path_counts.h"

#include "render/rays/parallel.h"
#include "render/scene/color.h"
#include "render/trace/mirrors.h"
#include "render/trace/refraction.h"

#include <bit>
#include <numeric>

namespace lampwright {
namespace {

// For each sample. Rounding down to powers of two leaves about seven on average.
constexpr double usualFinePaths = 10;
constexpr double fewestFinePaths = 2;
constexpr double mostFinePaths = 32;

bool mayBeFine(const Part& part)
{
    const Material& material = *part.material;
    return material.specular + material.metallic > 0 &&
           (material.isGlass() || material.roughness * material.roughness < polishedAlpha);
}

bool isFine(const RayScene& rays, const Mirrors& mirrors, const Segment& ray, const Hit& hit)
{
    if (!hit || !mayBeFine(rays.parts()[hit.part]))
        return false;
    if (mirrors.indexOf(hit) < 0)
        return true;
    const std::optional<Onward> bent = bendsSight(rays, hit) ? mainStretchOf(rays, ray) : std::nullopt;
    return bent && bent->gaze.isBent(bent->ray.direction);
}

/// The mean of the trial's paths through a pixel, and of their squares.
dvec2 momentsAt(const Film& trial, size_t index)
{
    const Film::Pixel& pixel = trial.pixels[index];
    double mean = luminance(pixel.background) / static_cast<float>(trial.samples);
    double variance = 0;
    for (int layer = 0; layer < Film::LayerCount; ++layer) {
        const double part = luminance(pixel.light[layer]) / static_cast<float>(trial.samples);
        mean += part;
        variance += pixel.squares[layer] / static_cast<float>(trial.samples) - part * part;
    }
    return {mean, variance + mean * mean};
}

/// The standard deviation of a path over its mean. It is taken over the pixel and those round it, since a few paths
/// miss most glints.
double noiseAround(const Film& trial, const PathCounts& tried, const ivec2& at)
{
    constexpr int reach = 2;
    dvec2 sums(0);
    int count = 0;
    for (int y = std::max(at.y - reach, 0); y < std::min(at.y + reach + 1, trial.size.y); ++y) {
        for (int x = std::max(at.x - reach, 0); x < std::min(at.x + reach + 1, trial.size.x); ++x) {
            if (const size_t index = static_cast<size_t>(y) * trial.size.x + x; tried[index] > 0) {
                sums += momentsAt(trial, index);
                ++count;
            }
        }
    }
    const double noise = std::sqrt(count * sums.y / (sums.x * sums.x) - 1);
    return std::isfinite(noise) ? noise : 0;
}

} // namespace

PathCounts trialPathsFor(const RayScene& rays, const Mirrors& mirrors, const Projection& projection,
                         const Progress& progress)
{
    if (std::ranges::none_of(rays.parts(), mayBeFine))
        return {};
    // By the pixels' corners, since an outline needs the paths most.
    const ivec2 size(projection.size);
    std::vector<std::vector<bool>> corners(size.y + 1);
    tbb::parallel_for(0, size.y + 1, [&](int y) {
        progress.report(0);
        std::vector<Segment> row;
        for (int x = 0; x <= size.x; ++x)
            row.push_back(rays.segmentOf(projection.sightThrough(dvec2(x, y))));
        std::vector<Hit> hits(row.size());
        rays.intersect(row, Sight::Camera, hits);
        for (size_t x = 0; x < row.size(); ++x)
            corners[y].push_back(isFine(rays, mirrors, row[x], hits[x]));
    });
    PathCounts paths;
    for (int y = 0; y < size.y; ++y)
        for (int x = 0; x < size.x; ++x)
            paths.push_back(corners[y][x] || corners[y][x + 1] || corners[y + 1][x] || corners[y + 1][x + 1] ? 1 : 0);
    return std::ranges::find(paths, 1) != paths.end() ? paths : PathCounts();
}

PathCounts pathsAfterTrial(const Film& trial, const PathCounts& tried)
{
    std::vector<float> noises(tried.size());
    tbb::parallel_for(0, trial.size.y, [&](int y) {
        for (int x = 0; x < trial.size.x; ++x)
            if (const size_t index = static_cast<size_t>(y) * trial.size.x + x; tried[index] > 0)
                noises[index] = static_cast<float>(noiseAround(trial, tried, {x, y}));
    });
    const double meanNoise =
        std::accumulate(noises.begin(), noises.end(), 1e-9) / static_cast<double>(std::ranges::count(tried, 1));

    // The error is least for the time when paths go by the noise (Neyman). Only powers of two are evenly spread.
    PathCounts paths(tried.size(), 1);
    for (size_t i = 0; i < paths.size(); ++i)
        if (tried[i] > 0)
            paths[i] = std::bit_floor(static_cast<std::uint8_t>(
                std::clamp(usualFinePaths * noises[i] / meanNoise, fewestFinePaths, mostFinePaths)));
    return paths;
}

} // namespace lampwright
