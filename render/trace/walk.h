#pragma once

#include "render/trace/light_set.h"

namespace lampwright {

inline constexpr int allBounces = std::numeric_limits<int>::max();

/// The path tracer. It follows a batch of paths one bounce at a time, so that their rays go to Embree in packets.
///
/// Light reaches a path in two ways: each vertex samples a light, and some are joined to where a ray shot from a light
/// lands. Both can find the same first bounce, so they are weighed against each other by their densities.
class Walk {
public:
    enum class Sums {
        Mixed,    ///< Each slot holds all lights, at their weights.
        PerLight, ///< A slot is the first of one for each light, at weight 1.
    };

    /// Where a path's light is added, and with what factor.
    struct Destination {
        unsigned slot = 0;
        vec3 throughput{1};
    };

    Walk(const LightSet& lights, int bounces, Sums kind, std::span<dvec3> sums);

    /// Adds an estimate of the direct light that the vertex reflects, from several lights at once.
    void addDirect(const Vertex& vertex, const Sampler& sampler, const Destination& destination);
    /// Starts a path for the bounced light that the vertex reflects.
    void addBounced(const Vertex& vertex, const Sampler& sampler, const Destination& destination);
    /// Traces all that was added; only then are the sums complete.
    void finish();

    std::uint64_t rayCount() const { return m_rayCount; }
    /// Whether a path lost nothing over thousands of bounces, so that the light has no finite value.
    bool isEndless() const { return m_endless; }

private:
    struct Path {
        Sampler sampler;
        Destination destination; ///< Its throughput leaves out `survival`.
        float lot;               ///< The path lives while its survival is above this.
        float survival = 1;
        float survivalScale; ///< From throughput to survival.
        float density = 0;   ///< Of the latest direction.
        int bounce = 0;
    };

    /// A surface that a ray reached, past any glass.
    struct Landing {
        Hit hit;
        vec3 color;
        vec3 tint{1};     ///< What the glass on the way lets through.
        float factor = 1; ///< The surface's opacity, over the chance of stopping at it.
    };

    struct Deposit {
        unsigned slot;
        vec3 value;
    };

    Landing land(const Segment& ray, Hit hit, const Sampler& sampler);
    Vertex vertexAt(const Landing& landing, const vec3& rayDirection) const;
    void arrive(Path path, const Segment& ray, const Hit& hit);
    void leave(Path& path, const Vertex& vertex);
    template <size_t Picks>
    void sampleLights(const Vertex& vertex, const std::array<float, Picks>& numbers,
                      const std::array<vec2, Picks>& places, const Destination& destination, float pathDensity);
    void sampleLight(int light, const Vertex& vertex, const vec2& place, Destination destination, float pathDensity);
    void joinShot(const Vertex& vertex, const Sampler& sampler, const Destination& destination);
    Deposit depositFor(int light, const Destination& destination) const;
    void traceShadows(Spread spread);

    const LightSet& m_lights;
    const RayScene& m_rays;
    int m_bounces;
    Sums m_kind;
    std::span<dvec3> m_sums;
    std::uint64_t m_rayCount = 0;
    bool m_endless = false;

    std::vector<Path> m_paths, m_arriving;
    std::vector<Segment> m_pathRays, m_arrivingRays;
    std::vector<Hit> m_hits;
    std::vector<Deposit> m_deposits;
    std::vector<Segment> m_shadowRays;
    std::vector<vec3> m_passed;
};

} // namespace lampwright
