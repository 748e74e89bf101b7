#pragma once

#include "render/trace/light_tree.h"

namespace lampwright {

struct WeightedEmitter {
    Emitter emitter;
    dvec3 weight;
};

/// The lights that give any light, at their present weights.
std::vector<WeightedEmitter> shiningEmitters(const std::vector<Light>& lights);

/// Lights that are traced together among one set of surfaces, and sampled in proportion to their weights.
struct LightSet {
    /// `receivers` say where light is wanted, which changes only the noise.
    LightSet(std::shared_ptr<const RayScene> surfaces, const std::vector<WeightedEmitter>& emitters,
             std::span<const Receiver> receivers = {});

    struct Member {
        Source source;
        Emission emission;
        vec3 weight;
        /// How often a vertex of a path is joined to a ray shot from this light. Paths seldom find the small bright
        /// patch of a narrow spot, or of a lamp close to a wall, by themselves. It is 0 for a light that has none.
        float shotRate = 0;
    };

    /// A ray from the member, clear of any surface that it is mounted on.
    Segment shoot(const Member& member, const Sampler& sampler) const;

    /// How likely its tree is to pick the member for that surface.
    float chanceOf(int member, const SurfacePoint& surface) const;

    std::shared_ptr<const RayScene> rays;
    std::vector<Member> members;
    /// Suns are chosen apart, since one that walls keep out would otherwise starve the lamps within.
    LightTree suns;
    LightTree lamps;
    std::vector<float> cumulativeShotRate; ///< Over the members; at most 1.
};

} // namespace lampwright
