#pragma once

#include "render/trace/light_set.h"

namespace lampwright {

/// The part of a mirror's beam that is left to shots, which find a narrow beam on a rough mirror far better. The vertex
/// is on the mirror, `gap` from where the beam is wanted.
float mirrorShotWeight(const LightSet& lights, int light, int mirror, const Arrival& arrival, const Vertex& vertex,
                       float gap);

/// A way from a point to a light by one flat mirror.
class MirrorPath {
public:
    /// Picks a light by what it would give the point's image, and aims at the light's.
    MirrorPath(const LightSet& lights, int mirror, const SurfacePoint& start, const Sampler& sampler);

    /// Whether it heads for the mirror at all.
    explicit operator bool() const { return m_density > 0; }
    int light() const { return m_light; }
    const vec3& direction() const { return m_direction; }

    struct Beam {
        vec3 illuminance{0}; ///< On a surface that faces it, at weight 1, over the density of this path.
        Segment toLight{};   ///< From the mirror. Its shadow is left to the caller.
    };

    /// Traces it as far as the mirror.
    Beam follow(const vec3& origin) const;

private:
    float pickLight(const vec3& image, const vec3& normal, float u);
    float aim(const vec3& toImage, float lever, const vec2& u);

    const LightSet& m_lights;
    int m_mirror;
    int m_light = 0;
    BodyPoint m_point;
    vec3 m_direction{0};
    float m_density = 0;
};

} // namespace lampwright
