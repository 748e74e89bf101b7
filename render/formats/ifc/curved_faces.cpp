#include "render/formats/ifc/curved_faces.h"

#include "render/formats/ifc/curves.h"
#include "render/formats/ifc/effort.h"
#include "render/formats/ifc/placement.h"
#include "render/formats/ifc/polygons.h"
#include "render/formats/ifc/profiles.h"
#include "render/formats/ifc/splines.h"

#include <glm/ext.hpp>

#include <ranges>

namespace lampwright::ifc {
namespace {

/// Any surface as a net of points, bilinear between them. Its parameters are the points' indices.
class Net {
public:
    explicit Net(std::vector<Path> rows) : m_rows(std::move(rows))
    {
        if (m_rows.size() < 2 || m_rows[0].size() < 2)
            throw Error("a curved face has no extent");
        m_cells = ivec2(m_rows.size() - 1, m_rows[0].size() - 1);
        for (int u = 0; u < m_cells.x; ++u)
            for (int v = 0; v < m_cells.y; ++v)
                m_boxes.push_back(boxAround({m_rows[u][v], m_rows[u + 1][v], m_rows[u][v + 1], m_rows[u + 1][v + 1]}));
        for (int axis = 0; axis < 2; ++axis) {
            m_isClosed[axis] = m_cells[axis] > 2;
            for (int i = 0; i <= m_cells[1 - axis]; ++i)
                m_isClosed[axis] &= distance(axis ? m_rows[i].front() : m_rows.front()[i],
                                             axis ? m_rows[i].back() : m_rows.back()[i]) < samePlace;
        }
    }

    Net transposed() const
    {
        std::vector<Path> columns(m_rows[0].size());
        for (const Path& row : m_rows)
            for (size_t v = 0; v < row.size(); ++v)
                columns[v].push_back(row[v]);
        return Net(std::move(columns));
    }

    dvec2 size() const { return m_cells; }
    bool isClosed(int axis) const { return m_isClosed[axis]; }

    /// Whether the first or last line of constant `axis` is all one point.
    bool hasPole(int axis, double at) const
    {
        return distance(pointAt(axis ? dvec2(0, at) : dvec2(at, 0)),
                        pointAt(axis ? dvec2(size().x / 2, at) : dvec2(at, size().y / 2))) < samePlace;
    }

    dvec3 pointAt(dvec2 place) const
    {
        for (int axis = 0; axis < 2; ++axis)
            if (m_isClosed[axis])
                place[axis] = glm::mod(place[axis], size()[axis]);
        const ivec2 cell = clamp(ivec2(floor(place)), ivec2(0), m_cells - 1);
        const dvec2 part = place - dvec2(cell);
        const auto along = [&](const Path& row) { return mix(row[cell.y], row[cell.y + 1], part.y); };
        return mix(along(m_rows[cell.x]), along(m_rows[cell.x + 1]), part.x);
    }

    /// Of the nearest point.
    dvec2 placeOf(const dvec3& point) const
    {
        spend(4 * m_boxes.size() + 300);
        const auto gapTo = [&](const Box& box) { return distance(point, clamp(point, box.min, box.max)); };
        const auto likeliest = std::ranges::min_element(m_boxes, {}, gapTo) - m_boxes.begin();
        auto best = nearestIn(int(likeliest), point);
        for (int cell = 0; cell < std::ssize(m_boxes); ++cell)
            if (gapTo(m_boxes[cell]) < best.first)
                if (const auto other = nearestIn(cell, point); other.first < best.first)
                    best = other;
        // A corner that all but lies on a line of the net would make slivers.
        return mix(best.second, round(best.second), lessThan(abs(best.second - round(best.second)), dvec2(1e-3)));
    }

private:
    std::pair<double, dvec2> nearestIn(int index, const dvec3& point) const
    {
        spend(50);
        const ivec2 cell(index / m_cells.y, index % m_cells.y);
        const Path& first = m_rows[cell.x];
        const Path& second = m_rows[cell.x + 1];
        const auto fraction = [&](const dvec3& a, const dvec3& b) {
            return std::clamp(dot(point - a, b - a) / (dot(b - a, b - a) + 1e-30), 0.0, 1.0);
        };
        dvec2 part(0.5);
        for (int round = 0; round < 8; ++round) {
            part.y = fraction(mix(first[cell.y], second[cell.y], part.x),
                              mix(first[cell.y + 1], second[cell.y + 1], part.x));
            part.x = fraction(mix(first[cell.y], first[cell.y + 1], part.y),
                              mix(second[cell.y], second[cell.y + 1], part.y));
        }
        if (!(part.x + part.y >= 0))
            throw Error("a point is out of range");
        return {distance(point, pointAt(dvec2(cell) + part)), dvec2(cell) + part};
    }

