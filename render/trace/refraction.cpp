#include "render/trace/refraction.h"

#include "render/trace/vertex.h"

namespace lampwright {
namespace {

constexpr float glassIndex = 1.52F;
/// Light that is trapped for longer is lost.
constexpr int mostGlassFaces = 32;
constexpr float faintestGaze = 0.01F;
/// Below this GGX alpha glass is clear. The lobe's long tail would show only as specks.
constexpr float leastFrost = 0.005F;
/// In radians.
constexpr float leastGazeBlur = 0.02F;

/// What a face does with a ray. `ratio` is the index before it over the index behind.
struct Split {
    vec3 reflected;
    vec3 refracted; ///< Zero where all is reflected.
    float reflectance;
};

Split splitAt(const vec3& direction, const vec3& normal, float ratio)
{
    const float before = std::clamp(-dot(direction, normal), 0.0F, 1.0F);
    const float squared = 1 - ratio * ratio * (1 - before * before);
    const vec3 reflected = normalize(direction + 2 * before * normal);
    if (squared <= 0)
        return {reflected, vec3(0), 1};
    const float behind = std::sqrt(squared);
    const float across = (ratio * before - behind) / (ratio * before + behind);
    const float along = (before - ratio * behind) / (before + ratio * behind);
    return {reflected, normalize(ratio * direction + (ratio * before - behind) * normal),
            (across * across + along * along) / 2};
}

/// By a facet of the frosting, which `gaze` takes note of.
Split splitOn(const RayScene& rays, const Onward& from, const SurfacePoint& surface, float roughness, const vec2& u,
              Gaze& gaze)
{
    const vec3& direction = from.ray.direction;
    const float ratio = from.gaze.isInside() ? glassIndex : 1 / glassIndex;
    vec3 normal = mappedNormal(rays, from.hit, surface);
    if (dot(normal, direction) >= 0)
        normal = surface.faceNormal;
    Split split = splitAt(direction, normal, ratio);
    if (const float alpha = roughness * roughness; alpha > leastFrost) {
        // A facet changes only the ways, and not how much goes each, so that frosted glass too passes its figure.
        const Split rough = splitAt(direction, visibleFacet(normal, -direction, alpha, u), ratio);
        split.reflected = rough.reflected;
        if (rough.reflectance < 1)
            split.refracted = rough.refracted;
        gaze.spread = std::hypot(gaze.spread, 0.4F * alpha);
        gaze.isNoisy = true;
    }
    // A smoothed normal can send a ray to the wrong side of the triangle.
    if (dot(split.refracted, surface.faceNormal) > 0)
        split.refracted = reflect(split.refracted, surface.faceNormal);
    if (dot(split.reflected, surface.faceNormal) < 0)
        split.reflected = reflect(split.reflected, surface.faceNormal);
    return split;
}

std::optional<Onward> onwardFrom(const RayScene& rays, const Segment& ray, Gaze gaze, float u)
{
    const float chance = largestOf(gaze.passed) / faintestGaze;
    if (++gaze.faces > mostGlassFaces || !(u < chance))
        return {};
    if (chance < 1) {
        gaze.passed /= chance;
        gaze.isNoisy = true;
    }
    return Onward{ray, rays.intersect(ray, Sight::Camera), gaze};
}

} // namespace

bool Gaze::isBent(const vec3& direction) const
{
    return faces > 0 && distance(direction, heading) > 3e-4F;
}

float Gaze::blur(const vec3& direction) const
{
    return isBent(direction) ? std::max(spread, leastGazeBlur) : 0;
}

float Gaze::directness(const vec3& direction) const
{
    // All of it up to 25°, and none from 70°.
    return faces > 0 ? glm::smoothstep(0.34F, 0.9F, dot(direction, heading)) : 1;
}

bool bendsSight(const RayScene& rays, const Hit& hit)
{
    const Material& material = *rays.parts()[hit.part].material;
    return material.isGlass() && material.specular > 0 && rays.boundsSolid(hit);
}

bool mayBendSight(const RayScene& rays)
{
    return std::ranges::any_of(rays.parts(), [](const Part& part) { return part.material->isGlass(); });
}

std::optional<Onward> entering(const RayScene& rays, const Onward& from, const Coverage& coverage,
                               const Sampler& sampler)
{
    const vec3& direction = from.ray.direction;
    const SurfacePoint surface = rays.surfaceAt(from.hit, direction);
    Gaze gaze = from.gaze;
    const Split split = splitOn(rays, from, surface, coverage.finish.roughness, sampler.pair(0), gaze);
    if (gaze.faces == 0)
        gaze.heading = direction;
    gaze.solid = from.hit.part;
    // Of what is within a slab whose faces reflect r, 1 / (1 + r) leaves by the far one.
    gaze.passed *= coverage.passing * (1 + coverage.finish.specular * split.reflectance);
    return onwardFrom(rays, {surface.behind(), split.refracted}, gaze, sampler.number(2));
}

std::array<std::optional<Onward>, 2> leaving(const RayScene& rays, const Onward& from, const Sampler& sampler)
{
    const auto& [ray, hit, before] = from;
    const auto leadsOut = [&](const Hit& face) { return !rays.leadsIntoSolid(face, from.ray.direction); };
    const SurfacePoint surface = rays.surfaceAt(hit, ray.direction);
    const Coverage headOn = Passage(rays, surface.normal).cross(hit);
    Gaze gaze = before;

    // Solids that touch or overlap are one body, in which each one's tint counts once.
    const bool isWayOut = leadsOut(hit);
    if (isWayOut && hit.part != gaze.solid) {
        gaze.passed *= headOn.passing;
        gaze.solid = hit.part;
    }
    const Segment rest = ray.beyond(hit.distance);
    // Most ways out have no more glass ahead, which is the quicker to find out.
    const Hit next =
        !isWayOut || rays.intersect(rest, Sight::Translucent) ? rays.intersect(rest, Sight::Camera) : Hit();
    const bool staysInside = !isWayOut || (next && bendsSight(rays, next) && leadsOut(next));
    // Whatever the glass stands on would lie on either side of its face, as rounding has it.
    const float slack = 8 * surface.margin / std::max(-dot(surface.faceNormal, ray.direction), 0.1F);
    const Hit touched = rays.intersect(
        {ray.origin, ray.direction, hit.distance + slack, std::max(hit.distance - slack, 0.0F)}, Sight::CameraOpaque);
    if (touched || staysInside) {
        if (++gaze.faces > mostGlassFaces)
            return {};
        return {Onward{rest, touched ? touched : next, gaze}};
    }

    const Split split = splitOn(rays, from, surface, headOn.finish.roughness, sampler.pair(0), gaze);
    const float reflectance = split.reflectance < 1 ? headOn.finish.specular * split.reflectance : 1;
    Gaze out = gaze;
    out.solid = Hit::none;
    out.passed *= 1 - reflectance;
    gaze.passed *= reflectance;
    return {onwardFrom(rays, {surface.behind(), split.refracted}, out, sampler.number(2)),
            onwardFrom(rays, {surface.rebound, split.reflected}, gaze, sampler.number(3))};
}

std::optional<Onward> mainStretchOf(const RayScene& rays, const Segment& ray)
{
    std::optional<Onward> first;
    std::optional<Onward> stretch = Onward{ray, rays.intersect(ray, Sight::Camera)};
    while (stretch && stretch->hit && !stretch->gaze.isNoisy) {
        const Onward now = *stretch;
        if (!rays.parts()[now.hit.part].material->isTranslucent())
            return first ? stretch : std::nullopt;
        if (!bendsSight(rays, now.hit)) {
            stretch->hit = rays.intersect(now.ray.beyond(now.hit.distance), Sight::Camera);
        } else if (now.gaze.isInside()) {
            stretch = std::ranges::max(leaving(rays, now, {}), {}, [](const std::optional<Onward>& way) {
                return way ? largestOf(way->gaze.passed) : 0;
            });
        } else {
            first = first.value_or(now);
            stretch = entering(rays, now, Passage(rays, now.ray.direction).cross(now.hit), {});
        }
    }
    return first;
}

} // namespace lampwright
