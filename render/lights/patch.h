#pragma once

#include "render/scene/geometry.h"

namespace lampwright {

/// A density over an interval that falls as (scale² + x²)^-1.5, much as the light of a near face does along it.
class Taper {
public:
    Taper(float low, float high, float scaleSquared) : m_low(low), m_high(high), m_scaleSquared(scaleSquared) {}

    float sample(float u) const
    {
        if (isFlat())
            return glm::mix(m_low, m_high, u);
        const float sine = glm::mix(sineAt(m_low), sineAt(m_high), u);
        return std::clamp(sine * std::sqrt(m_scaleSquared / (1 - sine * sine)), m_low, m_high);
    }

    /// Over that of an even choice.
    float preference(float x) const
    {
        if (isFlat())
            return 1;
        const float squared = m_scaleSquared + x * x;
        return m_scaleSquared * (m_high - m_low) / (squared * std::sqrt(squared) * (sineAt(m_high) - sineAt(m_low)));
    }

private:
    /// On so short an interval the sines would lose their precision.
    bool isFlat() const { return 16 * (m_high - m_low) * (m_high - m_low) <= m_scaleSquared; }
    float sineAt(float x) const { return x / std::sqrt(m_scaleSquared + x * x); }

    float m_low, m_high, m_scaleSquared;
};

/// Picks points of a rectangle, more often where they are near a receiver. They count from its foot on the plane.
class Patch {
public:
    Patch(const vec2& low, const vec2& high, float height) : m_low(low), m_high(high)
    {
        const vec2 gap = clamp(vec2(0), low, high);
        const vec2 size = high - low;
        m_scaleSquared = dot(gap, gap) + height * height + 1e-4F * dot(size, size);
        // A taper is no use along a side that is short beside its distance.
        m_tapers = greaterThan(size * size, vec2(m_scaleSquared));
    }

    const vec2& low() const { return m_low; }
    const vec2& high() const { return m_high; }
    bool isEven() const { return !any(m_tapers); }
    bool contains(const vec2& point) const { return point == clamp(point, m_low, m_high); }

    vec2 sample(const vec2& u) const
    {
        vec2 point = mix(m_low, m_high, u);
        for (int axis = 0; axis < 2; ++axis)
            if (m_tapers[axis])
                point[axis] = taper(axis, point).sample(u[axis]);
        return point;
    }

    /// Over that of an even choice.
    float preference(const vec2& point) const
    {
        float product = 1;
        for (int axis = 0; axis < 2; ++axis)
            if (m_tapers[axis])
                product *= taper(axis, point).preference(point[axis]);
        return product;
    }

private:
    Taper taper(int axis, const vec2& point) const
    {
        return {m_low[axis], m_high[axis],
                m_scaleSquared + (axis == 1 && m_tapers.x
                                      ? std::min(point.x * point.x, (m_high.y - m_low.y) * (m_high.y - m_low.y))
                                      : 0)};
    }

    vec2 m_low, m_high;
    float m_scaleSquared;
    glm::bvec2 m_tapers;
};

} // namespace lampwright
