#include "render/formats/ifc/boundaries.h"

#include "render/formats/ifc/curved_faces.h"
#include "render/formats/ifc/curves.h"
#include "render/formats/ifc/placement.h"
#include "render/formats/ifc/polygons.h"

namespace lampwright::ifc {
namespace {

Path edgePath(const Node& oriented)
{
    const Node edge = oriented[2];
    const dvec3 from = pointOf(edge[0]);
    const dvec3 to = pointOf(edge[1]);
    Path path = edge.is("IFCEDGECURVE") ? pathBetween(edge[2], from, to, !edge[3].isFalse()) : Path{from, to};
    if (oriented[3].isFalse())
        std::ranges::reverse(path);
    return path;
}

/// In the order and direction in which they run round the face. A plain polygon comes as one.
std::vector<Path> edgesOf(const Node& bound)
{
    const Node loop = bound[0];
    std::vector<Path> edges;
    if (loop.is("IFCPOLYLOOP"))
        std::ranges::transform(loop[0].items(), std::back_inserter(edges.emplace_back()), pointOf);
    else if (loop.is("IFCEDGELOOP"))
        std::ranges::transform(loop[0].items(), std::back_inserter(edges), edgePath);
    else if (!loop.is("IFCVERTEXLOOP"))
        throw loop.unknown();
    if (bound[1].isFalse()) {
        std::ranges::reverse(edges);
        std::ranges::for_each(edges, std::ranges::reverse);
    }
    return edges;
}

Path loopThrough(const std::vector<Path>& edges)
{
    Path path;
    for (const Path& edge : edges)
        extendPath(path, edge);
    if (path.size() > 1 && distance(path.front(), path.back()) <= samePlace)
        path.pop_back();
    return path;
}

unsigned addStyle(Shape& shape, const Node& style, unsigned otherwise)
{
    if (!style)
        return otherwise;
    shape.styles.push_back({style});
    return static_cast<unsigned>(shape.styles.size());
}

void addShell(Shape& shape, const Node& shell, const Relations& relations)
{
    const unsigned shellStyle = addStyle(shape, relations.styleOf(shell), 0);
    for (const Node& face : shell[0].items()) {
        std::vector<Path> loops;
        std::vector<Path> outerEdges;
        for (const Node& bound : face[0].items()) {
            std::vector<Path> edges = edgesOf(bound);
            loops.push_back(loopThrough(edges));
            if (loops.size() == 1 || bound.is("IFCFACEOUTERBOUND")) {
                outerEdges = std::move(edges);
                std::swap(loops.front(), loops.back());
            }
        }
        const bool isCurved = face[1] && !face[1].is("IFCPLANE");
        const unsigned style = addStyle(shape, relations.styleOf(face), shellStyle);
        for (Path& piece :
             isCurved ? curvedFaceOf(face[1], loops, outerEdges, !face[2].isFalse()) : convexPieces(loops))
            shape.add({std::move(piece), isCurved, style});
    }
}

/// The style of each face of a set that an IfcIndexedColourMap colours.
std::vector<unsigned> addColors(Shape& shape, const Node& set, const Relations& relations)
{
    const Node map = relations.colorMapOf(set);
    std::vector<unsigned> styles;
    if (!map || relations.styleOf(set))
        return styles;
    const size_t colors = map[2][0].items().size();
    for (size_t i = 0; i < colors; ++i)
        shape.styles.push_back({map, i});
    for (const Node& index : map[3].items())
        styles.push_back(static_cast<unsigned>(index.count(colors)));
    return styles;
}

Shape faceSetOf(const Node& set, const Relations& relations)
{
    const bool isPolygonal = set.is("IFCPOLYGONALFACESET");
    Path points = pointListOf(set[0]);
    const auto indexed = [&](const Node& indices) {
        Path path;
        for (const Node& index : indices.items())
            path.push_back(points[index.count(points.size()) - 1]);
        return path;
    };
    // The first edition of IFC4 has a list of lists here, which indexes normals.
    if (const Node order = set[isPolygonal ? 3 : 4]; order && order[0].isNumber())
        points = indexed(order);

    Shape shape;
    const std::vector<unsigned> colors = addColors(shape, set, relations);
    const std::vector<Node> faces = set[isPolygonal ? 2 : 3].items();
    for (size_t i = 0; i < faces.size(); ++i) {
        std::vector<Path> loops{indexed(isPolygonal ? faces[i][0] : faces[i])};
        if (isPolygonal)
            std::ranges::transform(faces[i][1].items(), std::back_inserter(loops), indexed);
        const unsigned style = addStyle(shape, relations.styleOf(faces[i]), i < colors.size() ? colors[i] : 0);
        for (Path& piece : convexPieces(loops))
            shape.add({std::move(piece), false, style});
    }
    return shape;
}

Shape boundedPlaneOf(const Node& item)
{
    std::vector<Path> loops{pathOf(item[1])};
    std::ranges::transform(item[2].items(), std::back_inserter(loops), pathOf);
    Shape shape;
    for (Path& piece : convexPieces(loops))
        shape.add({std::move(piece)});
    shape.transform(transformOf(item[0][0]));
    return shape;
}

} // namespace

std::optional<Shape> boundedShapeOf(const Node& item, const Relations& relations)
{
    if (item.is("IFCTRIANGULATEDFACESET", "IFCTRIANGULATEDIRREGULARNETWORK", "IFCPOLYGONALFACESET"))
        return faceSetOf(item, relations);
    if (item.is("IFCCURVEBOUNDEDPLANE"))
        return boundedPlaneOf(item);
    Shape shape;
    if (item.is("IFCFACETEDBREP", "IFCFACETEDBREPWITHVOIDS", "IFCADVANCEDBREP", "IFCADVANCEDBREPWITHVOIDS")) {
        addShell(shape, item[0], relations);
        for (const Node& cavity : item[1].items())
            addShell(shape, cavity, relations);
        shape.faceOutwards();
    } else if (item.is("IFCFACEBASEDSURFACEMODEL", "IFCSHELLBASEDSURFACEMODEL")) {
        for (const Node& shell : item[0].items())
            addShell(shape, shell, relations);
    } else if (item.is("IFCCLOSEDSHELL", "IFCOPENSHELL", "IFCCONNECTEDFACESET")) {
        addShell(shape, item, relations);
    } else {
        return {};
    }
    return shape;
}

} // namespace lampwright::ifc
