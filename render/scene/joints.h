#pragma once

#include "render/scene/model.h"

#include <span>

namespace lampwright {

/// How a mesh's triangles meet.
struct Joints {
    /// Between welded vertices, as its triangle runs.
    struct Edge {
        unsigned from, to;
        unsigned triangle;

        std::uint64_t ends() const { return std::uint64_t{std::min(from, to)} << 32 | std::max(from, to); }
    };

    explicit Joints(const Mesh& mesh);

    /// Calls `visit` with each span of the edges that have the same ends.
    template <typename Visit>
    void forEachSeam(Visit visit) const
    {
        for (auto first = edges.begin(), last = first; first != edges.end(); first = last) {
            last = std::find_if(first, edges.end(), [&](const Edge& edge) { return edge.ends() != first->ends(); });
            visit(std::span(first, last));
        }
    }

    /// For each vertex, the first that stands in the same place. Files repeat vertices wherever normals or textures
    /// break.
    std::vector<unsigned> welded;
    std::vector<Edge> edges; ///< Sorted by their ends. A triangle with two corners in one place has none.
};

} // namespace lampwright
