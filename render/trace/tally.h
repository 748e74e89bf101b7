#pragma once

#include "render/trace/direct_share.h"
#include "render/trace/walk.h"

#include <stop_token>

namespace lampwright {

/// Lights that were traced together, and the weights at which they are now mixed.
struct Cohort {
    /// Mixes the lights at the weights that they are sampled by.
    Cohort(std::shared_ptr<const RayScene> rays, const std::vector<WeightedEmitter>& emitters,
           std::span<const Receiver> receivers, std::uint32_t cohortSeed = 0);

    LightSet lights;
    std::vector<dvec3> weights;
    std::uint32_t seed;
};

/// Each of a cohort's lights' share at one point.
class Tally {
public:
    /// Bounced light is traced in this many independent runs. Their spread gives the error of any mix, even though a
    /// run's own samples are far from independent.
    static constexpr unsigned runs = 16;

    struct Mix {
        double lux = 0;
        double directVariance = 0;
        double bounceVariance = 0;

        double variance() const { return directVariance + bounceVariance; }
    };

    explicit Tally(const Receiver& receiver);

    bool kept = false; ///< It served a finished reading, and is left alone for as long as that is good enough.

    bool isEmpty() const { return m_direct.empty(); }
    unsigned pathsPerRun() const { return m_pathsPerRun; }
    std::uint64_t rayCount() const { return m_rayCount; }
    bool isEndless() const { return m_endless; }
    const Mix& mix() const { return m_mix; }
    /// RGB lux at weight 1.
    dvec3 share(size_t light) const;

    /// Brings mix() up to date with the cohort's weights.
    void remix(const Cohort& cohort);
    /// Takes a first look at every light or, after that, a closer one at those that add most to the direct error.
    void refineDirect(const Cohort& cohort, unsigned trustedRays);
    /// Brings each run to that many paths. Throws Cancelled, and then changes nothing.
    void refineBounce(const Cohort& cohort, int bounces, unsigned pathsPerRun, const std::stop_token& stop);

private:
    struct BounceShare {
        vec3 sum{0};
        std::array<float, runs> ofRun{}; ///< Luminances in the light's colour when it was traced.
    };

    std::uint32_t seedIn(const Cohort& cohort) const { return mixSeeds(m_seed, cohort.seed); }
    void startDirect(const Cohort& cohort, unsigned trustedRays);
    void traceDirect(const Cohort& cohort, size_t light, unsigned trustedRays);
    double directVariance(const Cohort& cohort, size_t light) const;

    Receiver m_receiver;
    std::uint32_t m_seed = 0; ///< From the receiver alone, so that the order of meters changes nothing.
    std::vector<DirectShare> m_direct;
    std::vector<BounceShare> m_bounce;
    unsigned m_pathsPerRun = 0;
    std::uint64_t m_rayCount = 0;
    bool m_endless = false;
    Mix m_mix;
};

} // namespace lampwright