    std::vector<Path> m_rows;
    std::vector<Box> m_boxes;
    ivec2 m_cells{};
    std::array<bool, 2> m_isClosed{};
};

/// `line` drawn out along `direction`, far enough to pass `loops`.
Net extrudedNet(const Path& line, const dvec3& direction, const Box& loops)
{
    std::vector<Path> rows;
    for (const dvec3& point : line) {
        const dvec3 middle = point + direction * dot(loops.centre() - point, direction);
        rows.push_back({middle - direction * loops.radius(), middle + direction * loops.radius()});
    }
    return Net(std::move(rows));
}

Net revolvedNet(const Path& line, const dmat4& axis)
{
    const dmat4 local = inverse(axis);
    double radius = 0;
    for (const dvec3& point : line)
        radius = std::max(radius, length(dvec2(moved(local, point))));
    const size_t steps = std::min<size_t>(stepsFor(radius, 2 * pi), line.size() > 2 ? 96 : 360);
    spend(50 * steps * line.size());
    std::vector<Path> rows(steps + 1);
    for (size_t i = 0; i <= steps; ++i) {
        const dmat4 turn = rotate(axis, 2 * pi * double(i) / double(steps), dvec3(0, 0, 1)) * local;
        for (const dvec3& point : line)
            rows[i].push_back(moved(turn, point));
    }
    return Net(std::move(rows));
}

Net netOf(const Node& surface, const Box& loops)
{
    if (surface.is("IFCBSPLINESURFACEWITHKNOTS", "IFCRATIONALBSPLINESURFACEWITHKNOTS"))
        return Net(sampleSplineSurface(surface));
    if (surface.is("IFCSURFACEOFLINEAREXTRUSION", "IFCSURFACEOFREVOLUTION")) {
        const dmat4 frame = transformOf(surface[1]);
        const Section section = sectionOf(surface[0]);
        if (section.empty() || section[0].loops[0].empty())
            throw Error("a curved face has no extent");
        Path line = section[0].loops[0];
        if (!section[0].isOpen)
            line.push_back(line.front());
        for (dvec3& point : line)
            point = moved(frame, point);
        return surface.is("IFCSURFACEOFREVOLUTION")
                   ? revolvedNet(line, frame * transformOf(surface[2]))
                   : extrudedNet(line, dmat3(frame) * directionOf(surface[2], {0, 0, 1}), loops);
    }
    if (!surface.is("IFCCYLINDRICALSURFACE", "IFCSPHERICALSURFACE", "IFCTOROIDALSURFACE"))
        throw surface.unknown();
    const dmat4 frame = transformOf(surface[0]);
    const double radius = surface[1].metres();
    if (surface.is("IFCCYLINDRICALSURFACE"))
        return extrudedNet(arcOf(frame, dvec2(radius), 0, 2 * pi), frame[2], loops);
    const dmat4 upright = rotate(frame, pi / 2, dvec3(1, 0, 0));
    return revolvedNet(surface.is("IFCSPHERICALSURFACE")
                           ? arcOf(upright, dvec2(radius), -pi / 2, pi)
                           : arcOf(translate(upright, dvec3(radius, 0, 0)), dvec2(surface[2].metres()), 0, 2 * pi),
                       frame);
}

/// How far along the path each of its points lies.
std::vector<double> lengthsAlong(const Path& path)
{
    std::vector<double> lengths{0};
    for (size_t i = 1; i < path.size(); ++i)
        lengths.push_back(lengths.back() + distance(path[i - 1], path[i]));
    return lengths;
}

/// `path` as so many stretches of one length.
Path evenlyDivided(const Path& path, size_t stretches)
{
    const std::vector<double> lengths = lengthsAlong(path);
    Path points;
    for (size_t i = 0; i < stretches && path.size() > 1; ++i) {
        const double at = lengths.back() * double(i) / double(stretches);
        const size_t next = std::upper_bound(lengths.begin() + 1, lengths.end() - 1, at) - lengths.begin();
        points.push_back(
            mix(path[next], path[next - 1], (lengths[next] - at) / (lengths[next] - lengths[next - 1] + 1e-30)));
    }
    points.resize(stretches + 1, path.back());
    return points;
}

/// The edges that run round a face as four, with corners where they turn most sharply.
std::vector<Path> fourSidesOf(std::vector<Path> edges)
{
    std::erase_if(edges, [](const Path& edge) { return edge.size() < 2; });
    if (edges.size() < 2)
        throw Error("a curved face does not lie on its surface");
    while (edges.size() > 4) {
        spend(20 * edges.size());
        const auto straightness = [&](size_t i) {
            const Path& next = edges[(i + 1) % edges.size()];
            return dot(unitOf(edges[i].back() - edges[i].end()[-2]), unitOf(next[1] - next[0]));
        };
        const size_t gentlest = std::ranges::max(std::views::iota(size_t(0), edges.size()), {}, straightness);
        std::ranges::rotate(edges, edges.begin() + std::ptrdiff_t(gentlest));
        extendPath(edges[0], edges[1]);
        edges.erase(edges.begin() + 1);
    }
    if (edges.size() == 2)
        edges.insert(edges.begin() + 1, {edges[0].back()});
    edges.resize(4, {edges[0].front()});
    return edges;
}

/// Coons's patch between four sides.
Net spannedNet(std::vector<Path> edges)
{
    const auto stretchesOf = [&](size_t i) {
        return std::clamp<size_t>(std::max(edges[i].size(), edges[i + 2].size()), 2, 49) - 1;
    };
    const std::array counts{stretchesOf(0), stretchesOf(1)};
    for (size_t i = 0; i < 4; ++i) {
        edges[i] = evenlyDivided(edges[i], counts[i % 2]);
        if (i >= 2)
            std::ranges::reverse(edges[i]);
    }
    std::vector<Path> rows(counts[0] + 1);
    for (size_t u = 0; u <= counts[0]; ++u) {
        spend(50 * counts[1]);
        for (size_t v = 0; v <= counts[1]; ++v) {
            const dvec2 part = dvec2(u, v) / dvec2(counts[0], counts[1]);
            const auto bulge = [&](const Path& edge) { return edge[u] - mix(edge.front(), edge.back(), part.x); };
            rows[u].push_back(mix(edges[3][v], edges[1][v], part.x) + mix(bulge(edges[0]), bulge(edges[2]), part.y));
        }
    }
    return Net(std::move(rows));
}

/// The sides of a spannedNet() on its map.
std::vector<Mapped> mappedRim(const Net& net, const std::vector<Path>& sides)
{
    const std::array<dvec2, 5> corners{dvec2(0), {net.size().x, 0}, net.size(), {0, net.size().y}, dvec2(0)};
    std::vector<Mapped> rim;
    for (size_t side = 0; side < 4; ++side) {
        const std::vector<double> lengths = lengthsAlong(sides[side]);
        for (size_t i = 0; i + 1 < lengths.size(); ++i)
            rim.push_back(
                {corners[side] + (corners[side + 1] - corners[side]) * (lengths[i] / (lengths.back() + 1e-30)),
                 sides[side][i]});
        rim.push_back({corners[side + 1], sides[side].back()});
    }
    rim.push_back(rim.front());
    return rim;
}

/// The loop on the net's map, with its first point again at the end. It does not jump at a seam, so a loop that goes
/// round the surface ends a whole turn from its start.
std::vector<Mapped> mappedLoop(const Net& net, const Path& loop)
{
    std::vector<Mapped> placed;
    for (const dvec3& point : loop)
        placed.push_back({net.placeOf(point), point});

    // A pole is a whole line of the map, along which the loop goes from where it arrives to where it leaves.
    std::vector<Mapped> points;
    for (size_t i = 0; i < placed.size(); ++i) {
        points.push_back(placed[i]);
        for (int axis = 0; axis < 2; ++axis) {
            const double at = placed[i].flat[axis];
            if ((at == 0 || at == net.size()[axis]) && net.hasPole(axis, at)) {
                points.back().flat[1 - axis] = placed[(i + placed.size() - 1) % placed.size()].flat[1 - axis];
                points.push_back(placed[i]);
                points.back().flat[1 - axis] = placed[(i + 1) % placed.size()].flat[1 - axis];
                break;
            }
        }
    }
    points.push_back(points.front());
    for (size_t i = 1; i < points.size(); ++i)
        for (int axis = 0; axis < 2; ++axis)
            if (net.isClosed(axis))
                points[i].flat[axis] =
                    points[i - 1].flat[axis] +
                    std::remainder(points[i].flat[axis] - points[i - 1].flat[axis], net.size()[axis]);
    return points;
}

int turnsOf(const Net& net, const std::vector<Mapped>& loop, int axis)
{
    return int(std::lround((loop.back().flat[axis] - loop.front().flat[axis]) / net.size()[axis]));
}

/// The edges of `loops`, all within one turn of a closed net.
std::vector<MappedEdge> edgesOnMap(const Net& net, const std::vector<std::vector<Mapped>>& loops, bool isForwards)
{
    const dvec2 size = net.size();
    const auto middleOf = [](const std::vector<Mapped>& loop) {
        const auto [low, high] = std::ranges::minmax(loop, {}, [](const Mapped& point) { return point.flat.y; });
        return (low.flat.y + high.flat.y) / 2;
    };
    std::vector<MappedEdge> edges;
    int turns = 0;
    for (const std::vector<Mapped>& loop : loops) {
        turns += turnsOf(net, loop, 0);
        const double lift = net.isClosed(1) ? size.y * std::round((middleOf(loops[0]) - middleOf(loop)) / size.y) : 0;
        for (size_t i = 1; i < loop.size(); ++i) {
            auto [from, to] = MappedEdge{loop[i - 1], loop[i]};
            if (from.flat.x > to.flat.x)
                std::swap(from, to);
            const dvec2 shift(net.isClosed(0) ? -size.x * std::floor(from.flat.x / size.x) : 0, lift);
            from.flat += shift;
            to.flat += shift;
            if (net.isClosed(0) && to.flat.x > size.x) {
                const Mapped seam = between(from, to, (size.x - from.flat.x) / (to.flat.x - from.flat.x));
                edges.push_back({{{0, seam.flat.y}, seam.position}, {to.flat - dvec2(size.x, 0), to.position}});
                to = seam;
            }
            edges.push_back({from, to});
        }
    }
    const auto addRim = [&](double v) {
        for (int u = 0; u < size.x; ++u)
            edges.push_back({{{u, v}, net.pointAt({u, v})}, {{u + 1, v}, net.pointAt({u + 1, v})}});
    };
    if (turns % 2 != 0) { // A cap, which ends at a pole. The face lies to the left of its loop.
        const bool hasBoth = net.hasPole(1, 0) == net.hasPole(1, size.y);
        addRim((hasBoth ? (turns > 0) == isForwards : net.hasPole(1, size.y)) ? size.y : 0);
    } else if (loops.empty()) {
        addRim(0);
        addRim(size.y);
    }
    return edges;
}

/// From one edge of a strip to the other: along the face's own `upright` edges, and elsewhere through the net's lines.
std::vector<Mapped> sideOfStrip(const Net& net, const std::vector<MappedEdge>& upright, const Mapped& lower,
                                const Mapped& upper)
{
    const double u = lower.flat.x;
    std::vector<Mapped> side;
    std::vector<dvec2> covered;
    spend(2 * upright.size());
    for (const auto& [from, to] : upright) {
        if (std::abs(net.isClosed(0) ? std::remainder(from.flat.x - u, net.size().x) : from.flat.x - u) > 1e-6)
            continue;
        covered.emplace_back(std::min(from.flat.y, to.flat.y), std::max(from.flat.y, to.flat.y));
        for (const Mapped& end : {from, to})
            if (end.flat.y > lower.flat.y + 1e-6 && end.flat.y < upper.flat.y - 1e-6)
                side.push_back(end);
    }
    for (auto line = std::lround(std::floor(lower.flat.y + 0.05)) + 1; double(line) < upper.flat.y - 0.05; ++line) {
        spend(100 + covered.size());
        const dvec2 place(u, line);
        if (std::ranges::none_of(covered, [&](const dvec2& span) { return place.y >= span.x && place.y <= span.y; }))
            side.push_back({place, net.pointAt(place)});
    }
    std::ranges::sort(side, {}, [](const Mapped& point) { return point.flat.y; });
    side.insert(side.begin(), lower);
    side.push_back(upper);
    return side;
}

} // namespace

std::vector<Path> curvedFaceOf(const Node& surface, const std::vector<Path>& loops, const std::vector<Path>& outerEdges,
                               bool isForwards)
{
    Box bounds;
    for (const Path& loop : loops)
        bounds.include(boxAround(loop));
    Net net = netOf(surface, bounds);
    std::vector<std::vector<Mapped>> mapped;
    const auto mapLoops = [&] {
        mapped.clear();
        for (const Path& loop : loops)
            if (loop.size() > 2)
                mapped.push_back(mappedLoop(net, loop));
    };
    mapLoops();
    // Revit misplaces some surfaces, and makes others too short. The edges are what it has right.
    const auto isAstray = [&](const Mapped& point) {
        return distance(point.position, net.pointAt(point.flat)) > 0.001 + 0.03 * bounds.radius();
    };
    const auto goesRound = [&](const std::vector<Mapped>& loop) { return turnsOf(net, loop, 1) != 0; };
    if (std::ranges::any_of(std::views::join(mapped), isAstray)) {
        const std::vector<Path> sides = fourSidesOf(outerEdges);
        net = spannedNet(sides);
        isForwards = true;
        mapLoops();
        mapped[0] = mappedRim(net, sides);
    } else if (std::ranges::any_of(mapped, goesRound) || (net.size().x == 1 && net.size().y > 1)) {
        net = net.transposed();
        isForwards = !isForwards;
        mapLoops();
    }

    std::vector<double> levels;
    for (int u = 0; net.size().y > 1 && u < net.size().x; ++u)
        levels.push_back(u);
    std::vector<Path> triangles;
    const std::vector<MappedEdge> edges = edgesOnMap(net, mapped, isForwards);
    std::vector<MappedEdge> upright;
    std::ranges::copy_if(edges, std::back_inserter(upright),
                         [](const MappedEdge& edge) { return edge.to.flat.x - edge.from.flat.x < 1e-7; });
    sliceRegion(edges, levels, [&](const std::vector<Trapezoid>& strip) {
        for (const Trapezoid& piece : strip) {
            const std::vector<Mapped> left = sideOfStrip(net, upright, piece.lower.from, piece.upper.from);
            const std::vector<Mapped> right = sideOfStrip(net, upright, piece.lower.to, piece.upper.to);
            for (size_t l = 0, r = 0; l + 1 < left.size() || r + 1 < right.size();) {
                Path triangle{left[l].position, right[r].position};
                const bool isLeftNext =
                    r + 1 == right.size() || (l + 1 < left.size() && left[l + 1].flat.y < right[r + 1].flat.y);
                triangle.push_back(isLeftNext ? left[++l].position : right[++r].position);
                if (!isForwards)
                    std::ranges::reverse(triangle);
                triangles.push_back(std::move(triangle));
            }
        }
    });
    return triangles;
}

} // namespace lampwright::ifc
