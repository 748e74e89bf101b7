#include "render/design/finding/regions.h"

#include <span>
#include <utility>

namespace lampwright::finding {
namespace {

class Sets {
public:
    size_t add() { return m_parents.emplace_back(m_parents.size()); }
    void unite(size_t a, size_t b) { m_parents[rootOf(a)] = rootOf(b); }

    size_t rootOf(size_t member)
    {
        while (m_parents[member] != member) {
            m_parents[member] = m_parents[m_parents[member]];
            member = m_parents[member];
        }
        return member;
    }

private:
    std::vector<size_t> m_parents;
};

/// Each drawn on a little, so that it crosses what it nearly meets. A tick joins those that pass side by side.
std::vector<Side> healed(const std::vector<Side>& lines, Effort& effort)
{
    const LineIndex runs(merged(lines, effort), effort);
    std::vector<Side> all = runs.lines();
    for (size_t i = 0; i < runs.lines().size(); ++i) {
        for (const dvec2& end : {runs[i].from, endOf(runs[i])}) {
            const auto passes = [&](size_t other) {
                const double gap = runs[other].distanceTo(end);
                return other != i && gap > 1e-7 && gap < slack &&
                       std::abs(crossOf(runs[i].along, runs[other].along)) < 0.3;
            };
            if (std::ranges::any_of(runs.near(end, slack), passes))
                all.push_back(lineBetween(end - 0.003 * runs[i].inwards, end + 0.003 * runs[i].inwards));
        }
    }
    all = merged(all, effort);
    for (Side& line : all)
        line = {line.at(-slack), line.along, line.inwards, line.length + 2 * slack};
    return all;
}

/// Lines cut wherever they cross. Arcs 2i and 2i + 1 are the two ways along one piece.
class Network {
public:
    Network(const LineIndex& lines, Effort& effort)
    {
        Sets same;
        std::vector<std::vector<std::pair<double, size_t>>> stops(lines.lines().size());
        for (size_t i = 0; i < stops.size(); ++i) {
            for (const size_t k : lines.near(lines[i], 0)) {
                if (k <= i || std::abs(crossOf(lines[i].along, lines[k].along)) < 1e-6)
                    continue;
                const double here = crossingOf(lines[i], lines[k]);
                const double there = crossingOf(lines[k], lines[i]);
                if (here < 0 || here > lines[i].length || there < 0 || there > lines[k].length)
                    continue;
                effort.spend(100);
                m_points.push_back(lines[i].at(here));
                stops[i].emplace_back(here, same.add());
                stops[k].emplace_back(there, m_points.size() - 1);
            }
        }
        for (auto& along : stops) {
            std::ranges::sort(along);
            for (size_t i = 1; i < along.size(); ++i)
                if (along[i].first - along[i - 1].first < 1e-6)
                    same.unite(along[i].second, along[i - 1].second);
        }
        for (size_t line = 0; line < stops.size(); ++line) {
            const dvec2& way = lines[line].along;
            for (size_t i = 1; i < stops[line].size(); ++i) {
                const size_t from = same.rootOf(stops[line][i - 1].second);
                const size_t to = same.rootOf(stops[line][i].second);
                if (from != to)
                    m_arcs.insert(m_arcs.end(), {{from, std::atan2(way.y, way.x)}, {to, std::atan2(-way.y, -way.x)}});
            }
        }
    }

    /// Each has its region on the left: anticlockwise round a region, and clockwise round a group of lines.
    std::vector<std::vector<size_t>> loops() const
    {
        std::vector<std::vector<size_t>> leaving(m_points.size());
        for (size_t arc = 0; arc < m_arcs.size(); ++arc)
            leaving[m_arcs[arc].from].push_back(arc);
        std::vector<size_t> next(m_arcs.size());
        for (std::vector<size_t>& arcs : leaving) {
            std::ranges::sort(arcs, {}, [&](size_t arc) { return m_arcs[arc].angle; });
            for (size_t i = 0; i < arcs.size(); ++i)
                next[arcs[(i + 1) % arcs.size()] ^ 1] = arcs[i];
        }
        std::vector<std::vector<size_t>> found;
        std::vector<bool> isWalked(m_arcs.size());
        for (size_t first = 0; first < m_arcs.size(); ++first) {
            if (!isWalked[first])
                found.emplace_back();
            for (size_t arc = first; !isWalked[arc]; arc = next[arc]) {
                isWalked[arc] = true;
                found.back().push_back(arc);
            }
        }
        return found;
    }

