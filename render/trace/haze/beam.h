#pragma once

#include "render/lights/emitter.h"
#include "render/trace/haze/hazy_air.h"

namespace lampwright {

/// The light that haze scatters once from one emitter of weight 1. It asks the emitter for all that it knows of it.
class Beam {
public:
    /// The part of a sightline that the light may reach, ready to be sampled.
    struct Crossing {
        float from = 0;
        float to = 0;
        float nearest = 0; ///< Where the line passes the light.
        float miss = 0;    ///< By how far; 0 for a light that does not fade with distance.
        float first = 0;   ///< What the samples are evenly spread in: the angle at the light, or how much is veiled.
        float span = 0;
    };

    /// An estimate of a whole sightline's cd/m², before the shadow on this ray.
    struct Sample {
        vec3 luminance{0};
        Segment shadowRay{};
    };

    /// `emitter` is mounted, and both must outlive it. A point's light grows without end towards it, and is held within
    /// `core` metres.
    Beam(const HazyAir& air, const Emitter& emitter, float core = 0);

    std::optional<Crossing> crossingOf(const Sightline& line) const;
    /// `along` picks a place of the crossing, and `onBody` a point of the light.
    Sample sample(const Sightline& line, const Crossing& crossing, float along, const vec2& onBody) const;
    bool hasGobo() const;
    bool hasShadows() const { return m_emitter.shadows; }

private:
    void clipToCone(const Sightline& line, double& from, double& to) const;

    const HazyAir& m_air;
    const Emitter& m_emitter;
    vec3 m_position;
    float m_extent;
    float m_core;
    /// A cone that holds all its light, so that the samples fall within the beam and its edge is sharp.
    bool m_shinesBack;
    double m_cosine = 0;
    double m_apexBehind = 0;
};

/// Samples that wait for their shadow rays, which are quicker to trace together.
class BeamBatch {
public:
    void add(unsigned slot, const Beam& beam, const Beam::Sample& sample, const vec3& factor);

    /// Calls `take(slot, luminance)` for each sample, and forgets them.
    template <typename Take>
    void finish(const RayScene& rays, const Take& take)
    {
        m_passed.resize(m_shadowRays.size());
        rays.transmittance(m_shadowRays, m_passed);
        for (size_t i = 0; i < m_shadowed.size(); ++i)
            take(m_shadowed[i].first, m_shadowed[i].second * m_passed[i]);
        for (const auto& [slot, luminance] : m_unshadowed)
            take(slot, luminance);
        m_shadowed.clear();
        m_unshadowed.clear();
        m_shadowRays.clear();
    }

private:
    std::vector<std::pair<unsigned, vec3>> m_shadowed, m_unshadowed;
    std::vector<Segment> m_shadowRays;
    std::vector<vec3> m_passed;
};

} // namespace lampwright
