#include "render/scene/solids.h"

#include "render/scene/joints.h"

#include <map>
#include <numeric>

namespace lampwright {
namespace {

/// Sets of members that are joined.
class Shells {
public:
    explicit Shells(size_t count) : m_parents(count) { std::iota(m_parents.begin(), m_parents.end(), 0U); }

    unsigned of(unsigned member)
    {
        while (m_parents[member] != member)
            member = m_parents[member] = m_parents[m_parents[member]];
        return member;
    }

    void join(unsigned a, unsigned b)
    {
        const unsigned shell = of(b);
        m_parents[of(a)] = shell;
    }

private:
    std::vector<unsigned> m_parents;
};

/// Those that no other triangle shares.
std::vector<Joints::Edge> openEdgesOf(const Joints& joints)
{
    std::vector<Joints::Edge> open;
    joints.forEachSeam([&](std::span<const Joints::Edge> seam) {
        if (seam.size() % 2 == 1)
            open.push_back(seam.back());
    });
    return open;
}

/// Each hole counts as the largest shadow of its rim.
double areaOfHoles(const Mesh& mesh, const std::vector<Joints::Edge>& open)
{
    Shells rims(mesh.positions.size());
    for (const auto& [from, to, triangle] : open)
        rims.join(from, to);
    std::map<unsigned, dvec3> areas;
    for (const auto& [from, to, triangle] : open) {
        const unsigned rim = rims.of(from);
        const dvec3 origin(mesh.positions[rim]);
        areas.try_emplace(rim, 0).first->second +=
            cross(dvec3(mesh.positions[from]) - origin, dvec3(mesh.positions[to]) - origin) / 2.0;
    }
    return std::accumulate(areas.begin(), areas.end(), 0.0,
                           [](double sum, const auto& hole) { return sum + length(hole.second); });
}

/// Of some triangles.
struct Bulk {
    double area = 0;
    double volume = 0; ///< Less than 0 where they look inwards.

    /// `apex` is any point near them, and the same for all.
    void add(const Mesh& mesh, unsigned index, bool isTurned, const dvec3& apex)
    {
        const glm::uvec3& triangle = mesh.triangles[index];
        const auto corner = [&](int i) { return dvec3(mesh.positions[triangle[i]]) - apex; };
        const dvec3 own = cross(corner(1) - corner(0), corner(2) - corner(0)) / 2.0;
        area += length(own);
        volume += dot(own, corner(0)) / (isTurned ? -3 : 3);
    }

    bool hasVolume() const { return std::abs(volume) > 1e-6 * area * std::sqrt(area); }
};

bool looksInwards(const Mesh& mesh, const std::vector<unsigned>& skin, const std::vector<bool>& isTurned)
{
    // From its middle, so that a hole cannot change the sign.
    dvec3 middle(0);
    for (const unsigned index : skin)
        middle += dvec3(mesh.positions[mesh.triangles[index].x]) / static_cast<double>(skin.size());
    Bulk bulk;
    for (const unsigned index : skin)
        bulk.add(mesh, index, isTurned[index], middle);
    return bulk.hasVolume() && bulk.volume < 0;
}

/// Leaves `isSolid` empty.
Solids skinsOf(const Mesh& mesh, const Joints& joints)
{
    // Triangle i has the sides 2i and 2i + 1. Neighbours that are wound alike run along their seam in opposite ways.
    Shells sides(2 * mesh.triangles.size());
    joints.forEachSeam([&](std::span<const Joints::Edge> seam) {
        if (seam.size() == 2)
            for (const unsigned side : {0U, 1U})
                sides.join(2 * seam[0].triangle + side,
                           2 * seam[1].triangle + (seam[0].from == seam[1].from ? 1 - side : side));
    });
    Solids solids;
    std::map<unsigned, std::vector<unsigned>> bySide;
    for (unsigned index = 0; index < mesh.triangles.size(); ++index) {
        const unsigned front = sides.of(2 * index);
        const unsigned back = sides.of(2 * index + 1);
        bySide[std::min(front, back)].push_back(index);
        solids.isTurned.push_back(back < front);
    }
    for (auto& [side, skin] : bySide) {
        if (looksInwards(mesh, skin, solids.isTurned))
            for (const unsigned index : skin)
                solids.isTurned[index].flip();
        solids.skins.push_back(std::move(skin));
    }
    return solids;
}

std::vector<bool> closedTriangles(const Mesh& mesh, const Joints& joints, const std::vector<bool>& isTurned)
{
    const std::vector<unsigned>& welded = joints.welded;
    Shells shells(welded.size());
    for (const glm::uvec3& triangle : mesh.triangles)
        for (int i = 1; i < 3; ++i)
            shells.join(welded[triangle[i]], welded[triangle.x]);

    std::vector<Bulk> bulks(welded.size());
    for (unsigned index = 0; index < mesh.triangles.size(); ++index) {
        const unsigned shell = shells.of(welded[mesh.triangles[index].x]);
        bulks[shell].add(mesh, index, isTurned[index], dvec3(mesh.positions[shell]));
    }
    const double wholeArea =
        std::accumulate(bulks.begin(), bulks.end(), 0.0, [](double sum, const Bulk& bulk) { return sum + bulk.area; });

    constexpr double mostHoles = 0.1; // Of the area. A cup's mouth is about twice that.
    const std::vector<Joints::Edge> open = openEdgesOf(joints);
    std::vector<bool> isOpen(welded.size());
    if (!mesh.isMeantSolid || areaOfHoles(mesh, open) > mostHoles * wholeArea)
        for (const Joints::Edge& edge : open)
            isOpen[shells.of(edge.from)] = true;

    std::vector<bool> isSolid;
    for (const glm::uvec3& triangle : mesh.triangles) {
        // A sheet with a second face for its back has no open edge, but nothing inside.
        const unsigned shell = shells.of(welded[triangle.x]);
        isSolid.push_back(!isOpen[shell] && bulks[shell].hasVolume());
    }
    return isSolid;
}

} // namespace

Solids solidsOf(const Mesh& mesh)
{
    if (mesh.cutaway)
        return {.isSolid = std::vector(mesh.triangles.size(), false)};
    const Joints joints(mesh);
    Solids solids = skinsOf(mesh, joints);
    solids.isSolid = closedTriangles(mesh, joints, solids.isTurned);
    return solids;
}

} // namespace lampwright
