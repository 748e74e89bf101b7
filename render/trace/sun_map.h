#pragma once

#include "render/lights/emitter.h"
#include "render/trace/scouting.h"

namespace lampwright {

/// A ray from a light of weight 1, which stands for all of its light.
struct Shot {
    Segment ray;
    vec3 flux;
};

/// Which of a sun's rays matter, as a quadtree over a plane that faces it. Through a window they are few, and rays
/// spread over the whole scene would nearly all be wasted. A few still are, so that none is left out.
class SunMap {
public:
    SunMap() = default;
    /// Favours the sunlit ends of the strides.
    SunMap(const RayScene& rays, const Emitter& sun, std::span<const Stride> strides);

    /// Whether some of those ends are sunlit, but too few for paths to find them well.
    bool isSparse() const { return m_isSparse; }
    /// A ray along `direction`, which is near the sun's. `choice` picks a cell, and `place` a point in it.
    Shot shoot(float choice, const vec2& place, const vec3& direction) const;
    /// Of those rays round the sun's own ray through `position`, for each square metre.
    float density(const vec3& position) const { return densityAt(vec2(position * m_axes)); }

private:
    /// Quarters are numbered x + 2y.
    struct Node {
        std::array<float, 4> chance;
        std::array<unsigned, 4> child; ///< 0 for a leaf.
    };

    struct Square {
        vec2 corner{0};
        float side = 0;
    };

    unsigned addNode(const std::vector<vec2>& points, int depth);
    float densityAt(vec2 point) const;
    float evenPart() const { return m_nodes.empty() ? 1 : 0.1F; }

    std::vector<Node> m_nodes;
    glm::mat3 m_axes{1};
    Square m_mapped;
    Square m_whole;
    float m_depth = 0;  ///< Of the plane along the sun's direction, among the surfaces that matter.
    float m_before = 0; ///< The same, before all geometry.
    bool m_isSparse = false;
};

} // namespace lampwright
