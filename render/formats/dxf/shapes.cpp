#include "render/formats/dxf/shapes.h"

#include "render/formats/files.h"
#include "render/scene/limits.h"

#include <span>

namespace lampwright::dxf {
namespace {

constexpr double arcStep = pi / 36;

struct Vertex {
    dvec2 point;
    double bulge = 0; ///< The tangent of a quarter of the arc from here to the next.
};

/// Anticlockwise, and a whole turn where both are the same.
double sweepBetween(double from, double to)
{
    const double sweep = std::fmod(to - from, 2 * pi);
    return !std::isfinite(sweep) ? 0 : sweep > 1e-9 ? sweep : sweep + 2 * pi;
}

/// centre + cos t · major + sin t · minor, on to the shape's last path.
void addArc(Shape& shape, const dvec2& centre, const dvec2& major, const dvec2& minor, double start, double sweep)
{
    const auto at = [&](double angle) { return centre + std::cos(angle) * major + std::sin(angle) * minor; };
    const int steps = std::max(1, static_cast<int>(std::ceil(std::abs(sweep) / arcStep - 1e-6)));
    std::vector<dvec2>& path = shape.paths.back();
    for (int i = 0; i <= steps; ++i)
        path.push_back(at(i == steps && std::abs(sweep) > 2 * pi - 1e-6 ? start : start + sweep * i / steps));
    checkLimit(std::ssize(path), limits::planPoints, "points");
    if (std::abs(sweep) > glm::radians(10.0) && std::abs(sweep) < glm::radians(110.0) &&
        length(minor) > 0.9 * length(major))
        shape.swings.push_back({centre, {at(start), at(start + sweep)}});
}

void addPolyline(Shape& shape, std::vector<Vertex> vertices, bool isClosed)
{
    if (isClosed && !vertices.empty())
        vertices.push_back({vertices.front().point});
    std::vector<dvec2>& path = shape.paths.emplace_back();
    for (size_t i = 0; i < vertices.size(); ++i) {
        const auto& [from, bulge] = vertices[i];
        if (i + 1 == vertices.size() || std::abs(bulge) < 1e-6) {
            path.push_back(from);
            continue;
        }
        const dvec2 half = (vertices[i + 1].point - from) / 2.0;
        const dvec2 radius = -half - quarterTurned(half) * (1 / bulge - bulge) / 2.0;
        const size_t first = path.size();
        addArc(shape, from - radius, radius, quarterTurned(radius), 0, 4 * std::atan(bulge));
        path[first] = from;
        path.pop_back();
    }
}

std::vector<Vertex> verticesIn(std::span<const Group> groups)
{
    std::vector<Vertex> vertices;
    for (const Group& group : groups) {
        if (group.code == 10)
            vertices.push_back({{group.number(), 0}});
        else if (group.code == 20 && !vertices.empty())
            vertices.back().point.y = group.number();
        else if (group.code == 42 && !vertices.empty())
            vertices.back().bulge = group.number();
    }
    return vertices;
}

/// By de Boor's algorithm; through its fit points, or along its frame, where the knots do not suit.
std::vector<dvec2> splineOf(const Record& spline)
{
    constexpr int highestDegree = 11;
    const std::vector<dvec2> controls = spline.points(10);
    const std::vector<double> knots = spline.numbers(40);
    const std::vector<double> weights = spline.numbers(41);
    const size_t degree = std::clamp(spline.integer(71, 3), 1, highestDegree);
    if (controls.size() <= degree || knots.size() != controls.size() + degree + 1 || !std::ranges::is_sorted(knots))
        return spline.has(11) ? spline.points(11) : controls;
    const int steps = degree == 1 ? 1 : 6;
    std::vector<dvec2> path;
    for (size_t span = degree; span < controls.size(); ++span) {
        for (int step = path.empty() ? 0 : 1; step <= steps && knots[span] < knots[span + 1]; ++step) {
            const double t = std::lerp(knots[span], knots[span + 1], static_cast<double>(step) / steps);
            const size_t first = span - degree;
            std::array<dvec3, highestDegree + 1> mixed{};
            for (size_t i = 0; i <= degree; ++i)
                mixed[i] = dvec3(controls[first + i], 1) * (weights.size() == controls.size() ? weights[first + i] : 1);
            for (size_t round = 1; round <= degree; ++round)
                for (size_t i = degree; i >= round; --i)
                    mixed[i] = mix(mixed[i - 1], mixed[i],
                                   (t - knots[first + i]) / (knots[span + i + 1 - round] - knots[first + i]));
            path.push_back(dvec2(mixed[degree]) / mixed[degree].z);
        }
    }
    return path;
}

/// The runs of groups that each begin with `code`.
std::vector<Record> splitAt(std::span<const Group> groups, int code)
{
    std::vector<Record> runs;
    for (const Group& group : groups) {
        if (group.code == code)
            runs.emplace_back();
        if (!runs.empty())
            runs.back().groups.push_back(group);
    }
    return runs;
}

void addHatchEdge(Shape& shape, const Record& edge)
{
    const int type = edge.integer(72);
    if (type == 1) {
        shape.paths.push_back({edge.point(10), edge.point(11)});
    } else if (type == 2 || type == 3) {
        const dvec2 major = type == 2 ? dvec2(edge.number(40), 0) : edge.point(11);
        // A clockwise edge counts its angles clockwise too.
        const dvec2 minor = quarterTurned(major) * (type == 2 ? 1 : edge.number(40)) * (edge.integer(73) ? 1.0 : -1.0);
        const double start = glm::radians(edge.number(50));
        shape.paths.emplace_back();
        addArc(shape, edge.point(10), major, minor, start, sweepBetween(start, glm::radians(edge.number(51))));
    } else {
        shape.paths.push_back(edge.points(10));
    }
}

void addHatch(Shape& shape, const Record& hatch)
{
    constexpr int isPolyline = 2;
    constexpr int isTextBox = 8;
    // The pattern and its seed points follow the boundaries.
    const auto end = std::ranges::find(hatch.groups, 75, &Group::code);
    checkLimit(end - hatch.groups.begin(), limits::planPoints / 20, "values in one hatch's outline");
    for (const Record& boundary : splitAt({hatch.groups.begin(), end}, 92)) {
        if (boundary.integer(92) & isTextBox)
            continue;
        if (boundary.integer(92) & isPolyline)
            addPolyline(shape, verticesIn(boundary.groups), true);
        else
            for (const Record& edge : splitAt(boundary.groups, 72))
                addHatchEdge(shape, edge);
    }
    shape.swings.clear();
}

/// At each vertex, each of its lines states its distance along the mitre.
void addMultiline(Shape& shape, const Record& multiline)
{
    for (const Record& vertex : splitAt(multiline.groups, 11)) {
        const std::vector<Record> lines = splitAt(vertex.groups, 74);
        shape.paths.resize(std::max(shape.paths.size(), lines.size()));
        const dvec2 point = vertex.point(11);
        const dvec2 mitre = vertex.point(13);
        for (size_t i = 0; i < lines.size(); ++i)
            shape.paths[i].push_back(point + lines[i].number(41) * mitre);
    }
    const bool isClosed = multiline.integer(71) & 2;
    for (std::vector<dvec2>& path : shape.paths)
        if (isClosed)
            path.push_back(path.front());
}

dvec3 extrusionOf(const Record& entity)
{
    const dvec3 stated(entity.number(210), entity.number(220), entity.number(230, 1));
    return length(stated) > 1e-9 ? normalize(stated) : dvec3(0, 0, 1);
}

/// Of the entities whose points are stated on the sheet itself.
Shape sheetShapeOf(const Record& entity)
{
    Shape shape;
    if (entity.type == "LINE") {
        shape.paths = {{entity.point(10), entity.point(11)}};
    } else if (entity.type == "SPLINE") {
        shape.paths = {splineOf(entity)};
    } else if (entity.type == "MLINE") {
        addMultiline(shape, entity);
    } else if (entity.type == "ELLIPSE") {
        const dvec3 major(entity.point(11), entity.number(31));
        shape.paths.emplace_back();
        addArc(shape, entity.point(10), major, entity.number(40, 1) * cross(extrusionOf(entity), major),
               entity.number(41), sweepBetween(entity.number(41), entity.number(42, 2 * pi)));
    }
    return shape;
}

/// Of those that are stated in a plane of their own.
Shape planeShapeOf(const Record& entity, const std::vector<Record>& vertices)
{
    constexpr int isMesh = 16 | 64;
    constexpr int isSplineFrame = 16;
    Shape shape;
    if (entity.type == "ARC" || entity.type == "CIRCLE") {
        const double radius = entity.number(40);
        const double start = glm::radians(entity.number(50));
        shape.paths.emplace_back();
        addArc(shape, entity.point(10), {radius, 0}, {0, radius}, start,
               sweepBetween(start, glm::radians(entity.number(51))));
    } else if (entity.type == "LWPOLYLINE") {
        addPolyline(shape, verticesIn(entity.groups), entity.integer(70) & 1);
        shape.width = entity.number(43, std::min(entity.number(40), entity.number(41)));
    } else if (entity.type == "POLYLINE" && !(entity.integer(70) & isMesh)) {
        std::vector<Vertex> corners;
        for (const Record& vertex : vertices)
            if (!(vertex.integer(70) & isSplineFrame))
                corners.push_back({vertex.point(10), vertex.number(42)});
        addPolyline(shape, corners, entity.integer(70) & 1);
        shape.width = std::min(entity.number(40), entity.number(41));
    } else if (entity.type == "SOLID" || entity.type == "TRACE") {
        shape.paths = {{entity.point(10), entity.point(11), entity.point(entity.has(13) ? 13 : 12), entity.point(12),
                        entity.point(10)}};
    } else if (entity.type == "HATCH") {
        addHatch(shape, entity);
    }
    return shape;
}

} // namespace

Placement planeOf(const Record& entity)
{
    // DXF's "arbitrary axis algorithm".
    const dvec3 normal = extrusionOf(entity);
    const bool isLevel = std::abs(normal.x) < 1.0 / 64 && std::abs(normal.y) < 1.0 / 64;
    const dvec3 x = normalize(cross(isLevel ? dvec3(0, 1, 0) : dvec3(0, 0, 1), normal));
    const double elevation = entity.number(38, entity.number(30));
    return {dvec3(dvec2(x), 0), dvec3(dvec2(cross(normal, x)), 0), dvec3(elevation * dvec2(normal), 1)};
}

size_t Shape::pointCount() const
{
    size_t count = 0;
    for (const std::vector<dvec2>& path : paths)
        count += path.size() + 1;
    return count;
}

Shape shapeOf(const Record& entity, const std::vector<Record>& vertices)
{
    Shape shape = planeShapeOf(entity, vertices);
    if (shape.paths.empty())
        return sheetShapeOf(entity);
    const Placement plane = planeOf(entity);
    for (std::vector<dvec2>& path : shape.paths)
        for (dvec2& point : path)
            point = placed(plane, point);
    for (Drawing::Swing& swing : shape.swings)
        swing = {placed(plane, swing.centre), {placed(plane, swing.ends[0]), placed(plane, swing.ends[1])}};
    return shape;
}

} // namespace lampwright::dxf
