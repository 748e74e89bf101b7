#include "render/formats/models/backed_faces.h"

#include "render/scene/solids.h"

#include <tbb/parallel_for.h>
#include <tbb/parallel_sort.h>

#include <bit>
#include <set>

namespace lampwright {
namespace {

quint64 hashOfPlace(const vec3& position)
{
    const auto bits = [](float value) { return quint64{std::bit_cast<quint32>(value + 0.0F)}; }; // Which has no -0.
    return (((bits(position.x) << 32U | bits(position.y)) * 0x9E3779B97F4A7C15 >> 7U) + bits(position.z)) *
           0xD6E8FEB86659FD93;
}

constexpr int mostAtCorner = 2000; // Triangles that are looked at.

dvec3 areaOf(const std::array<vec3, 3>& triangle)
{
    return cross(dvec3(triangle[1]) - dvec3(triangle[0]), dvec3(triangle[2]) - dvec3(triangle[0]));
}

/// To a quarter of a degree.
bool areOpposed(const dvec3& a, const dvec3& b)
{
    return dot(a, b) < 0 && dot(a, b) * dot(a, b) > 0.99998 * dot(a, a) * dot(b, b);
}

/// A triangle among the meshes that stand in one place.
struct Facet {
    unsigned mesh;
    unsigned triangle;
};

/// For each of a mesh's triangles, the mesh that holds its other side, or -1. Empty where none has one.
using Backs = std::vector<int>;

class BackFinder {
public:
    explicit BackFinder(const std::vector<const Mesh*>& meshes) : m_meshes(meshes) {}

    std::vector<Backs> find() const
    {
        const std::vector<Facet> suspects = suspectFacets(suspectMeshes());
        std::vector<std::pair<quint64, unsigned>> corners;
        for (unsigned i = 0; i < suspects.size(); ++i)
            for (const vec3& corner : cornersOf(suspects[i]))
                corners.emplace_back(hashOfPlace(corner), i);
        tbb::parallel_sort(corners);

        std::vector<int> found(suspects.size());
        tbb::parallel_for(size_t(0), suspects.size(),
                          [&](size_t i) { found[i] = backOf(suspects[i], suspects, corners); });
        std::vector<Backs> backs(m_meshes.size());
        for (size_t i = 0; i < suspects.size(); ++i) {
            if (found[i] < 0)
                continue;
            backs[suspects[i].mesh].resize(m_meshes[suspects[i].mesh]->triangles.size(), -1);
            backs[suspects[i].mesh][suspects[i].triangle] = found[i];
        }
        return backs;
    }

private:
    std::array<vec3, 3> cornersOf(const Facet& facet) const
    {
        const Mesh& mesh = *m_meshes[facet.mesh];
        const glm::uvec3& corners = mesh.triangles[facet.triangle];
        return {mesh.positions[corners.x], mesh.positions[corners.y], mesh.positions[corners.z]};
    }

    /// The largest triangle of each of a few runs of a mesh's.
    std::vector<Facet> samplesOf(unsigned mesh) const
    {
        constexpr size_t runs = 32;
        const size_t count = m_meshes[mesh]->triangles.size();
        std::vector<Facet> samples;
        for (size_t first = 0, end = 0; first < count; first = end) {
            end = std::min(first + count / runs + 1, count);
            std::pair<float, size_t> largest(0, first);
            for (size_t i = first; i < end; ++i) {
                const std::array<vec3, 3> t = cornersOf({mesh, static_cast<unsigned>(i)});
                const vec3 area = cross(t[1] - t[0], t[2] - t[0]);
                if (dot(area, area) > largest.first)
                    largest = {dot(area, area), i};
            }
            samples.push_back({mesh, static_cast<unsigned>(largest.second)});
        }
        return samples;
    }

    /// Most meshes have no backs, so first of all: those where a sample meets a triangle that faces the other way.
    std::vector<unsigned> suspectMeshes() const
    {
        std::vector<std::vector<Facet>> samples(m_meshes.size());
        tbb::parallel_for(size_t(0), samples.size(),
                          [&](size_t i) { samples[i] = samplesOf(static_cast<unsigned>(i)); });
        std::multimap<quint64, Facet> byCorner;
        for (const std::vector<Facet>& ofMesh : samples)
            for (const Facet& sample : ofMesh)
                byCorner.emplace(hashOfPlace(cornersOf(sample)[0]), sample);
        const int shift = 58 - static_cast<int>(std::bit_width(byCorner.size()));
        std::vector<bool> mayBeCorner(size_t(1) << (64 - shift));
        for (const auto& [hash, sample] : byCorner)
            mayBeCorner[hash >> shift] = true;

        std::vector<std::atomic<bool>> isSuspect(m_meshes.size());
        const auto compare = [&](const Facet& facet, const vec3& corner) {
            const dvec3 area = areaOf(cornersOf(facet));
            auto at = byCorner.lower_bound(hashOfPlace(corner));
            for (int i = 0; i < mostAtCorner && at != byCorner.end() && at->first == hashOfPlace(corner); ++i, ++at)
                if (areOpposed(area, areaOf(cornersOf(at->second))))
                    isSuspect[facet.mesh] = isSuspect[at->second.mesh] = true;
        };
        tbb::parallel_for(size_t(0), m_meshes.size(), [&](size_t i) {
            const Mesh& mesh = *m_meshes[i];
            std::vector<uchar> isMarked(mesh.positions.size());
            std::ranges::transform(mesh.positions, isMarked.begin(), [&](const vec3& place) -> uchar {
                return mayBeCorner[hashOfPlace(place) >> shift];
            });
            for (unsigned k = 0; k < mesh.triangles.size(); ++k)
                for (int corner = 0; corner < 3; ++corner)
                    if (const unsigned vertex = mesh.triangles[k][corner]; isMarked[vertex])
                        compare({static_cast<unsigned>(i), k}, mesh.positions[vertex]);
        });
        std::vector<unsigned> suspects;
        for (unsigned i = 0; i < isSuspect.size(); ++i)
            if (isSuspect[i])
                suspects.push_back(i);
        return suspects;
    }

