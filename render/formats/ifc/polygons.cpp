#include "render/formats/ifc/polygons.h"

#include "render/formats/ifc/effort.h"
#include "render/formats/ifc/placement.h"

#include <ranges>

namespace lampwright::ifc {
namespace {

constexpr double sameLevel = 1e-7;

Mapped atLevel(const MappedEdge& edge, double x)
{
    return x == edge.to.flat.x
               ? edge.to
               : between(edge.from, edge.to, (x - edge.from.flat.x) / (edge.to.flat.x - edge.from.flat.x));
}

bool isConvexLoop(const Path& loop, const dvec3& normal)
{
    // A star turns the same way at every corner too, but doubles back when seen from its first.
    for (size_t i = 0; i < loop.size(); ++i) {
        const dvec3& next = loop[(i + 1) % loop.size()];
        if (dot(cross(next - loop[i], loop[(i + 2) % loop.size()] - next), normal) < -1e-12 ||
            dot(cross(loop[i] - loop[0], next - loop[0]), normal) < -1e-12)
            return false;
    }
    return true;
}

/// A convex polygon that grows strip by strip.
struct Growing {
    Trapezoid last;
    Path lower;
    Path upper;

    bool canTake(const Trapezoid& next) const
    {
        const auto turn = [](const MappedEdge& a, const MappedEdge& b) {
            const dvec2 first = normalize(a.to.flat - a.from.flat);
            const dvec2 second = normalize(b.to.flat - b.from.flat);
            return first.x * second.y - first.y * second.x;
        };
        return distance(last.lower.to.flat, next.lower.from.flat) < sameLevel &&
               distance(last.upper.to.flat, next.upper.from.flat) < sameLevel &&
               next.upper.from.flat.y - next.lower.from.flat.y > sameLevel &&
               (next.lowerIndex == last.lowerIndex || turn(last.lower, next.lower) > -1e-9) &&
               (next.upperIndex == last.upperIndex || turn(last.upper, next.upper) < 1e-9);
    }

    void take(const Trapezoid& next)
    {
        if (lower.empty() || next.lowerIndex != last.lowerIndex)
            lower.push_back(next.lower.from.position);
        if (upper.empty() || next.upperIndex != last.upperIndex)
            upper.push_back(next.upper.from.position);
        last = next;
    }

    Path polygon() const
    {
        Path corners = lower;
        corners.insert(corners.end(), {last.lower.to.position, last.upper.to.position});
        corners.insert(corners.end(), upper.rbegin(), upper.rend());
        return corners;
    }
};

} // namespace

Mapped between(const Mapped& a, const Mapped& b, double fraction)
{
    return {a.flat + fraction * (b.flat - a.flat), a.position + fraction * (b.position - a.position)};
}

void sliceRegion(std::vector<MappedEdge> edges, std::vector<double> levels,
                 const std::function<void(const std::vector<Trapezoid>&)>& takeStrip)
{
    spend(100 * edges.size());
    for (const MappedEdge& edge : edges) {
        if (!(length(edge.from.flat) + length(edge.to.flat) < 1e12))
            throw Error("a point is out of range");
        levels.insert(levels.end(), {edge.from.flat.x, edge.to.flat.x});
    }
    std::ranges::sort(levels);
    levels.erase(std::unique(levels.begin(), levels.end(), [](double a, double b) { return b - a < sameLevel; }),
                 levels.end());
    for (MappedEdge& edge : edges) {
        for (Mapped* end : {&edge.from, &edge.to})
            end->flat.x = std::ranges::upper_bound(levels, end->flat.x)[-1];
        if (edge.from.flat.x > edge.to.flat.x)
            std::swap(edge.from, edge.to);
    }
    std::ranges::stable_sort(edges, {}, [](const MappedEdge& edge) { return edge.from.flat.x; });

    std::vector<size_t> active;
    std::vector<Trapezoid> strip;
    size_t begun = 0;
    for (size_t level = 0; level + 1 < levels.size();) {
        const double from = levels[level];
        double to = levels[level + 1];
        while (begun < edges.size() && edges[begun].from.flat.x <= from)
            active.push_back(begun++);
        std::erase_if(active, [&](size_t edge) { return edges[edge].to.flat.x <= from; });

        // The strip narrows until no two edges cross within it.
        for (double before = infinity; to < before;) {
            before = to;
            spend(20 + 50 * active.size());
            std::vector<std::tuple<double, double, size_t>> heights;
            for (const size_t edge : active) {
                const double start = atLevel(edges[edge], from).flat.y;
                heights.emplace_back(start + atLevel(edges[edge], to).flat.y, start, edge);
            }
            std::ranges::sort(heights);
            std::ranges::copy(std::views::elements<2>(heights), active.begin());
            for (size_t i = 1; i < heights.size(); ++i) {
                const double first = std::get<1>(heights[i]) - std::get<1>(heights[i - 1]);
                const double last = std::get<0>(heights[i]) - std::get<0>(heights[i - 1]) - first;
                if (first * last >= 0 || std::min(std::abs(first), std::abs(last)) < samePlace)
                    continue;
                const double crossing = std::lerp(from, before, first / (first - last));
                if (crossing > from + sameLevel && crossing < before - sameLevel)
                    to = std::min(to, crossing);
            }
        }

        strip.clear();
        const auto part = [&](size_t edge) { return MappedEdge{atLevel(edges[edge], from), atLevel(edges[edge], to)}; };
        for (size_t i = 1; i < active.size(); i += 2)
            strip.push_back({part(active[i - 1]), part(active[i]), active[i - 1], active[i]});
        takeStrip(strip);
        if (to == levels[level + 1])
            ++level;
        else
            levels[level] = to;
    }
}

std::vector<Path> convexPieces(const std::vector<Path>& loops)
{
    if (loops.empty())
        return {};
    const Path& outer = *std::ranges::max_element(loops, {}, [](const Path& loop) { return length(areaOf(loop)); });
    dvec3 normal = areaOf(outer);
    if (!(length(normal) > 1e-16))
        return {};
    normal = normalize(normal);
    if (loops.size() == 1 && isConvexLoop(outer, normal))
        return loops;

    // Strips across the longest edge give the fewest pieces in a building's right angles.
    dvec3 longest(0);
    for (size_t i = 1; i < outer.size(); ++i)
        if (distance(outer[i], outer[i - 1]) > length(longest))
            longest = outer[i] - outer[i - 1];
    const dmat3 axes(frameAt(dvec3(0), normal, normalize(longest)));
    const auto mapped = [&](const dvec3& point) { return Mapped{dvec2((point - outer[0]) * axes), point}; };
    std::vector<MappedEdge> edges;
    for (const Path& loop : loops)
        for (size_t i = 0; i < loop.size(); ++i)
            edges.push_back({mapped(loop[i]), mapped(loop[(i + 1) % loop.size()])});

    std::vector<Path> pieces;
    std::vector<Growing> growing;
    const auto takeStrip = [&](const std::vector<Trapezoid>& strip) {
        std::vector<Growing> grown;
        auto old = growing.begin();
        for (const Trapezoid& next : strip) {
            for (; old != growing.end() && old->last.lower.to.flat.y < next.lower.from.flat.y - sameLevel; ++old)
                pieces.push_back(old->polygon());
            grown.push_back(old != growing.end() && old->canTake(next) ? std::move(*old++) : Growing{next});
            grown.back().take(next);
        }
        for (; old != growing.end(); ++old)
            pieces.push_back(old->polygon());
        growing = std::move(grown);
    };
    sliceRegion(std::move(edges), {}, takeStrip);
    takeStrip({});
    return pieces;
}

} // namespace lampwright::ifc
