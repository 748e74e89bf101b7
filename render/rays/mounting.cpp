#include "render/rays/mounting.h"

#include "render/lights/sinking.h"

namespace lampwright {
namespace {

/// The solid surface that the segment meets first, as a mount for a light at `centre`.
std::optional<Mount> mountAlong(const RayScene& rays, Segment segment, const vec3& centre)
{
    const Hit hit = rays.intersect(segment, Sight::LightOpaque);
    if (!hit)
        return {};
    const SurfacePoint surface = rays.surfaceAt(hit, segment.direction);
    return Mount{-surface.faceNormal, dot(centre - surface.position, surface.faceNormal)};
}

/// The surface that passes within `gap` of the centre.
std::optional<Mount> touchingMount(const RayScene& rays, const vec3& centre, float gap)
{
    const glm::mat3 ways(1);
    for (const int axis : {1, 0, 2})
        if (const auto mount = mountAlong(rays, {centre - 2 * gap * ways[axis], ways[axis], 4 * gap}, centre);
            mount && std::abs(mount->room) < gap)
            return mount;
    return {};
}

/// For a light that lies in the surface: whether it belongs on the side that the normal points to.
bool belongsBehind(const Mount& mount, const Emitter& emitter, const RayScene& rays, const vec3& centre, float gap)
{
    if (const float facing = dot(emitter.axes[2], mount.normal);
        emitter.intensity({0, 0, -1}) != emitter.intensity({0, 0, 1}) && std::abs(facing) > 0.1F)
        return facing > 0;
    if (emitter.isParallel())
        return dot(emitter.axes[2], mount.normal) > 0;
    // Open air counts for more than the inside of a wall, and for less than a room.
    const auto roomTowards = [&](const vec3& way) {
        const Hit hit = rays.intersect({.origin = centre, .direction = way, .start = gap}, Sight::LightOpaque);
        return hit ? hit.distance : 1 + 0.1F * way.y;
    };
    return roomTowards(mount.normal) > roomTowards(-mount.normal);
}

/// The surfaces that hide a whole side of the body from `eye`. A rod through it only casts a shadow.
std::vector<Mount> cuttingMounts(const Emitter& emitter, const RayScene& rays, const vec3& centre, const vec3& eye,
                                 float gap)
{
    const std::vector<vec3> corners = cornersAround(emitter);
    std::vector<std::optional<Mount>> found;
    found.reserve(corners.size());
    for (const vec3& corner : corners)
        found.push_back(mountAlong(rays, {eye, normalize(corner), length(corner) + gap}, centre));

    std::vector<Mount> mounts;
    for (const std::optional<Mount>& mount : found) {
        const auto isSame = [&](const Mount& other) { return dot(other.normal, mount->normal) > 0.9999F; };
        if (!mount || std::ranges::any_of(mounts, isSame))
            continue;
        int hiddenLessSeen = 0;
        for (size_t i = 0; i < corners.size(); ++i)
            if (dot(corners[i], mount->normal) > mount->room - gap / 2)
                hiddenLessSeen += found[i] ? 1 : -2;
        if (hiddenLessSeen > 0)
            mounts.push_back({mount->normal, mount->room - gap});
    }
    return mounts;
}

} // namespace

Emitter mounted(Emitter emitter, const RayScene& rays)
{
    if (emitter.isDistant() || !emitter.shadows || rays.parts().empty())
        return emitter;
    vec3 centre(emitter.position - rays.origin());
    // Shadow rays stop a little short, so those from the far side could reach whatever is nearer to a surface than
    // this.
    const float gap = 1e-4F * std::min(static_cast<float>(rays.bounds().radius()), 20.0F) + 4 * rays.clearance(centre);
    vec3 eye = centre;
    if (std::optional<Mount> mount = touchingMount(rays, centre, gap)) {
        const bool isInSurface = std::abs(mount->room) < rays.clearance(centre);
        if (isInSurface ? belongsBehind(*mount, emitter, rays, centre, gap) : mount->room < 0)
            mount = {-mount->normal, -mount->room};
        eye -= (gap - mount->room) * mount->normal;
        // A flush light that shines only outwards can stay exactly where it is.
        if (emitter.widestAngle() > pi / 2 + 1e-6 || dot(emitter.axes[2], mount->normal) > -0.999999F) {
            emitter.position += eye - centre;
            centre = eye;
        }
    }
    const std::vector<Mount> mounts = cuttingMounts(emitter, rays, centre, eye, gap);
    return clearOf(std::move(emitter), mounts);
}

} // namespace lampwright
