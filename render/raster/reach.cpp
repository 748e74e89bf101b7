#include "render/raster/reach.h"

namespace lampwright {

Reach::Reach(const Emitter& emitter, const dvec3& origin)
    : m_position(emitter.position - origin),
      m_direction(emitter.aim.direction),
      m_halfAngle(static_cast<float>(emitter.isDistant() ? pi : emitter.widestAngle())),
      m_side(std::sin(m_halfAngle), std::cos(m_halfAngle)),
      m_bodyRadius(emitter.extent()),
      m_inverseRange(emitter.inverseRange)
{
}

bool Reach::touches(const Sphere& sphere) const
{
    if (m_halfAngle >= std::numbers::pi_v<float> && m_inverseRange == 0)
        return true;
    const vec3 offset = sphere.centre - m_position;
    const float squared = dot(offset, offset);
    if (m_inverseRange > 0 && (std::sqrt(squared) - sphere.radius) * m_inverseRange > 1)
        return false;
    const float along = dot(offset, m_direction);
    // A cone that opens backwards reaches furthest from the far side of the face.
    const float aside = length(offset - along * m_direction) - std::copysign(m_bodyRadius, m_side.y);
    // The signed distance from the line of the cone's side, which is never more than that from the cone.
    return aside * m_side.y - along * m_side.x <= sphere.radius && (m_side.y < 0 || along >= -sphere.radius);
}

bool Reach::looksLargerThan(float limit, const Sphere& sphere) const
{
    return m_bodyRadius > limit * (distance(sphere.centre, m_position) - sphere.radius);
}

} // namespace lampwright