    /// Those at each of whose corners some triangle faces the other half of the sky.
    std::vector<Facet> suspectFacets(const std::vector<unsigned>& meshes) const
    {
        size_t vertexCount = 0;
        for (const unsigned mesh : meshes)
            vertexCount += std::min(m_meshes[mesh]->positions.size(), 3 * m_meshes[mesh]->triangles.size());
        const int shift = 63 - static_cast<int>(std::bit_width(vertexCount));
        std::vector<std::atomic<uchar>> halves(size_t(1) << (64 - shift));
        const auto halvesAt = [&](const vec3& place) -> std::atomic<uchar>& {
            return halves[hashOfPlace(place) >> shift];
        };
        tbb::parallel_for(size_t(0), meshes.size(), [&](size_t i) {
            constexpr vec3 pole(0.5377F, 0.7139F, 0.4486F); // Square to no likely face.
            for (Facet facet{meshes[i], 0}; facet.triangle < m_meshes[facet.mesh]->triangles.size(); ++facet.triangle) {
                const std::array<vec3, 3> t = cornersOf(facet);
                const uchar half = dot(cross(t[1] - t[0], t[2] - t[0]), pole) > 0 ? 1 : 2;
                for (const vec3& corner : t)
                    if (std::atomic<uchar>& seen = halvesAt(corner); !(seen.load(std::memory_order_relaxed) & half))
                        seen.fetch_or(half, std::memory_order_relaxed);
            }
        });
        std::vector<Facet> suspects;
        for (const unsigned mesh : meshes)
            for (Facet facet{mesh, 0}; facet.triangle < m_meshes[mesh]->triangles.size(); ++facet.triangle)
                if (std::ranges::all_of(cornersOf(facet), [&](const vec3& corner) { return halvesAt(corner) == 3; }))
                    suspects.push_back(facet);
        return suspects;
    }

    /// Each of its corners must be one of a triangle that faces the other way, and one of those must cover its middle.
    int backOf(const Facet& facet, const std::vector<Facet>& suspects,
               const std::vector<std::pair<quint64, unsigned>>& corners) const
    {
        const std::array<vec3, 3> own = cornersOf(facet);
        const dvec3 normal = areaOf(own);
        const dvec3 middle = (dvec3(own[0]) + dvec3(own[1]) + dvec3(own[2])) / 3.0;
        int back = -1;
        for (const vec3& corner : own) {
            const quint64 hash = hashOfPlace(corner);
            bool isShared = false;
            const auto first = std::ranges::lower_bound(corners, std::pair(hash, 0U));
            for (auto at = first;
                 at != corners.end() && at->first == hash && at - first < mostAtCorner && (!isShared || back < 0);
                 ++at) {
                const std::array<vec3, 3> other = cornersOf(suspects[at->second]);
                const dvec3 area = areaOf(other);
                if (!areOpposed(area, normal))
                    continue;
                isShared = true;
                const auto isInside = [&](int edge) {
                    const dvec3 from(other[edge]);
                    return dot(cross(dvec3(other[(edge + 1) % 3]) - from, middle - from), area) >=
                           -1e-6 * dot(area, area);
                };
                if (isInside(0) && isInside(1) && isInside(2))
                    back = static_cast<int>(suspects[at->second].mesh);
            }
            if (!isShared)
                return -1;
        }
        return back;
    }

