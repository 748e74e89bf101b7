#include "render/raster/reach.h"

#include "render/scene/photometry.h"

namespace lampwright {

double widestAngleOf(const Emitter& emitter)
{
    return emitter.photometry ? glm::radians(emitter.photometry->gammas.back()) : emitter.halfAngle;
}

Reach::Reach(const Emitter& emitter, const dvec3& origin)
    : m_position(emitter.position - origin),
      m_direction(emitter.aim.direction),
      m_halfAngle(static_cast<float>(widestAngleOf(emitter))),
      m_side(std::sin(m_halfAngle), std::cos(m_halfAngle)),
      m_inverseRange(static_cast<float>(emitter.inverseRange))
{
    if (emitter.type == LightType::Area)
        m_bodyRadius = static_cast<float>(length(emitter.size) / 2);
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
    const float aside = length(offset - along * m_direction) - m_bodyRadius;
    // The signed distance from the line of the cone's side, which is never more than that from the cone.
    return aside * m_side.y - along * m_side.x <= sphere.radius && (m_side.y < 0 || along >= -sphere.radius);
}

bool Reach::looksLargerThan(float limit, const Sphere& sphere) const
{
    return m_bodyRadius > limit * (distance(sphere.centre, m_position) - sphere.radius);
}

} // namespace lampwright
