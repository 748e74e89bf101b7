#pragma once

#include "render/trace/landing.h"

namespace lampwright {

/// Polished triangles that lie in one plane and are about equally rough.
struct Mirror {
    vec3 normal;
    float offset; ///< Of the plane along its normal.
    float alpha;
    vec3 low, high; ///< Its bounds.

    float heightOf(const vec3& point) const { return dot(point, normal) - offset; }
    vec3 imageOf(const vec3& point) const { return point - 2 * heightOf(point) * normal; }
};

/// The flat mirrors of a scene that reflect most: looking glasses, windows, polished floors. No path would find the
/// beam that one throws from a small light, so the tracer aims at the light's image.
class Mirrors {
public:
    explicit Mirrors(const RayScene& rays);

    /// Of these surfaces. The latest are kept. Safe from any thread.
    static std::shared_ptr<const Mirrors> of(const std::shared_ptr<const RayScene>& rays);

    bool isEmpty() const { return m_mirrors.empty(); }
    const Mirror& operator[](int index) const { return m_mirrors[index]; }
    /// The mirror that the hit is on, or -1.
    int indexOf(const Hit& hit) const { return m_indices[hit.part].empty() ? -1 : m_indices[hit.part][hit.triangle]; }
    /// Whether any surface may be polished, be it flat or not.
    bool hasPolish() const { return m_hasPolish; }

    /// Each mirror has a stretch of a line, as long as it is worth trying: 1 for a looking glass.
    float totalWorth() const { return m_cumulativeWorth.back(); }
    int indexAt(float place) const;
    float worthOf(int index) const { return m_cumulativeWorth[index + 1] - m_cumulativeWorth[index]; }

private:
    std::vector<Mirror> m_mirrors;
    std::vector<float> m_cumulativeWorth{0};
    std::vector<std::vector<std::int8_t>> m_indices; ///< By part and triangle.
    bool m_hasPolish = false;
};

/// A light's image is blurred to this angular radius in whatever else is polished, or no path would find it.
inline constexpr float leastImageRadius = 0.06F;

} // namespace lampwright
