#include "render/trace/path_counts.h"

#include "render/rays/parallel.h"
#include "render/scene/color.h"
#include "render/trace/mirrors.h"
#include "render/trace/refraction.h"

#include <bit>

namespace lampwright {
namespace {

// In the trial, and at the least afterwards.
constexpr std::uint8_t flatPaths = 1;
constexpr std::uint8_t curvedPaths = 2;

constexpr double mostFinePaths = 32;

bool mayBeFine(const Part& part)
{
    const Material& material = *part.material;
    return material.specular + material.metallic > 0 &&
           (material.isGlass() || material.roughness * material.roughness < polishedAlpha);
}

std::uint8_t trialPathsAt(const RayScene& rays, const Mirrors& mirrors, const Segment& ray, const Hit& hit)
{
    if (!hit || !mayBeFine(rays.parts()[hit.part]))
        return 0;
    if (mirrors.indexOf(hit) < 0)
        return curvedPaths;
    const std::optional<Onward> bent = bendsSight(rays, hit) ? mainStretchOf(rays, ray) : std::nullopt;
    return bent && bent->gaze.isBent(bent->ray.direction) ? curvedPaths : flatPaths;
}

/// What the trial found in one pixel.
struct Finding {
    float level = 0;
    float glints = 0; ///< The part of that which is highlights seen in a mirror.
};

Finding findingAt(const Film& trial, size_t index)
{
    const Film::Pixel& pixel = trial.pixels[index];
    return {luminance(pixel.light[Film::Direct] + pixel.light[Film::Bounced] + pixel.background),
            luminance(pixel.light[Film::Bounced])};
}

/// The median level of the pixels that were tried and are not black.
float usualLevelOf(const Film& trial)
{
    std::vector<float> levels;
    for (size_t i = 0; i < trial.pixels.size(); ++i)
        if (const float level = findingAt(trial, i).level; level > 0)
            levels.push_back(level);
    const auto median = levels.begin() + std::ssize(levels) / 2;
    std::ranges::nth_element(levels, median);
    return levels.empty() ? 1 : *median;
}

/// In proportion to a path's variance, over the square of the pixel's level. Light that comes in rare bursts has a
/// variance that goes with its mean, which a few paths tell far better. Even so it takes the pixels round it too.
double riskAround(const Film& trial, const PathCounts& tried, const ivec2& at, float usualLevel)
{
    constexpr double otherLightPart = 0.05; // For the edges of the highlights that are seen directly.
    constexpr double darkest = 0.05;
    double bursts = 0;
    double logLevel = 0;
    int count = 0;
    for (int y = std::max(at.y - 1, 0); y < std::min(at.y + 2, trial.size.y); ++y) {
        for (int x = std::max(at.x - 1, 0); x < std::min(at.x + 2, trial.size.x); ++x) {
            if (const size_t index = static_cast<size_t>(y) * trial.size.x + x; tried[index] > 0) {
                const auto [level, glints] = findingAt(trial, index);
                bursts += (glints + (tried[index] == curvedPaths ? otherLightPart * level : 0)) / usualLevel;
                logLevel += std::log(std::max(double{level} / usualLevel, darkest));
                ++count;
            }
        }
    }
    const double risk = bursts / count / std::exp(2 * logLevel / count);
    return std::isfinite(risk) ? risk : 0;
}

} // namespace

PathCounts trialPathsFor(const RayScene& rays, const Mirrors& mirrors, const Projection& projection,
                         const Progress& progress)
{
    if (std::ranges::none_of(rays.parts(), mayBeFine))
        return {};
    // By the pixels' corners, since an outline needs the paths most.
    const ivec2 size(projection.size);
    std::vector<PathCounts> corners(size.y + 1);
    tbb::parallel_for(0, size.y + 1, [&](int y) {
        progress.report(0);
        std::vector<Segment> row;
        for (int x = 0; x <= size.x; ++x)
            row.push_back(rays.segmentOf(projection.sightThrough(dvec2(x, y))));
        std::vector<Hit> hits(row.size());
        rays.intersect(row, Sight::Camera, hits);
        for (size_t x = 0; x < row.size(); ++x)
            corners[y].push_back(trialPathsAt(rays, mirrors, row[x], hits[x]));
    });
    PathCounts paths;
    for (int y = 0; y < size.y; ++y)
        for (int x = 0; x < size.x; ++x)
            paths.push_back(std::max({corners[y][x], corners[y][x + 1], corners[y + 1][x], corners[y + 1][x + 1]}));
    return std::ranges::max(paths) > 0 ? paths : PathCounts();
}

PathCounts pathsAfterTrial(const Film& trial, const PathCounts& tried)
{
    // The error is least for the time when paths go by the root of the variance (Neyman), and by a little less when
    // that is only guessed. Only powers of two are evenly spread.
    constexpr double pathsAtUnitRisk = 16;
    constexpr double exponent = 0.4;
    const float usualLevel = usualLevelOf(trial);
    PathCounts paths(tried.size(), 1);
    tbb::parallel_for(0, trial.size.y, [&](int y) {
        for (int x = 0; x < trial.size.x; ++x) {
            if (const size_t index = static_cast<size_t>(y) * trial.size.x + x; tried[index] > 0) {
                const double wanted =
                    pathsAtUnitRisk * std::pow(riskAround(trial, tried, {x, y}, usualLevel), exponent);
                paths[index] =
                    std::bit_floor(static_cast<std::uint8_t>(std::clamp<double>(wanted, tried[index], mostFinePaths)));
            }
        }
    });
    return paths;
}

} // namespace lampwright
