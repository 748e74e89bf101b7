#pragma once

#include "render/trace/dome_sampler.h"
#include "render/trace/light_tree.h"
#include "render/trace/mirrors.h"

namespace lampwright {

struct WeightedEmitter {
    Emitter emitter;
    dvec3 weight;
};

/// The lights that give any light, at their present weights. A sky's sun is one of its own.
std::vector<WeightedEmitter> shiningEmitters(const std::vector<Light>& lights);

/// Lights that are traced together among one set of surfaces, and sampled in proportion to their weights.
struct LightSet {
    /// `points` say where light is wanted, which changes only the noise.
    LightSet(const std::shared_ptr<const RayScene>& surfaces, const std::vector<WeightedEmitter>& emitters,
             std::span<const MeterPoint> points = {});
    /// The same, with a survey from there.
    LightSet(const std::shared_ptr<const RayScene>& surfaces, const std::vector<WeightedEmitter>& emitters,
             const Survey& survey);

    struct Member {
        Emitter emitter; ///< As it is mounted.
        vec3 position;   ///< In the RayScene's space.
        vec3 weight;
        float reach = 0; ///< The radius of a ball that holds its body.
        std::shared_ptr<const FluxTable> table;
        Lobe lobe;
        SunMap sunMap;
        std::shared_ptr<const DomeSampler> dome; ///< Only for a sky.
        /// How often a vertex of a path is joined to a ray shot from this light. Paths seldom find the small bright
        /// patch of a narrow spot, or of a lamp close to a wall, by themselves. It is 0 for a light that has none.
        float shotRate = 0;
        unsigned slotOffset = 0; ///< Where a Walk that mixes lights puts this one, past the slot that it is given.

        /// Its weight as one number, which no pure colour brings near to 0.
        float strength() const;
        /// The ray from `start` that decides whether the light is shadowed there. `u` picks a point of its body.
        Segment shadowRay(const vec3& start, const vec2& u) const;
        /// Roughly how densely its shots cross a plane that faces the arrival at `place`, for each square metre.
        float shotDensity(const Arrival& arrival, const vec3& place) const;
        /// The part of the light that the vertex scatters which is left to shots, beside another way that finds the
        /// vertex and picks the light with `otherDensity`, for each square metre.
        float shotWeight(const Arrival& arrival, const Vertex& vertex, float otherDensity) const;
    };

    /// Some members of another set, for direct light alone.
    LightSet(std::shared_ptr<const RayScene> surfaces, std::vector<Member> chosen);

    /// A ray from the member, clear of any surface that it is mounted on. It takes the sampler's first five dimensions
    /// but the third. A sun goes by `sunMap`. Without `fromBody`, a light that arrives along one direction sends its
    /// rays along that one.
    Shot shoot(const Member& member, const SunMap& sunMap, const Sampler& sampler, bool fromBody) const;

    bool hasDaylight() const { return !suns.isEmpty() || !domes.empty(); }
    /// Empty without a sky.
    template <typename Point>
    WaysOut waysOutFrom(const Point& point) const
    {
        return domes.empty() ? WaysOut({}, point, false) : members[domes.front()].dome->waysOutFrom(point);
    }

    /// Whether the member's light falls on that surface at all. It does on any meter.
    bool lights(const Member& member, const SurfacePoint& point) const
    {
        return !member.emitter.only || point.part == Hit::none ||
               member.emitter.lights(rays->parts()[point.part].object);
    }

    /// How likely its tree is to pick the member for that surface.
    float chanceOf(int member, const vec3& position, const vec3& normal) const;

    std::shared_ptr<const RayScene> rays;
    std::shared_ptr<const Mirrors> mirrors;
    std::vector<Member> members;
    /// Suns are chosen apart, since one that walls keep out would otherwise starve the lamps within.
    LightTree suns;
    LightTree lamps;
    std::vector<int> domes;                ///< These are in neither tree.
    std::vector<float> cumulativeShotRate; ///< Over the members; at most 1.
};

/// The shadow ray for an arrival at `position`. It is aimed anew from `start`, so that it ends on the light, and not
/// inside the ceiling that holds it.
inline Segment segmentTo(const Arrival& arrival, const vec3& position, const vec3& start)
{
    if (std::isinf(arrival.distance))
        return {start, arrival.direction};
    const vec3 way = arrival.direction * arrival.distance + (position - start);
    const float distance = length(way);
    return {start, distance > 0 ? way / distance : arrival.direction, distance};
}

} // namespace lampwright