    const std::vector<const Mesh*>& m_meshes;
};

/// The triangles that have a back, or those that have none.
std::shared_ptr<const Mesh> sideOf(const Mesh& mesh, const Backs& backs, bool isBacked)
{
    Mesh side{.cutaway = isBacked || mesh.cutaway, .isBacked = isBacked, .isMeantSolid = mesh.isMeantSolid};
    constexpr unsigned none = ~0U;
    std::vector<unsigned> renumbered(mesh.positions.size(), none);
    const auto vertexFor = [&](unsigned old) {
        if (renumbered[old] == none) {
            renumbered[old] = static_cast<unsigned>(side.positions.size());
            side.positions.push_back(mesh.positions[old]);
            side.normals.push_back(mesh.normals[old]);
            side.bounds.include(dvec3(mesh.positions[old]));
            if (!mesh.uvs.empty())
                side.uvs.push_back(mesh.uvs[old]);
            if (!mesh.colors.empty())
                side.colors.push_back(mesh.colors[old]);
        }
        return renumbered[old];
    };
    for (size_t i = 0; i < backs.size(); ++i)
        if ((backs[i] >= 0) == isBacked)
            side.triangles.push_back(
                {vertexFor(mesh.triangles[i].x), vertexFor(mesh.triangles[i].y), vertexFor(mesh.triangles[i].z)});
    return side.triangles.empty() ? nullptr : std::make_shared<const Mesh>(std::move(side));
}

/// A solid that only touches another hides those faces anyway. If it is glass, or small enough to be a pane that may be
/// made glass, it must stay closed so as to count once.
void keepSolidsWhole(const Part& part, Backs& backs)
{
    constexpr size_t mostOfPanes = 2000;
    const bool isMostlyBare = 2 * std::ranges::count(backs, -1) > std::ssize(backs);
    if (!isMostlyBare || (backs.size() > mostOfPanes && !part.material->isGlass()))
        return;
    const std::vector<bool> isSolid = solidTriangles(*part.mesh);
    for (size_t i = 0; i < backs.size(); ++i)
        if (isSolid[i])
            backs[i] = -1;
}

/// Parts that share a transform, and what becomes of them wherever just these stand together.
struct Ensemble {
    std::vector<const Part*> parts;
    std::vector<std::vector<std::shared_ptr<const Mesh>>> meshes; ///< For each part; empty where it stays.
    std::vector<const Material*> oneWay;

    void separate()
    {
        std::vector<const Mesh*> whole;
        whole.reserve(parts.size());
        for (const Part* part : parts)
            whole.push_back(part->mesh.get());
        std::vector<Backs> backs = BackFinder(whole).find();
        meshes.resize(parts.size());
        for (size_t i = 0; i < parts.size(); ++i) {
            keepSolidsWhole(*parts[i], backs[i]);
            if (std::ranges::all_of(backs[i], [](int back) { return back < 0; }))
                continue;
            for (const bool isBacked : {false, true})
                if (std::shared_ptr<const Mesh> side = sideOf(*whole[i], backs[i], isBacked))
                    meshes[i].push_back(std::move(side));
            const auto isOpaque = [&](int back) { return back >= 0 && !parts[back]->material->isTranslucent(); };
            const Material& material = *parts[i]->material;
            if ((material.isGlass() || (material.isTranslucent() && material.alpha < 1)) &&
                2 * std::ranges::count_if(backs[i], isOpaque) > std::ssize(backs[i]))
                oneWay.push_back(&material);
        }
    }
};

} // namespace

void separateBackedFaces(Model& model, const Progress& progress)
{
    std::map<std::array<double, 16>, std::vector<const Part*>> partsByPlace;
    for (const Part& part : model.parts)
        partsByPlace[std::bit_cast<std::array<double, 16>>(part.transform)].push_back(&part);
    std::map<std::vector<std::pair<const Mesh*, const Material*>>, size_t> indices;
    std::vector<Ensemble> ensembles;
    std::vector<std::pair<size_t, size_t>> seats(model.parts.size()); // Each part's ensemble, and its place there.
    for (const auto& [place, parts] : partsByPlace) {
        std::vector<std::pair<const Mesh*, const Material*>> key;
        for (const Part* part : parts)
            key.emplace_back(part->mesh.get(), part->material.get());
        const auto [index, isNew] = indices.try_emplace(key, ensembles.size());
        if (isNew)
            ensembles.push_back({parts});
        for (size_t i = 0; i < parts.size(); ++i)
            seats[parts[i] - model.parts.data()] = {index->second, i};
    }
    progress.report(0);
    tbb::parallel_for(size_t(0), ensembles.size(), [&](size_t i) { ensembles[i].separate(); });
    progress.report(1);

    std::set<QString> oneWay;
    for (const Ensemble& ensemble : ensembles)
        for (const Material* material : ensemble.oneWay)
            oneWay.insert(material->name);
    for (const QString& name : oneWay)
        model.gaps.push_back(
            {QString("Faces of \"%1\" are opaque on their other side, so light passes them one way only.").arg(name)});
    std::vector<Part> parts;
    for (size_t i = 0; i < seats.size(); ++i) {
        const auto& meshes = ensembles[seats[i].first].meshes[seats[i].second];
        for (const std::shared_ptr<const Mesh>& mesh : meshes.empty() ? std::vector{model.parts[i].mesh} : meshes)
            parts.emplace_back(model.parts[i]).mesh = mesh;
    }
    model.parts = std::move(parts);
}

} // namespace lampwright
