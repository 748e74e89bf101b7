#pragma once

#include "render/lights/flux_table.h"

#include <span>

namespace lampwright {

/// Picks one of many lights, roughly in proportion to what it gives a surface, in time logarithmic in their number.
/// Each node weighs its sixteen children at once in vector registers.
class LightTree {
public:
    /// A light, or a cluster of them.
    struct Entry {
        vec3 centre; ///< For a sun, the unit vector towards it.
        float radius;
        vec3 axis;
        Lobe lobe; ///< Scaled by the light's strength.
        int link;  ///< A light's index, or the complement of a node's.
    };

    struct Choice {
        int light = 0;
        float chance = 0; ///< 0 where no light can reach the surface.
    };

    LightTree() = default;
    explicit LightTree(std::vector<Entry> lights);

    bool isEmpty() const { return m_nodes.empty(); }
    /// Makes a choice for each `u`. For a tree of suns, `position` is zero.
    void choose(const vec3& position, const vec3& normal, std::span<const float> u, std::span<Choice> choices) const;
    /// How likely choose() is to pick that light of this tree.
    float chanceOf(int light, const vec3& position, const vec3& normal) const;

private:
    static constexpr size_t width = 16;
    using Lanes = std::array<float, width>;

    /// Where a light or a node hangs.
    struct Branch {
        int node = -1;
        size_t lane = 0;
    };

    /// A node's children as one surface sees them.
    struct Odds {
        Lanes importance;
        Lanes cumulative;
        float total = 0;
    };

    struct Node {
        std::array<Lanes, 3> centre, axis;
        Lanes radius, omni, axial, focus, cosLimit, nearField;
        std::array<int, width> link;
        size_t count;
        Branch parent;

        Odds odds(const vec3& position, const vec3& normal) const;
    };

    int addNode(std::span<Entry> lights, const Branch& parent);

    std::vector<Node> m_nodes;
    std::vector<Branch> m_leaves; ///< By a light's index.
};

} // namespace lampwright
