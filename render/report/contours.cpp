#include "render/report/contours.h"

#include <utility>

namespace lampwright {

NodeGrid::NodeGrid(const ivec2& nodes, const std::function<double(const ivec2&)>& valueAt) : m_nodes(nodes)
{
    for (int y = 0; y < nodes.y; ++y)
        for (int x = 0; x < nodes.x; ++x)
            m_values.push_back(valueAt({x, y}));
}

std::vector<Contour> NodeGrid::contoursAt(double level) const
{
    std::vector<Contour> contours;
    Crossings crossings = crossingsOf(level);
    // Open lines first, from their ends; what is left are loops.
    for (const size_t ways : {1, 2})
        for (const auto& [edge, onward] : crossings)
            if (onward.size() == ways)
                contours.push_back(takeLine(crossings, edge, level));
    return contours;
}

/// Marching squares.
NodeGrid::Crossings NodeGrid::crossingsOf(double level) const
{
    Crossings crossings;
    for (int y = 0; y + 1 < m_nodes.y; ++y) {
        for (int x = 0; x + 1 < m_nodes.x; ++x) {
            const int first = y * m_nodes.x + x;
            const std::array corners{first, first + 1, first + m_nodes.x + 1, first + m_nodes.x};
            const auto isAbove = [&](size_t corner) { return m_values[corners[corner % 4]] >= level; };
            std::vector<Edge> edges;
            double sum = 0;
            for (size_t corner = 0; corner < 4; ++corner) {
                sum += m_values[corners[corner]];
                if (isAbove(corner) != isAbove(corner + 1))
                    edges.emplace_back(std::minmax(corners[corner], corners[(corner + 1) % 4]));
            }
            // At a saddle, the middle of the square says which corners are cut off.
            if (edges.size() == 4 && (sum / 4 >= level) != isAbove(0))
                std::ranges::rotate(edges, edges.begin() + 1);
            for (size_t i = 0; i < edges.size(); ++i)
                crossings[edges[i]].push_back(edges[i ^ 1]);
        }
    }
    return crossings;
}

Contour NodeGrid::takeLine(Crossings& crossings, Edge edge, double level) const
{
    const auto placeOf = [&](int index) { return dvec2(ivec2(index % m_nodes.x, index / m_nodes.x)); };
    Contour contour;
    while (true) {
        const auto [from, to] = edge;
        const double part = (level - m_values[from]) / (m_values[to] - m_values[from]);
        contour.push_back(placeOf(from) + part * (placeOf(to) - placeOf(from)));
        std::vector<Edge>& onward = crossings[edge];
        if (onward.empty())
            return contour;
        const Edge next = onward.back();
        onward.pop_back();
        std::erase(crossings[next], std::exchange(edge, next));
    }
}

} // namespace lampwright
