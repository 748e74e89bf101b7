#include "render/design/surface_finder.h"

namespace lampwright {

SurfaceFinder::SurfaceFinder(const std::vector<Object>& objects)
    : m_rays(RayScene::of(objects)), m_bounds(boundsOf(m_rays->parts()))
{
}

std::optional<Pick> SurfaceFinder::between(const dvec3& from, const dvec3& to) const
{
    const double span = distance(from, to);
    if (span == 0)
        return {};
    const double clearance = 1e-3 * span;
    const dvec3 direction = (to - from) / span;
    const std::optional<Pick> hit = meet({from + clearance * direction, direction});
    return hit && distance(from, hit->position) < span - clearance ? hit : std::nullopt;
}

} // namespace lampwright
