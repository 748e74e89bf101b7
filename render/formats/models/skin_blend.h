#pragma once

#include "render/scene/geometry.h"

#include <vector>

namespace lampwright {

/// For each vertex of a skin, the weighted mean of its bones' transforms.
class SkinBlend {
public:
    /// `loose` moves the vertices that no bone holds.
    SkinBlend(size_t vertexCount, const dmat4& loose) : m_sums(vertexCount, dmat4(0)), m_loose(loose) {}

    void add(size_t vertex, const dmat4& bone, double weight)
    {
        if (vertex < m_sums.size() && weight > 0)
            m_sums[vertex] += weight * bone;
    }

    dvec3 positionAt(size_t vertex, const dvec3& position) const { return at(vertex) * dvec4(position, 1); }

    /// Not of unit length.
    vec3 normalAt(size_t vertex, const vec3& normal) const
    {
        return transpose(inverse(dmat3(at(vertex)))) * dvec3(normal);
    }

private:
    dmat4 at(size_t vertex) const
    {
        const double weight = vertex < m_sums.size() ? m_sums[vertex][3][3] : 0;
        return weight > 0 ? m_sums[vertex] / weight : m_loose;
    }

    std::vector<dmat4> m_sums;
    dmat4 m_loose;
};

} // namespace lampwright
