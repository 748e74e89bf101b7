#pragma once

#include "render/lights/emitter.h"

namespace lampwright {

struct Sphere {
    vec3 centre{0};
    float radius = 0;
};

/// The region outside which a light gives exactly nothing: a cone, cut by a plane and a range. It never depends on how
/// faint the light is, so skipping what lies outside leaves every sum as it is.
class Reach {
public:
    /// Spheres will be given relative to `origin`, along the world's axes.
    Reach(const Emitter& emitter, const dvec3& origin);

    bool touches(const Sphere& sphere) const;
    /// Whether a panel's angular radius can exceed `limit` from anywhere in the sphere.
    bool looksLargerThan(float limit, const Sphere& sphere) const;

private:
    vec3 m_position;
    vec3 m_direction;
    float m_halfAngle;
    vec2 m_side; ///< The sine and cosine of m_halfAngle.
    float m_bodyRadius;
    float m_inverseRange;
};

} // namespace lampwright
