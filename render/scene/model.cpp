#include "render/scene/model.h"

#include <bit>
#include <map>

namespace lampwright {
namespace {

/// Whether each axis goes along an axis, so that a box stays a box.
bool keepsAxes(const dmat3& axes)
{
    for (int i = 0; i < 3; ++i) {
        const dvec3 size = abs(axes[i]);
        if (size.x + size.y + size.z > (1 + 1e-6) * largestOf(size))
            return false;
    }
    return true;
}

Box turnedBounds(const Mesh& mesh, const dmat3& axes)
{
    Box box;
    for (const glm::uvec3& triangle : mesh.triangles) {
        for (int i = 0; i < 3; ++i) {
            const dvec3 corner = axes * dvec3(mesh.positions[triangle[i]]);
            box = {min(box.min, corner), max(box.max, corner)};
        }
    }
    return box;
}

/// The viewport asks for the same bounds every frame, so those of large meshes are kept.
Box keptTurnedBounds(const std::shared_ptr<const Mesh>& mesh, const dmat3& axes)
{
    constexpr size_t fewTriangles = 100;
    constexpr size_t mostKept = 4096;
    if (mesh->triangles.size() <= fewTriangles)
        return turnedBounds(*mesh, axes);
    struct Kept {
        std::weak_ptr<const Mesh> mesh;
        Box bounds;
    };
    thread_local std::map<std::pair<const Mesh*, std::array<double, 9>>, Kept> known;
    if (known.size() > mostKept)
        known.clear();
    Kept& kept = known[{mesh.get(), std::bit_cast<std::array<double, 9>>(axes)}];
    if (kept.mesh.expired())
        kept = {mesh, turnedBounds(*mesh, axes)};
    return kept.bounds;
}

} // namespace

Box boundsOf(const std::vector<Part>& parts)
{
    Box box;
    std::vector<const Part*> turned;
    for (const Part& part : parts) {
        if (keepsAxes(part.transform))
            box.include(part.bounds());
        else
            turned.push_back(&part);
    }
    // A turned box is larger than what it holds, so the vertices decide wherever it would stick out.
    for (const Part* part : turned) {
        Box loose = part->bounds();
        loose.include(box);
        if (loose == box)
            continue;
        const Box tight = keptTurnedBounds(part->mesh, part->transform);
        box.include(Box{tight.min + dvec3(part->transform[3]), tight.max + dvec3(part->transform[3])});
    }
    return box;
}

size_t triangleCount(const std::vector<Part>& parts)
{
    size_t count = 0;
    for (const Part& part : parts)
        count += part.mesh->triangles.size();
    return count;
}

} // namespace lampwright
