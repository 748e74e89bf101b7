#include "render/formats/ifc/glazing.h"

#include "render/formats/ifc/effort.h"
#include "render/formats/ifc/placement.h"
#include "render/formats/ifc/shape.h"
#include "render/scene/solids.h"

namespace lampwright::ifc {
namespace {

constexpr qint64 mostPairs = 200'000'000;
constexpr double thickestPane = 0.08; // Metres.

struct GlassTriangle {
    Path corners;
    dvec3 area;
    Box box;
    bool isSolid;

    /// Off its axes of symmetry, where another's edge might be.
    dvec3 middle() const { return 0.29 * corners[0] + 0.34 * corners[1] + 0.37 * corners[2]; }

    /// How far along a unit direction a line meets it, if it does so nearly head-on.
    std::optional<double> distanceAlong(const dvec3& from, const dvec3& direction) const
    {
        int turns = 0;
        for (int i = 0; i < 3; ++i)
            turns += dot(cross(corners[i] - from, corners[(i + 1) % 3] - from), direction) > 0 ? 1 : -1;
        if (std::abs(turns) < 3 || std::abs(dot(area, direction)) <= 0.9 * length(area))
            return {};
        return dot(area, corners[0] - from) / dot(area, direction);
    }
};

void addTriangles(std::vector<GlassTriangle>& triangles, const Mesh& mesh, const dmat4& transform)
{
    spend(300 * mesh.triangles.size());
    const std::vector<bool> isSolid = solidTriangles(mesh);
    for (size_t i = 0; i < mesh.triangles.size(); ++i) {
        Path corners;
        for (int k = 0; k < 3; ++k)
            corners.push_back(moved(transform, mesh.positions[mesh.triangles[i][k]]));
        triangles.push_back({corners, areaOf(corners), boxAround(corners), isSolid[i]});
    }
}

} // namespace

std::shared_ptr<const Mesh> withSingleSheets(const std::shared_ptr<const Mesh>& glass)
{
    std::vector<GlassTriangle> triangles;
    addTriangles(triangles, *glass, dmat4(1));
    const auto sheets = std::ranges::count(triangles, false, &GlassTriangle::isSolid);
    if (sheets == 0)
        return glass;
    if (sheets * std::ssize(triangles) > mostPairs)
        return nullptr;
    const auto isSecond = [&](const GlassTriangle& triangle) {
        if (triangle.isSolid)
            return false;
        // Of two sheets, the one that is farther this way stays; of two in one place, the one that faces this way.
        const dvec3 normal = normalize(triangle.area);
        const dvec3 way = dot(normal, dvec3(0.5318, 0.6143, 0.5829)) > 0 ? normal : -normal;
        const dvec3 middle = triangle.middle();
        spend(triangles.size() / 2);
        return std::ranges::any_of(triangles, [&](const GlassTriangle& other) {
            if (other.isSolid || !overlap(other.box, {middle, middle}, thickestPane))
                return false;
            spend(10);
            const double gap = other.distanceAlong(middle, way).value_or(infinity);
            return std::abs(gap) < samePlace ? way != normal && dot(other.area, way) > 0
                                             : gap > 0 && gap < thickestPane;
        });
    };
    Mesh single = *glass;
    single.triangles.clear();
    for (size_t i = 0; i < triangles.size(); ++i)
        if (!isSecond(triangles[i]))
            single.triangles.push_back(glass->triangles[i]);
    const bool isSame = single.triangles.size() == triangles.size() || single.triangles.empty();
    return isSame ? glass : std::make_shared<const Mesh>(std::move(single));
}

int panesAmong(const std::vector<Part>& glass)
{
    std::vector<GlassTriangle> triangles;
    for (const Part& part : glass)
        addTriangles(triangles, *part.mesh, part.transform);
    const GlassTriangle& largest =
        *std::ranges::max_element(triangles, {}, [](const GlassTriangle& one) { return length(one.area); });
    int halves = 0;
    for (const GlassTriangle& triangle : triangles)
        if (triangle.distanceAlong(largest.middle(), normalize(largest.area)))
            halves += triangle.isSolid ? 1 : 2;
    return std::max(halves / 2, 1);
}

} // namespace lampwright::ifc
