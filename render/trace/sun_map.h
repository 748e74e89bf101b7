#pragma once

#include "render/trace/direct_share.h"

namespace lampwright {

/// Where light that bounces to the receivers tends to come from: the corners of some short random paths.
std::vector<SurfacePoint> surfacesAround(const RayScene& rays, std::span<const Receiver> receivers);

/// Which of a sun's rays matter, as a quadtree over a plane that faces it. Through a window they are few, and rays
/// spread over the whole scene would nearly all be wasted.
class SunMap {
public:
    SunMap() = default;
    /// Stays empty where so many of the surfaces are sunlit that paths find them well enough, or none is.
    SunMap(const RayScene& rays, const Source& sun, std::span<const SurfacePoint> surfaces);

    bool isEmpty() const { return m_nodes.empty(); }
    /// `choice` picks a cell, and `place` a point in it.
    Segment shoot(float choice, const vec2& place) const;
    /// Of those rays round the one through `position`, for each square metre.
    float density(const vec3& position) const;

private:
    /// Quarters are numbered x + 2y.
    struct Node {
        std::array<float, 4> chance;
        std::array<unsigned, 4> child; ///< 0 for a leaf.
    };

    unsigned addNode(const std::vector<vec2>& points, int depth);

    std::vector<Node> m_nodes;
    glm::mat3 m_axes{1};
    vec3 m_corner{0}; ///< Of the mapped square, along the axes, and before all geometry.
    float m_side = 0;
};

} // namespace lampwright
