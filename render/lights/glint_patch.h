#pragma once

#include "render/lights/patch.h"

namespace lampwright {

/// Picks points of a rectangle, more often where a lobe of gloss sees them. They count from the receiver's foot on the
/// plane.
///
/// GGX falls as (1 + q²)^-2 of a facet's scaled slope q, which is nearly linear over the plane. One Taper follows that
/// along x, and another along the line of that x.
class GlintPatch {
public:
    /// `peak` is where the lobe's axis meets the plane, and `slopes` takes a direction to q.
    GlintPatch(const Patch& patch, const vec3& peak, const glm::mat3x2& slopes)
        : m_low(patch.low()), m_high(patch.high())
    {
        const vec3 nearest(clamp(vec2(peak), m_low, m_high), peak.z);
        const float closeness = 1 / length(nearest);
        m_perX = slopes[0] * closeness;
        m_perY = slopes[1] * closeness;
        m_atFoot = slopes[2] * (peak.z * closeness);
        m_widthSquared = 1 / (dot(m_perY, m_perY) + least);
        const float alongEdge = -dot(m_atFoot + nearest.y * m_perY, m_perX) / (dot(m_perX, m_perX) + least);
        m_bestX = std::clamp(alongEdge, m_low.x, m_high.x);
    }

    vec2 sample(const vec2& u) const
    {
        const float x = m_bestX + across().sample(u.x);
        const Line line = lineAt(x);
        return {x, line.bestY + along(line).sample(u.y)};
    }

    /// Over that of an even choice.
    float preference(const vec2& point) const
    {
        const Line line = lineAt(point.x);
        return across().preference(point.x - m_bestX) * along(line).preference(point.y - line.bestY);
    }

private:
    static constexpr float least = 1e-12F;

    /// A line of one x, within the rectangle.
    struct Line {
        float bestY;
        float spread; ///< 1 + q² there.
    };

    Line lineAt(float x) const
    {
        const vec2 start = m_atFoot + x * m_perX;
        const float y = std::clamp(-dot(start, m_perY) * m_widthSquared, m_low.y, m_high.y);
        const vec2 q = start + y * m_perY;
        return {y, 1 + dot(q, q)};
    }

    Taper across() const
    {
        const float area = m_perX.x * m_perY.y - m_perX.y * m_perY.x;
        return {m_low.x - m_bestX, m_high.x - m_bestX, lineAt(m_bestX).spread / (area * area * m_widthSquared + least)};
    }

    Taper along(const Line& line) const
    {
        return {m_low.y - line.bestY, m_high.y - line.bestY, line.spread * m_widthSquared};
    }

    vec2 m_low, m_high;
    vec2 m_atFoot, m_perX, m_perY; ///< Of q.
    float m_widthSquared;          ///< Of the lobe along y.
    float m_bestX;
};

} // namespace lampwright
