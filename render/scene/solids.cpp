#include "render/scene/solids.h"

#include <map>
#include <numeric>

namespace lampwright {
namespace {

/// For each vertex, the first that stands in the same place. Files repeat vertices wherever normals or textures break.
std::vector<unsigned> weldedVertices(const Mesh& mesh)
{
    const double grain = 1e-6 * mesh.bounds.radius() + 1e-30;
    std::vector<std::pair<std::array<double, 3>, unsigned>> places;
    for (const vec3& position : mesh.positions) {
        const dvec3 place = round((dvec3(position) - mesh.bounds.min) / grain);
        places.push_back({{place.x, place.y, place.z}, static_cast<unsigned>(places.size())});
    }
    std::ranges::sort(places);
    std::vector<unsigned> welded(places.size());
    for (size_t i = 0; i < places.size(); ++i)
        welded[places[i].second] =
            i > 0 && places[i].first == places[i - 1].first ? welded[places[i - 1].second] : places[i].second;
    return welded;
}

/// Sets of vertices that edges join.
class Shells {
public:
    explicit Shells(size_t count) : m_parents(count) { std::iota(m_parents.begin(), m_parents.end(), 0U); }

    unsigned of(unsigned vertex)
    {
        while (m_parents[vertex] != vertex)
            vertex = m_parents[vertex] = m_parents[m_parents[vertex]];
        return vertex;
    }

    void join(unsigned a, unsigned b)
    {
        const unsigned shell = of(b);
        m_parents[of(a)] = shell;
    }

private:
    std::vector<unsigned> m_parents;
};

/// Between welded vertices, as its triangle runs.
struct Edge {
    unsigned from, to;

    std::pair<unsigned, unsigned> ends() const { return std::minmax(from, to); }
};

/// Those that no other triangle shares.
std::vector<Edge> openEdgesOf(std::vector<Edge> edges)
{
    std::ranges::sort(edges, {}, &Edge::ends);
    std::vector<Edge> open;
    for (size_t i = 0; i < edges.size(); ++i) {
        if (i + 1 < edges.size() && edges[i].ends() == edges[i + 1].ends())
            ++i;
        else
            open.push_back(edges[i]);
    }
    return open;
}

/// Each hole counts as the largest shadow of its rim.
double areaOfHoles(const Mesh& mesh, const std::vector<Edge>& open)
{
    Shells rims(mesh.positions.size());
    for (const auto& [from, to] : open)
        rims.join(from, to);
    std::map<unsigned, dvec3> areas;
    for (const auto& [from, to] : open) {
        const unsigned rim = rims.of(from);
        const dvec3 origin(mesh.positions[rim]);
        areas.try_emplace(rim, 0).first->second +=
            cross(dvec3(mesh.positions[from]) - origin, dvec3(mesh.positions[to]) - origin) / 2.0;
    }
    return std::accumulate(areas.begin(), areas.end(), 0.0,
                           [](double sum, const auto& hole) { return sum + length(hole.second); });
}

} // namespace

std::vector<bool> solidTriangles(const Mesh& mesh)
{
    if (mesh.cutaway)
        return std::vector(mesh.triangles.size(), false);
    const std::vector<unsigned> welded = weldedVertices(mesh);
    Shells shells(welded.size());
    std::vector<Edge> edges;
    for (const glm::uvec3& triangle : mesh.triangles) {
        for (int i = 0; i < 3; ++i) {
            const Edge edge{welded[triangle[i]], welded[triangle[(i + 1) % 3]]};
            if (edge.from != edge.to)
                edges.push_back(edge);
            shells.join(edge.from, edge.to);
        }
    }

    struct Measures {
        bool isOpen = false;
        double area = 0;
        double volume = 0;
    };
    std::vector<Measures> measures(welded.size());
    double wholeArea = 0;
    for (const glm::uvec3& triangle : mesh.triangles) {
        const unsigned shell = shells.of(welded[triangle.x]);
        const auto corner = [&](int i) { return dvec3(mesh.positions[triangle[i]]) - dvec3(mesh.positions[shell]); };
        const dvec3 area = cross(corner(1) - corner(0), corner(2) - corner(0)) / 2.0;
        measures[shell].area += length(area);
        wholeArea += length(area);
        measures[shell].volume += dot(area, corner(0)) / 3;
    }

    constexpr double mostHoles = 0.1; // Of the area. A cup's mouth is about twice that.
    const std::vector<Edge> open = openEdgesOf(std::move(edges));
    if (!mesh.isMeantSolid || areaOfHoles(mesh, open) > mostHoles * wholeArea)
        for (const Edge& edge : open)
            measures[shells.of(edge.from)].isOpen = true;

    std::vector<bool> isSolid;
    for (const glm::uvec3& triangle : mesh.triangles) {
        // A sheet with a second face for its back has no open edge, but nothing inside.
        const Measures& shell = measures[shells.of(welded[triangle.x])];
        isSolid.push_back(!shell.isOpen && std::abs(shell.volume) > 1e-6 * std::pow(shell.area, 1.5));
    }
    return isSolid;
}

} // namespace lampwright
