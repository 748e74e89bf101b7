#include "render/rays/ray_scene_data.h"

// RayScene's knowledge of which side of a face the glass is on.

namespace lampwright {
namespace {

/// Whether what a triangle looks out on is outside its own part's glass. One without area looks nowhere.
bool looksIntoAir(const RayScene& rays, const Hit& from)
{
    const std::array<vec3, 3> corner = rays.corners(from.part, from.triangle);
    const vec3 area = cross(corner[1] - corner[0], corner[2] - corner[0]);
    if (dot(area, area) == 0)
        return false;
    const vec3 outwards = normalize(rays.leadsIntoSolid(from, area) ? -area : area);
    Segment ray{rays.surfaceAt(from, -outwards).rebound, outwards};
    bool isWithin = false;
    while (const Hit hit = rays.intersect(ray, Sight::Translucent)) {
        isWithin ^= hit.part == from.part && rays.boundsSolid(hit);
        ray = ray.beyond(hit.distance);
    }
    return !isWithin;
}

} // namespace

bool RayScene::boundsSolid(const Hit& hit) const
{
    return m_data->placed[hit.part].solids->isSolid[hit.triangle];
}

bool RayScene::leadsIntoSolid(const Hit& hit, const vec3& direction) const
{
    const PlacedPart& placed = m_data->placed[hit.part];
    const std::array<vec3, 3> corner = corners(hit.part, hit.triangle);
    const bool meetsFront =
        (dot(cross(corner[1] - corner[0], corner[2] - corner[0]), direction) < 0) != placed.mirrored;
    return meetsFront != placed.solids->isTurned[hit.triangle];
}

/// A skin that lies wholly within the part's other glass is round a hollow. One that sticks out is more glass.
void RayScene::turnHollows(unsigned part)
{
    constexpr size_t mostProbes = 64;
    Solids* solids = m_data->placed[part].solids.get();
    if (!solids)
        return;
    for (const std::vector<unsigned>& skin : solids->skins) {
        const size_t probes = std::min(skin.size(), mostProbes);
        size_t within = 0;
        for (; within < probes; ++within) {
            const Hit middle{0, part, skin[within * skin.size() / probes], vec2(1.0F / 3)};
            if (!boundsSolid(middle) || looksIntoAir(*this, middle))
                break;
        }
        if (within == probes)
            for (const unsigned triangle : skin)
                solids->isTurned[triangle].flip();
    }
}

} // namespace lampwright
