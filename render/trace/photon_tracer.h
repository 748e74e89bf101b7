#pragma once

#include "render/trace/photon_plan.h"

namespace lampwright {

/// Light that has landed on a surface.
struct Photon {
    Vertex vertex; ///< Its viewer is where the light came from.
    vec3 flux;     ///< At weight 1, as if one photon had left the lights.
    int light;
    unsigned cell; ///< See SurfaceCells.

    /// The RGB candela of its broad light.
    vec3 intensity(const vec3& direction) const;
};

/// Follows light from the lights, a batch at a time. Wherever it bounces, it also sends photons at the plan's portals.
class PhotonTracer {
public:
    PhotonTracer(const LightSet& lights, const PhotonPlan& plan, int bounces);

    /// Everywhere that these photons of a sequence land.
    const std::vector<Photon>& trace(std::uint32_t seed, unsigned first, unsigned count);

    std::uint64_t rayCount() const { return m_rayCount; }

private:
    struct Flight {
        Sampler sampler;
        vec3 flux;
        float cutoff; ///< Its one random number for roulette, so that evenly spread ones thin it evenly.
        int light;
        int bounce = 0;
    };

    class Aiming;

    void launch(const Sampler& sampler);
    void arrive(Flight& flight, const Segment& ray, const Hit& hit);
    /// `source` gives the candela, for each lumen, and the density of the `unaimed` rays along a direction.
    template <typename Source>
    Aiming aimAtPortals(const Flight& flight, const vec3& position, const Source& source, float unaimed);
    float strengthOf(const Flight& flight, unsigned cell) const;
    float offspringOf(const Flight& flight, const Photon& photon) const;
    void send(const Flight& flight, const Segment& ray);

    const LightSet& m_lights;
    const PhotonPlan& m_plan;
    int m_bounces;
    std::uint64_t m_rayCount = 0;
    std::int64_t m_spareFlights = 0; ///< Once these are sent, the batch's photons multiply no further.

    std::vector<Photon> m_photons;
    std::vector<Flight> m_flights, m_arriving;
    std::vector<Segment> m_rays, m_arrivingRays;
    std::vector<Hit> m_hits;
};

} // namespace lampwright
