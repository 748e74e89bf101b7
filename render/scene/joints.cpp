#include "render/scene/joints.h"

namespace lampwright {
namespace {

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

} // namespace

Joints::Joints(const Mesh& mesh) : welded(weldedVertices(mesh))
{
    edges.reserve(3 * mesh.triangles.size());
    for (unsigned index = 0; index < mesh.triangles.size(); ++index) {
        const glm::uvec3& triangle = mesh.triangles[index];
        const glm::uvec3 corner(welded[triangle.x], welded[triangle.y], welded[triangle.z]);
        if (corner.x != corner.y && corner.y != corner.z && corner.z != corner.x)
            for (int i = 0; i < 3; ++i)
                edges.push_back({corner[i], corner[(i + 1) % 3], index});
    }
    std::ranges::sort(edges, {}, &Edge::ends);
}

} // namespace lampwright
