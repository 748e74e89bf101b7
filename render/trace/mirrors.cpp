#include "render/trace/mirrors.h"

#include <map>
#include <mutex>

namespace lampwright {
namespace {

constexpr size_t mostMirrors = 32;

struct Candidate {
    Mirror mirror;
    float area = 0;
    float reflecting = 0; ///< The area times its reflectance.
    std::vector<Hit> triangles;
};

/// Whether it is shaded as the flat thing that it is.
bool isShadedFlat(const Mesh& mesh, const glm::uvec3& triangle)
{
    const vec3& normal = mesh.normals[triangle.x];
    return dot(normal, mesh.normals[triangle.y]) > 0.999999F && dot(normal, mesh.normals[triangle.z]) > 0.999999F;
}

/// Sorts triangles by their planes, to a twentieth of a degree and half a millimetre, and by their octave of alpha.
class PlaneSorter {
public:
    explicit PlaneSorter(const RayScene& rays) : m_rays(rays) {}

    void add(const Hit& middle)
    {
        const std::array<vec3, 3> corners = m_rays.corners(middle.part, middle.triangle);
        const vec3 twiceArea = cross(corners[1] - corners[0], corners[2] - corners[0]);
        const float area = length(twiceArea) / 2;
        if (const bool isSound = area > 0 && area < 1e18F; !isSound)
            return;
        const vec3 normal = twiceArea / std::copysign(2 * area, dot(twiceArea, vec3(0.31F, 0.83F, 0.47F)));
        const Landing landing{middle, Passage(m_rays, -normal).cross(middle)};
        const Vertex vertex = landing.vertex(m_rays, -normal);
        if (!vertex.isPolished() || dot(vertex.normal, normal) < 0.99999F)
            return;

        const float offset = dot(corners[0], normal);
        const vec4 plane = round(vec4(1000.0F * normal, 2000 * offset));
        Candidate& candidate =
            m_candidates[{plane.x, plane.y, plane.z, plane.w, std::round(std::log2(vertex.alpha()))}];
        Mirror& mirror = candidate.mirror;
        if (candidate.triangles.empty())
            mirror = {normal, offset, vertex.alpha(), corners[0], corners[0]};
        for (const vec3& corner : corners) {
            mirror.low = min(mirror.low, corner);
            mirror.high = max(mirror.high, corner);
        }
        candidate.area += area;
        candidate.reflecting += area * std::max(largestOf(vertex.glossAlbedo()), 0.02F); // Any gloss rises at a graze.
        candidate.triangles.push_back(middle);
    }

    std::vector<const Candidate*> best() const
    {
        std::vector<const Candidate*> sorted;
        sorted.reserve(m_candidates.size());
        for (const auto& [plane, candidate] : m_candidates)
            sorted.push_back(&candidate);
        std::ranges::stable_sort(sorted, std::greater(), &Candidate::reflecting);
        sorted.resize(std::min(sorted.size(), mostMirrors));
        return sorted;
    }

private:
    const RayScene& m_rays;
    std::map<std::array<float, 5>, Candidate> m_candidates;
};

} // namespace

Mirrors::Mirrors(const RayScene& rays) : m_indices(rays.parts().size())
{
    PlaneSorter sorter(rays);
    for (unsigned index = 0; index < rays.parts().size(); ++index) {
        const Part& part = rays.parts()[index];
        if (!mayBePolished(*part.material))
            continue;
        m_hasPolish = true;
        for (unsigned triangle = 0; triangle < part.mesh->triangles.size(); ++triangle)
            if (isShadedFlat(*part.mesh, part.mesh->triangles[triangle]))
                sorter.add({.part = index, .triangle = triangle, .barycentric = vec2(1.0F / 3)});
    }
    for (const Candidate* candidate : sorter.best()) {
        for (const Hit& hit : candidate->triangles) {
            m_indices[hit.part].resize(rays.parts()[hit.part].mesh->triangles.size(), -1);
            m_indices[hit.part][hit.triangle] = static_cast<std::int8_t>(m_mirrors.size());
        }
        m_mirrors.push_back(candidate->mirror);
        const float reflectance = candidate->reflecting / candidate->area;
        m_cumulativeWorth.push_back(m_cumulativeWorth.back() +
                                    std::sqrt(reflectance * std::clamp(candidate->area, 0.01F, 1.0F)));
    }
}

std::shared_ptr<const Mirrors> Mirrors::of(const std::shared_ptr<const RayScene>& rays)
{
    static std::mutex mutex;
    static std::weak_ptr<const RayScene> latestRays;
    static std::shared_ptr<const Mirrors> latest;
    const std::scoped_lock lock(mutex);
    if (latestRays.lock() != rays) {
        latest = std::make_shared<const Mirrors>(*rays);
        latestRays = rays;
    }
    return latest;
}

int Mirrors::indexAt(float place) const
{
    const auto first = m_cumulativeWorth.begin() + 1;
    return static_cast<int>(std::upper_bound(first, m_cumulativeWorth.end() - 1, place) - first);
}

} // namespace lampwright
