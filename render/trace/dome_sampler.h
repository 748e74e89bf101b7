#pragma once

#include "render/trace/sun_map.h"
#include "render/trace/survey.h"
#include "render/trace/vertex.h"

namespace lampwright {

/// The ways from one point out through the apertures near it.
class WaysOut {
public:
    /// Without `isTwoSided`, only those before the point's normal.
    WaysOut(std::span<const Aperture> apertures, const SurfacePoint& point, bool isTwoSided);

    bool isEmpty() const { return m_count == 0; }
    /// Unless it is empty.
    vec3 sample(vec2 u) const;
    /// Of sample(), for each steradian.
    float density(const vec3& direction) const;

private:
    struct Way {
        const Aperture* aperture;
        float weight;
    };

    vec3 m_position;
    std::array<Way, mostApertures> m_ways;
    size_t m_count = 0;
    float m_total = 0;
};

/// Picks a dome's light among one set of surfaces: through apertures, where the sky is bright, and as the receiver
/// scatters. Each pick is weighed by the density of all three.
class DomeSampler {
public:
    /// How often a receiver indoors aims at the apertures.
    static constexpr float usualAiming = 0.85F;

    DomeSampler(const RayScene& rays, distribution::Sky sky, const Survey& survey);

    template <typename Point>
    WaysOut waysOutFrom(const Point& point) const
    {
        return {m_apertures, point, point.isShade};
    }

    /// For a Sensor or a Vertex. The least `u.x` aim at the apertures.
    template <typename Point>
    Arrival sample(const Point& point, const WaysOut& ways, vec2 u, float aiming = usualAiming) const;

    /// A ray from the sky. It takes the sampler's first five dimensions but the third.
    Shot shoot(const Sampler& sampler) const;

private:
    struct Ball {
        vec3 centre{0};
        float radius = 0;
    };

    /// For each steradian, and each square metre across the ray.
    float shotDensity(const vec3& through, const vec3& towardsSky) const;

    distribution::Sky m_sky;
    std::vector<Aperture> m_apertures;
    float m_apertureArea = 0;
    Ball m_whole;
    Ball m_focus;       ///< Round most of what the sensors get their light from.
    float m_aimedShots; ///< The part that goes through apertures.
};

} // namespace lampwright
