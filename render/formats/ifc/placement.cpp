#include "render/formats/ifc/placement.h"

namespace lampwright::ifc {
namespace {

dmat4 operatorOf(const Node& node)
{
    const bool is3D = node.type().find("3D") != std::string_view::npos;
    const dvec3 z = is3D ? directionOf(node[4], {0, 0, 1}) : dvec3(0, 0, 1);
    const dvec3 y = directionOf(node[1], dvec3(0));
    dmat4 frame = frameAt(pointOf(node[2]), z, directionOf(node[0], is3D || !node[1] ? dvec3(1, 0, 0) : cross(y, z)));
    if (dot(dvec3(frame[1]), y) < 0)
        frame[1] = -frame[1];
    const double scale = node[3].number(1);
    frame[0] *= scale;
    frame[1] *= node[is3D ? 5 : 4].number(scale);
    frame[2] *= is3D ? node[6].number(scale) : 1;
    return frame;
}

/// Where two straight axes of a grid cross, each moved to its left by an offset.
dvec3 gridCrossingOf(const Node& crossing)
{
    const dvec3 offsets = coordinatesOf(crossing[1]);
    std::array<dvec3, 2> lines{};
    for (int i = 0; i < 2; ++i) {
        const Node axis = crossing[0][i];
        if (!axis[1].is("IFCPOLYLINE") || axis[1][0][2])
            throw Error("placement on a curved grid is not read");
        const dvec3 start = pointOf(axis[1][0][0]);
        const dvec3 along = unitOf(pointOf(axis[1][0][1]) - start) * (axis[2].isFalse() ? -1.0 : 1.0);
        lines[i] = {-along.y, along.x, along.y * start.x - along.x * start.y - offsets[i]};
    }
    const dvec3 point = cross(lines[0], lines[1]);
    return {dvec2(point) / point.z, offsets.z};
}

} // namespace

dvec3 unitOf(const dvec3& vector)
{
    if (!std::isnormal(length(vector)))
        throw Error("a direction has no length");
    return normalize(vector);
}

dvec3 coordinatesOf(const Node& list)
{
    return {list[0].metres(), list[1].metres(), list[2].metres(0)};
}

dvec3 pointOf(const Node& point)
{
    const Node place = point.is("IFCVERTEXPOINT") ? point[0] : point;
    if (!place.is("IFCCARTESIANPOINT"))
        throw place.unknown();
    return coordinatesOf(place[0]);
}

std::vector<dvec3> pointListOf(const Node& list)
{
    std::vector<dvec3> points;
    std::ranges::transform(list[0].items(), std::back_inserter(points), coordinatesOf);
    return points;
}

dvec3 directionOf(const Node& direction, const dvec3& ifUnset)
{
    if (!direction)
        return ifUnset;
    const Node ratios = direction[0];
    return unitOf({ratios[0].number(), ratios[1].number(), ratios[2].number(0)});
}

dmat4 frameAt(const dvec3& origin, const dvec3& z, const dvec3& x)
{
    dvec3 y = cross(z, x);
    if (length(y) < 1e-9)
        y = cross(z, std::abs(z.x) < 0.9 ? dvec3(1, 0, 0) : dvec3(0, 1, 0));
    y = unitOf(y);
    return {dvec4(cross(y, z), 0), dvec4(y, 0), dvec4(z, 0), dvec4(origin, 1)};
}

dmat4 transformOf(const Node& placement)
{
    if (!placement)
        return dmat4(1);
    if (placement.is("IFCAXIS2PLACEMENT3D", "IFCAXIS1PLACEMENT"))
        return frameAt(pointOf(placement[0]), directionOf(placement[1], {0, 0, 1}),
                       directionOf(placement[2], {1, 0, 0}));
    if (placement.is("IFCAXIS2PLACEMENT2D"))
        return frameAt(pointOf(placement[0]), {0, 0, 1}, directionOf(placement[1], {1, 0, 0}));
    if (placement.type().starts_with("IFCCARTESIANTRANSFORMATIONOPERATOR"))
        return operatorOf(placement);
    throw placement.unknown();
}

dmat4 transformOnGrid(const Node& crossing, const Node& aim)
{
    const dvec3 origin = gridCrossingOf(crossing);
    return frameAt(origin, {0, 0, 1},
                   aim.is("IFCVIRTUALGRIDINTERSECTION") ? gridCrossingOf(aim) - origin : directionOf(aim, {1, 0, 0}));
}

} // namespace lampwright::ifc
