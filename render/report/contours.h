#pragma once

#include "render/scene/geometry.h"

#include <functional>
#include <map>
#include <vector>

namespace lampwright {

/// Points on the edges between nodes, in units of nodes. It is closed, or ends at the border of the grid.
using Contour = std::vector<dvec2>;

/// Values on a grid, taken to run linearly from node to node.
class NodeGrid {
public:
    NodeGrid(const ivec2& nodes, const std::function<double(const ivec2&)>& valueAt);

    /// The lines that part values under `level` from the rest.
    std::vector<Contour> contoursAt(double level) const;

private:
    /// Between two neighbouring nodes, the lower index first.
    using Edge = std::pair<int, int>;
    /// For each edge that a level crosses, the edges to which its line goes on.
    using Crossings = std::map<Edge, std::vector<Edge>>;

    Crossings crossingsOf(double level) const;
    /// Follows one line from `edge`, and takes it out of `crossings`.
    Contour takeLine(Crossings& crossings, Edge edge, double level) const;

    ivec2 m_nodes;
    std::vector<double> m_values;
};

} // namespace lampwright
