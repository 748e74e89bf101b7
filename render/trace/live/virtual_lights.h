#pragma once

#include "render/trace/light_set.h"

namespace lampwright {

/// The places where a few paths from the lights have landed, each as a small light (Keller 1997). They give all bounces
/// at once, with little noise, but too little light in tight corners. So they serve only while something moves.
class VirtualLights {
public:
    /// `worth` is roughly what each light gives the picture. Each set is an estimate by itself.
    VirtualLights(const LightSet& lights, std::span<const double> worth, unsigned setCount);

    /// An estimate of the bounced lux, were nothing in the way of `ray`.
    struct Sample {
        vec3 lux{0};
        Segment ray{vec3(0), {0, 1, 0}, 0};
    };

    Sample sample(const Sensor& sensor, unsigned set, float choice) const;

private:
    struct Set {
        std::array<std::vector<float>, 3> position, normal, intensity;
        std::vector<float> nearField; ///< m², as in Lobe.

        void add(const vec3& place, const vec3& facing, const vec3& candela, float radius);
    };

    static void follow(const LightSet& lights, const LightSet::Member& member, Shot shot, const Sampler& sampler,
                       Set& set);

    std::vector<Set> m_sets;
};

} // namespace lampwright