    /// Those with the same region on both sides enclose nothing.
    void dropLoosePieces()
    {
        std::vector<size_t> loopOf(m_arcs.size());
        const std::vector<std::vector<size_t>> all = loops();
        for (size_t loop = 0; loop < all.size(); ++loop)
            for (const size_t arc : all[loop])
                loopOf[arc] = loop;
        std::vector<Arc> kept;
        for (size_t arc = 0; arc < m_arcs.size(); ++arc)
            if (loopOf[arc] != loopOf[arc ^ 1])
                kept.push_back(m_arcs[arc]);
        m_arcs = std::move(kept);
    }

    size_t arcCount() const { return m_arcs.size(); }
    const dvec2& startOf(size_t arc) const { return m_points[m_arcs[arc].from]; }

private:
    struct Arc {
        size_t from;
        double angle;
    };

    std::vector<dvec2> m_points;
    std::vector<Arc> m_arcs;
};

struct Loop {
    std::vector<size_t> arcs;
    Polygon outline;
    double signedArea;
};

bool holds(const Regions& all, size_t region, const dvec2& point)
{
    const dvec3 place = atHeight(point, 0);
    return all.boxes[region].meets({place, place}) && encloses(all.regions[region].outline, point);
}

} // namespace

double Region::width() const
{
    const double whole = areaOf(outline);
    const bool isRing = area < 0.6 * whole;
    const double half = (isRing ? perimeter : perimeterOf(outline)) / 2;
    return (half - std::sqrt(std::max(half * half - 4 * (isRing ? area : whole), 0.0))) / 2;
}

int Regions::at(const dvec2& point) const
{
    for (size_t i = 0; i < regions.size(); ++i)
        if (holds(*this, i, point))
            return static_cast<int>(i);
    return -1;
}

Regions regionsBetween(const std::vector<Side>& lines, Effort& effort)
{
    Network network(LineIndex(healed(lines, effort), effort), effort);
    network.dropLoosePieces();
    std::vector<Loop> loops;
    for (const std::vector<size_t>& arcs : network.loops()) {
        Polygon outline(arcs.size());
        std::ranges::transform(arcs, outline.begin(), [&](size_t arc) { return network.startOf(arc); });
        loops.push_back({arcs, outline, signedAreaOf(outline)});
    }
    std::ranges::sort(loops, {}, &Loop::signedArea);
    const auto firstRegion = std::ranges::upper_bound(loops, 0.0, {}, &Loop::signedArea);

    Regions result;
    std::vector<int> regionOf(network.arcCount(), -1);
    for (const Loop& loop : std::span(firstRegion, loops.end())) {
        for (const size_t arc : loop.arcs)
            regionOf[arc] = static_cast<int>(result.regions.size());
        result.regions.push_back({loop.outline, loop.signedArea, perimeterOf(loop.outline)});
        Box& box = result.boxes.emplace_back();
        for (const dvec2& corner : loop.outline)
            box.include(atHeight(corner, 0));
    }
    Sets groups;
    for (size_t i = 0; i < result.regions.size(); ++i)
        groups.add();
    for (size_t arc = 0; arc < regionOf.size(); arc += 2)
        if (regionOf[arc] >= 0 && regionOf[arc + 1] >= 0)
            groups.unite(regionOf[arc], regionOf[arc + 1]);

    std::vector<int> parents(result.regions.size(), -1); // By the root of each group.
    for (const Loop& hull : std::span(loops.begin(), firstRegion)) {
        size_t parent =
            std::ranges::upper_bound(loops, -hull.signedArea * (1 + 1e-6) + 1e-6, {}, &Loop::signedArea) - firstRegion;
        effort.spend((result.regions.size() - parent) / 8);
        while (parent < result.regions.size() && !holds(result, parent, hull.outline[0]))
            ++parent;
        if (parent == result.regions.size())
            continue;
        result.regions[parent].area += hull.signedArea;
        result.regions[parent].perimeter += perimeterOf(hull.outline);
        for (const size_t arc : hull.arcs) {
            if (regionOf[arc ^ 1] >= 0)
                parents[groups.rootOf(regionOf[arc ^ 1])] = static_cast<int>(parent);
            regionOf[arc] = static_cast<int>(parent);
        }
    }
    for (size_t i = 0; i < result.regions.size(); ++i)
        if (const int parent = parents[groups.rootOf(i)]; std::cmp_greater(parent, i))
            result.regions[i].parent = parent;
    for (size_t arc = 0; arc < regionOf.size(); arc += 2)
        result.borders.push_back(
            {lineBetween(network.startOf(arc), network.startOf(arc + 1)), {regionOf[arc], regionOf[arc + 1]}});
    return result;
}

} // namespace lampwright::finding
