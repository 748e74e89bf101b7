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
        const std::vector<Facet> suspects = suspectFacets();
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

    static dvec3 areaOf(const std::array<vec3, 3>& t)
    {
        return cross(dvec3(t[1]) - dvec3(t[0]), dvec3(t[2]) - dvec3(t[0]));
    }

    /// A quick sieve: those at each of whose corners some triangle faces the other half of the sky.
    std::vector<Facet> suspectFacets() const
    {
        size_t vertexCount = 0;
        for (const Mesh* mesh : m_meshes)
            vertexCount += std::min(mesh->positions.size(), 3 * mesh->triangles.size());
        const int shift = 63 - static_cast<int>(std::bit_width(vertexCount));
        std::vector<std::atomic<uchar>> halves(size_t(1) << (64 - shift));
        std::vector<std::vector<uchar>> halfOfTriangle(m_meshes.size());
        const auto halvesAt = [&](const vec3& place) -> std::atomic<uchar>& {
            return halves[hashOfPlace(place) >> shift];
        };

        tbb::parallel_for(size_t(0), m_meshes.size(), [&](size_t i) {
            constexpr vec3 pole(0.5377F, 0.7139F, 0.4486F); // Square to no likely face.
            const Mesh& mesh = *m_meshes[i];
            halfOfTriangle[i].resize(mesh.triangles.size());
            for (size_t k = 0; k < mesh.triangles.size(); ++k) {
                const std::array<vec3, 3> t = cornersOf({static_cast<unsigned>(i), static_cast<unsigned>(k)});
                const uchar half = halfOfTriangle[i][k] = dot(cross(t[1] - t[0], t[2] - t[0]), pole) > 0 ? 1 : 2;
                for (const vec3& corner : t)
                    if (std::atomic<uchar>& seen = halvesAt(corner); !(seen.load(std::memory_order_relaxed) & half))
                        seen.fetch_or(half, std::memory_order_relaxed);
            }
        });
        std::vector<std::vector<Facet>> byMesh(m_meshes.size());
        tbb::parallel_for(size_t(0), m_meshes.size(), [&](size_t i) {
            for (unsigned k = 0; k < halfOfTriangle[i].size(); ++k) {
                const Facet facet{static_cast<unsigned>(i), k};
                if (std::ranges::all_of(cornersOf(facet), [&](const vec3& corner) { return halvesAt(corner) == 3; }))
                    byMesh[i].push_back(facet);
            }
        });
        std::vector<Facet> suspects;
        for (const std::vector<Facet>& facets : byMesh)
            suspects.insert(suspects.end(), facets.begin(), facets.end());
        return suspects;
    }

    /// Each of its corners must be one of a triangle that faces the other way, and one of those must cover its middle.
    int backOf(const Facet& facet, const std::vector<Facet>& suspects,
               const std::vector<std::pair<quint64, unsigned>>& corners) const
    {
        constexpr int mostAtCorner = 2000;
        const std::array<vec3, 3> own = cornersOf(facet);
        const dvec3 normal = normalize(areaOf(own));
        const dvec3 middle = (dvec3(own[0]) + dvec3(own[1]) + dvec3(own[2])) / 3.0;
        int back = -1;
        for (const vec3& corner : own) {
            const quint64 hash = hashOfPlace(corner);
            bool isShared = false;
            const auto first = std::ranges::lower_bound(corners, std::pair(hash, 0U));
            for (auto at = first;
                 at != corners.end() && at->first == hash && at - first < mostAtCorner && !(isShared && back >= 0);
                 ++at) {
                const std::array<vec3, 3> other = cornersOf(suspects[at->second]);
                const dvec3 area = areaOf(other);
                if (!(dot(area, normal) < -0.99999 * length(area)))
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
    Mesh side{.cutaway = isBacked || mesh.cutaway, .isBacked = isBacked};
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

/// Parts that share a transform, and what becomes of them wherever just these stand together.
struct Ensemble {
    std::vector<const Part*> parts;
    std::vector<std::vector<std::shared_ptr<const Mesh>>> meshes; ///< For each part; empty where it stays.
    std::vector<const Material*> oneWay;

    void separate()
    {
        std::vector<const Mesh*> whole;
        for (const Part* part : parts)
            whole.push_back(part->mesh.get());
        std::vector<Backs> backs = BackFinder(whole).find();
        // A glass solid that touches another must stay whole, or it would count once for each face.
        std::vector<bool> staysWhole(parts.size());
        for (size_t i = 0; i < parts.size(); ++i)
            staysWhole[i] = !backs[i].empty() && parts[i]->material->isGlass() &&
                            std::ranges::count(solidTriangles(*whole[i]), true) > 0;
        meshes.resize(parts.size());
        for (size_t i = 0; i < parts.size(); ++i) {
            std::ranges::replace_if(
                backs[i], [&](int back) { return back >= 0 && (staysWhole[i] || staysWhole[back]); }, -1);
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
