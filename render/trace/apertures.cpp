#include "render/trace/apertures.h"

#include "render/rays/parallel.h"
#include "render/trace/sampler.h"

#include <map>

namespace lampwright {
namespace {

constexpr unsigned raysForLook = 32;
constexpr size_t enoughEscapes = 500;
constexpr size_t mostWalls = 64;
constexpr size_t leastEscapes = 3; // Through one aperture.

/// A place that looks for the sky.
struct Lookout {
    Sensor sensor;
    bool isIndoors = true;
    std::vector<SurfacePoint> met; ///< In the first look, and then only glass.
    std::vector<Segment> escapes;

    void look(const RayScene& rays, std::uint32_t seed, unsigned first)
    {
        std::array<Segment, raysForLook> lines;
        std::array<Hit, raysForLook> hits;
        for (unsigned i = 0; i < raysForLook; ++i)
            lines[i] = {sensor.rebound, sensor.scatter(Sampler{seed, first + i}.pair(0))};
        rays.intersect(lines, Sight::LightOpaque, hits, Spread::Scattered);
        for (unsigned i = 0; i < raysForLook; ++i) {
            const bool isOut = !hits[i];
            if (isOut)
                escapes.push_back(lines[i]);
            if (const Hit hit = isOut ? rays.intersect(lines[i], Sight::Light) : first == 0 ? hits[i] : Hit())
                met.push_back(rays.surfaceAt(hit, lines[i].direction));
        }
        isIndoors = first > 0 || 3 * escapes.size() < raysForLook;
    }
};

/// Those that are indoors, once they have seen enough or tried for long enough.
std::vector<Lookout> lookoutsAmong(const RayScene& rays, std::span<const Stride> strides)
{
    std::vector<Lookout> lookouts;
    const size_t step = std::max<size_t>(strides.size() / 512, 24);
    for (size_t i = 0; i < strides.size(); i += step)
        if (strides[i].hasEnd())
            lookouts.push_back({{strides[i].end}});
    size_t escapes = 0;
    for (unsigned first = 0; first < 8 * raysForLook && escapes < enoughEscapes; first += raysForLook) {
        tbb::parallel_for(size_t{0}, lookouts.size(),
                          [&](size_t i) { lookouts[i].look(rays, static_cast<std::uint32_t>(i), first); });
        std::erase_if(lookouts, std::not_fn(&Lookout::isIndoors));
        escapes = 0;
        for (const Lookout& lookout : lookouts)
            escapes += lookout.escapes.size();
    }
    return lookouts;
}

/// A plane that many rays have met, as far as it goes.
struct Wall {
    glm::mat3 axes;
    Box extent; ///< Along its axes.
    size_t count = 0;
};

std::vector<Wall> wallsSeenBy(const std::vector<Lookout>& lookouts)
{
    std::map<std::array<int, 4>, std::vector<const SurfacePoint*>> planes;
    for (const Lookout& lookout : lookouts) {
        for (const SurfacePoint& point : lookout.met) {
            const vec4 steps = round(vec4(47.0F * point.faceNormal, 43 * dot(point.faceNormal, point.position)));
            const glm::ivec4 key(clamp(steps, -1e9F, 1e9F));
            planes[{key.x, key.y, key.z, key.w}].push_back(&point);
        }
    }
    std::vector<std::vector<const SurfacePoint*>> largest;
    for (auto& [key, points] : planes)
        if (points.size() >= leastEscapes)
            largest.push_back(std::move(points));
    std::ranges::stable_sort(largest, std::greater(), &std::vector<const SurfacePoint*>::size);
    largest.resize(std::min(largest.size(), mostWalls));

    // A roof light is likely to be square to the largest wall.
    const auto isUpright = [](const auto& points) { return std::abs(points[0]->faceNormal.y) < 0.7F; };
    const auto upright = std::ranges::find_if(largest, isUpright);
    const vec3 reference = upright == largest.end() ? vec3(1, 0, 0) : upright->front()->faceNormal;
    std::vector<Wall> walls;
    for (const std::vector<const SurfacePoint*>& points : largest) {
        const vec3 normal = points[0]->faceNormal;
        const vec3 along = normalize(cross(normal, std::abs(normal.y) < 0.99F ? vec3(0, 1, 0) : reference));
        Wall& wall = walls.emplace_back(glm::mat3(along, cross(normal, along), normal));
        for (const SurfacePoint* point : points)
            wall.extent.include(point->position * wall.axes);
        wall.count = points.size();
    }
    return walls;
}

struct Crossing {
    vec2 place;
    size_t escape;
};

/// An aperture that may be worth having.
struct Hole {
    Aperture aperture;
    std::vector<size_t> escapes;
};

/// Splits the crossings at any gap that is too wide for chance.
void addHoles(const Wall& wall, std::span<Crossing> crossings, std::vector<Hole>& holes)
{
    if (crossings.size() < leastEscapes)
        return;
    const auto count = static_cast<float>(crossings.size());
    vec2 low(0);
    vec2 high(0);
    for (const int axis : {0, 1}) {
        std::ranges::stable_sort(crossings, {}, [axis](const Crossing& crossing) { return crossing.place[axis]; });
        low[axis] = crossings.front().place[axis];
        high[axis] = crossings.back().place[axis];
        float widest = std::max((high[axis] - low[axis]) * (std::log(count) + 3) / count, 0.3F);
        size_t split = 0;
        for (size_t i = 1; i < crossings.size(); ++i)
            if (const float gap = crossings[i].place[axis] - crossings[i - 1].place[axis]; gap > widest)
                std::tie(widest, split) = std::pair(gap, i);
        if (split > 0) {
            addHoles(wall, crossings.first(split), holes);
            addHoles(wall, crossings.subspan(split), holes);
            return;
        }
    }
    const vec3 centre = wall.axes * vec3((low + high) / 2.0F, wall.extent.centre().z);
    Hole& hole = holes.emplace_back(Aperture{centre, wall.axes, (high - low) * (0.5F + 4 / count) + 0.02F});
    std::ranges::transform(crossings, std::back_inserter(hole.escapes), &Crossing::escape);
}

std::vector<Hole> holesIn(const std::vector<Wall>& walls, std::span<const Segment> escapes)
{
    std::vector<Hole> holes;
    for (const Wall& wall : walls) {
        const vec3 middle(wall.extent.centre());
        const vec2 reach = vec2(wall.extent.size()) * (0.5F + 2 / static_cast<float>(wall.count)) + 0.1F;
        std::vector<Crossing> crossings;
        for (size_t i = 0; i < escapes.size(); ++i) {
            const vec3 start = escapes[i].origin * wall.axes;
            const vec3 way = escapes[i].direction * wall.axes;
            const vec2 place(start + way * ((middle.z - start.z) / way.z));
            if (way.z < 0 && start.z > middle.z + 0.02F && all(lessThan(abs(place - vec2(middle)), reach)))
                crossings.push_back({place, i});
        }
        addHoles(wall, crossings, holes);
    }
    return holes;
}

/// For as far as there is wall on three sides of it.
float revealDepthOf(const Aperture& aperture, const RayScene& rays)
{
    constexpr float step = 0.02F;
    for (int steps = 0; steps < 50; ++steps) {
        const vec3 middle = aperture.centre - (static_cast<float>(steps) + 0.5F) * step * aperture.axes[2];
        int sides = 0;
        for (const int axis : {0, 1})
            for (const float sign : {-1.0F, 1.0F})
                if (rays.intersect({middle, sign * aperture.axes[axis], aperture.halfSize[axis] + 0.1F},
                                   Sight::LightOpaque))
                    ++sides;
        if (sides < 3)
            return static_cast<float>(steps) * step;
    }
    return 0;
}

} // namespace

std::vector<Aperture> findApertures(const RayScene& rays, std::span<const Stride> strides)
{
    const std::vector<Lookout> lookouts = lookoutsAmong(rays, strides);
    std::vector<Segment> escapes;
    for (const Lookout& lookout : lookouts)
        escapes.insert(escapes.end(), lookout.escapes.begin(), lookout.escapes.end());
    if (escapes.size() < leastEscapes)
        return {};
    std::vector<Hole> holes = holesIn(wallsSeenBy(lookouts), escapes);

    // Rays crowd most where the hole is. Few in a small box may be chance, or part of a larger hole.
    const auto worthOf = [](const Hole& hole) {
        return std::pow(static_cast<float>(hole.escapes.size()), 1.5F) / hole.aperture.area();
    };
    std::vector<Aperture> apertures;
    std::vector<bool> isServed(escapes.size());
    while (apertures.size() < mostApertures && !holes.empty()) {
        const Hole& best = *std::ranges::max_element(holes, {}, worthOf);
        Box origins;
        for (const size_t escape : best.escapes) {
            isServed[escape] = true;
            origins.include(escapes[escape].origin);
        }
        const dvec3 margin = 0.4 * origins.size() + 0.5 * origins.radius() + 0.5;
        Aperture& aperture = apertures.emplace_back(best.aperture);
        aperture.depth = revealDepthOf(aperture, rays);
        aperture.low = origins.min - margin;
        aperture.high = origins.max + margin;
        for (Hole& hole : holes)
            std::erase_if(hole.escapes, [&](size_t escape) { return isServed[escape]; });
        std::erase_if(holes, [](const Hole& hole) { return hole.escapes.size() < leastEscapes; });
    }
    // Under a table or between houses, the sky is on all sides.
    return std::cmp_greater(2 * std::ranges::count(isServed, true), escapes.size()) ? apertures
                                                                                    : std::vector<Aperture>();
}

} // namespace lampwright
