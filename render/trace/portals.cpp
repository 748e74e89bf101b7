#include "render/trace/portals.h"

#include "render/trace/sampler.h"

namespace lampwright {
namespace {

constexpr float leastContrast = 5; // In importance, between a stride's ends.
constexpr size_t mostExits = 1500;
constexpr size_t leastExits = 12; // Through one portal.

struct Exit : Segment {
    float importance; ///< Where it starts.
};

/// Also gives the strides that were looked through for them.
std::vector<Exit> exitsAmong(std::span<const Stride>& strides, const SurfaceCells& cells, float longest)
{
    std::vector<Exit> exits;
    size_t count = 0;
    for (; count < strides.size() && exits.size() < mostExits; ++count) {
        const Stride& stride = strides[count];
        if (stride.previous < 0)
            continue;
        const float within = cells.importanceOf(cells.indexOf(strides[stride.previous].end));
        if (!stride.hasEnd() || within > leastContrast * cells.importanceOf(cells.indexOf(stride.end)))
            exits.push_back({{stride.ray.origin, stride.ray.direction, std::min(stride.ray.length, longest)}, within});
    }
    strides = strides.first(count);
    return exits;
}

/// From `centre` to the nearest point of the segment.
vec3 missOf(const Segment& segment, const vec3& centre)
{
    const float along = std::clamp(dot(centre - segment.origin, segment.direction), 0.0F, segment.length);
    return segment.origin + along * segment.direction - centre;
}

struct Crowd {
    size_t count = 0;
    vec3 miss{0}; ///< Summed, as are the next.
    vec3 direction{0};
    float importance = 0;
};

Crowd crowdAt(const vec3& centre, float radius, std::span<const Exit> exits)
{
    Crowd crowd;
    for (const Exit& exit : exits)
        if (const vec3 miss = missOf(exit, centre); dot(miss, miss) < radius * radius)
            crowd = {crowd.count + 1, crowd.miss + miss, crowd.direction + exit.direction,
                     crowd.importance + exit.importance};
    return crowd;
}

/// The best of some points along the exits, moved to where the exits near it meet.
vec3 mostCrowdedPoint(std::span<const Exit> exits, float radius, std::uint32_t seed)
{
    vec3 best(0);
    size_t most = 0;
    for (unsigned trial = 0; trial < 48; ++trial) {
        const vec2 u = Sampler{seed, trial}.pair(0);
        const Exit& exit = exits[static_cast<size_t>(u.x * static_cast<float>(exits.size()))];
        const vec3 point = exit.origin + u.y * exit.length * exit.direction;
        if (const size_t count = crowdAt(point, radius, exits).count; count > most) {
            most = count;
            best = point;
        }
    }
    for (int step = 0; step < 8; ++step)
        if (const Crowd crowd = crowdAt(best, radius, exits); crowd.count > 0)
            best += 2.0F * crowd.miss / static_cast<float>(crowd.count);
    return best;
}

} // namespace

std::vector<Portal> findPortals(std::span<const Stride> strides, const SurfaceCells& cells, float radius)
{
    const std::vector<Exit> all = exitsAmong(strides, cells, 20 * radius);
    const size_t least = std::max(leastExits, all.size() / 60);
    std::vector<Exit> exits = all;
    std::vector<Portal> portals;
    for (std::uint32_t attempt = 0; attempt < mostPortals && exits.size() >= least; ++attempt) {
        const vec3 centre = mostCrowdedPoint(exits, radius, attempt);
        const Crowd fresh = crowdAt(centre, radius, exits);
        if (fresh.count < least)
            break;
        std::erase_if(exits, [&](const Exit& exit) { return length(missOf(exit, centre)) < 0.9F * radius; });

        // In the open, or before a dark corner, most of the strides that pass are no exits.
        const Crowd crowd = crowdAt(centre, radius, all);
        const vec3 outwards = crowd.direction / (length(crowd.direction) + glsl::TINY);
        const auto passing = std::ranges::count_if(strides, [&](const Stride& stride) {
            return stride.previous >= 0 && dot(stride.ray.direction, outwards) > 0 &&
                   length(missOf(stride.ray, centre)) < radius;
        });
        if (std::cmp_greater(4 * crowd.count, passing))
            portals.push_back({centre, radius, outwards, fresh.importance / static_cast<float>(crowd.count)});
    }
    return portals;
}

} // namespace lampwright
