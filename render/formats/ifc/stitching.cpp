#include "render/formats/ifc/stitching.h"

#include "render/formats/ifc/effort.h"

#include <ranges>

namespace lampwright::ifc {
namespace {

using Ring = std::vector<unsigned>;

class Stitcher {
public:
    explicit Stitcher(const Shape& shape)
    {
        const Box box = shape.bounds();
        m_origin = box.centre();
        m_tolerance = std::clamp(1e-4 * box.radius(), 1e-8, 3 * samePlace);
        weld(shape);
        splitLoneEdges();
        for (unsigned face = 0; face < m_rings.size(); ++face)
            triangulate(m_rings[face], face);
    }

    Stitched result;

private:
    /// Points are kept in this order, so that neighbours are found by a search. Few have the same.
    double rankOf(const dvec3& point) const { return dot(point - m_origin, dvec3(0.4327, 0.5731, 0.6959)); }

    void weld(const Shape& shape)
    {
        Path corners;
        std::vector<std::pair<double, unsigned>> order;
        for (const Face& face : shape.faces) {
            spend(40 * face.corners.size());
            for (const dvec3& corner : face.corners) {
                order.emplace_back(rankOf(corner), static_cast<unsigned>(corners.size()));
                corners.push_back(corner);
            }
        }
        std::ranges::sort(order);
        std::vector<unsigned> welded(corners.size());
        for (const auto& [rank, corner] : order) {
            size_t twin = m_ranks.size();
            for (size_t after = twin; after > 0 && m_ranks[after - 1] >= rank - m_tolerance; --after) {
                spend(2);
                if (distance(result.points[after - 1], corners[corner]) <= m_tolerance) {
                    twin = after - 1;
                    break;
                }
            }
            if (twin == m_ranks.size()) {
                m_ranks.push_back(rank);
                result.points.push_back(corners[corner]);
            }
            welded[corner] = static_cast<unsigned>(twin);
        }
        auto next = welded.begin();
        for (const Face& face : shape.faces) {
            Ring& ring = m_rings.emplace_back();
            std::unique_copy(next, next + std::ssize(face.corners), std::back_inserter(ring));
            next += std::ssize(face.corners);
            if (ring.front() == ring.back())
                ring.pop_back();
            if (ring.size() < 3)
                ring.clear();
        }
    }

    static quint64 keyOf(unsigned a, unsigned b) { return quint64(std::min(a, b)) << 32 | std::max(a, b); }

    /// An edge that no other face shares may have several shorter ones along it.
    void splitLoneEdges()
    {
        std::vector<quint64> edges;
        for (const Ring& ring : m_rings)
            for (size_t i = 0; i < ring.size(); ++i)
                edges.push_back(keyOf(ring[i], ring[(i + 1) % ring.size()]));
        std::ranges::sort(edges);
        std::vector<quint64> lone;
        for (const quint64 edge : edges) {
            if (!lone.empty() && lone.back() == edge)
                lone.pop_back();
            else
                lone.push_back(edge);
        }
        Ring ends;
        for (const quint64 edge : lone)
            ends.insert(ends.end(), {unsigned(edge >> 32), unsigned(edge)});
        std::ranges::sort(ends);
        ends.erase(std::unique(ends.begin(), ends.end()), ends.end());

        // A heap of loose triangles has only lone edges, and nothing to gain.
        qint64 triesLeft = 20'000'000;
        for (Ring& ring : m_rings) {
            Ring longer;
            for (size_t i = 0; i < ring.size(); ++i) {
                const unsigned next = ring[(i + 1) % ring.size()];
                longer.push_back(ring[i]);
                if (triesLeft > 0 && std::ranges::binary_search(lone, keyOf(ring[i], next)))
                    triesLeft -= addPointsBetween(longer, ring[i], next, ends);
            }
            ring = std::move(longer);
        }
    }

    /// Returns how many of the candidates it tried.
    qint64 addPointsBetween(Ring& ring, unsigned from, unsigned to, const Ring& candidates) const
    {
        const auto rank = [&](unsigned point) { return m_ranks[point]; };
        const auto first = std::ranges::lower_bound(candidates, rank(std::min(from, to)) - m_tolerance, {}, rank);
        const auto last = std::ranges::upper_bound(candidates, rank(std::max(from, to)) + m_tolerance, {}, rank);
        spend(20 + (last - first));
        const dvec3 step = result.points[to] - result.points[from];
        std::vector<std::pair<double, unsigned>> found;
        for (const unsigned point : std::ranges::subrange(first, last)) {
            const dvec3 offset = result.points[point] - result.points[from];
            const double part = dot(offset, step) / dot(step, step);
            if (part > 0 && part < 1 && point != to && distance(offset, part * step) <= m_tolerance)
                found.emplace_back(part, point);
        }
        std::ranges::sort(found);
        std::ranges::copy(std::views::values(found), std::back_inserter(ring));
        return last - first;
    }

    /// Cuts corners off a convex ring, but none that would make or leave a triangle without area.
    void triangulate(Ring ring, unsigned face)
    {
        const auto areaAt = [&](unsigned a, unsigned b, unsigned c) {
            return length(cross(result.points[b] - result.points[a], result.points[c] - result.points[a]));
        };
        double left = 0;
        for (size_t i = 2; i < ring.size(); ++i)
            left += areaAt(ring[0], ring[i - 1], ring[i]);
        for (size_t at = 0, refused = 0; ring.size() > 2; ++at) {
            spend(20 + ring.size() / 16);
            at %= ring.size();
            const glm::uvec3 ear(ring[(at + ring.size() - 1) % ring.size()], ring[at], ring[(at + 1) % ring.size()]);
            const double area = areaAt(ear.x, ear.y, ear.z);
            const double sliver = 2 * m_tolerance * distance(result.points[ear.x], result.points[ear.z]);
            if (ring.size() > 3 && std::min(area, left - area) <= sliver && refused++ < ring.size())
                continue;
            if (ear.x != ear.y && ear.y != ear.z && ear.z != ear.x)
                result.triangles.push_back({ear, face});
            ring.erase(ring.begin() + std::ptrdiff_t(at));
            left -= area;
            refused = 0;
        }
    }

    dvec3 m_origin{};
    double m_tolerance = 0;
    std::vector<double> m_ranks;
    std::vector<Ring> m_rings;
};

} // namespace

Stitched stitched(const Shape& shape)
{
    return std::move(Stitcher(shape).result);
}

} // namespace lampwright::ifc
