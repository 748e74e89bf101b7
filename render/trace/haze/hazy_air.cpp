#include "render/trace/haze/hazy_air.h"

namespace lampwright {
namespace {

/// From where to where a ray is in the box. The first is the greater where it misses.
std::pair<double, double> stretchWithin(const Box& box, const Ray& ray)
{
    double from = 0;
    double to = infinity;
    for (int axis = 0; axis < 3; ++axis) {
        const double low = box.min[axis] - ray.origin[axis];
        const double high = box.max[axis] - ray.origin[axis];
        if (const double slope = ray.direction[axis]; slope != 0) {
            from = std::max(from, std::min(low / slope, high / slope));
            to = std::min(to, std::max(low / slope, high / slope));
        } else if (low > 0 || high < 0) {
            to = -1;
        }
    }
    return {from, to};
}

} // namespace

Box hazeBoxOf(const Scene& scene, const Box& surfaces)
{
    constexpr double leastMargin = 5;
    Box usual = surfaces.isEmpty() ? Box{dvec3(0, -leastMargin, 0), dvec3(0)} : surfaces;
    if (scene.rooms.empty() || surfaces.isEmpty()) {
        const double margin = std::max(largestOf(usual.size()) / 2, leastMargin);
        usual = {usual.min - dvec3(margin, 0, margin), usual.max + margin};
    }
    const dvec3 centre = scene.haze.position.value_or(usual.centre());
    const dvec3 half = scene.haze.size.value_or(usual.size()) / 2.0;
    return {centre - half, centre + half};
}

HazyAir::HazyAir(const Scene& scene, std::shared_ptr<const RayScene> surfaces)
    : rays(std::move(surfaces)),
      box(hazeBoxOf(scene, rays->bounds())),
      density(static_cast<float>(scene.haze.density)),
      forward(static_cast<float>(scene.haze.forward))
{
}

Sightline HazyAir::sightlineOf(const Ray& ray, std::optional<dvec3>* solid) const
{
    const Segment segment = rays->segmentOf(ray);
    const double skipped = dot(dvec3(segment.origin) + rays->origin() - ray.origin, ray.direction);
    auto [from, to] = stretchWithin(box, ray);
    Sightline line{.direction = ray.direction};

    Hit hit = rays->intersect(segment, Sight::Camera);
    if (hit && rays->parts()[hit.part].material->isTranslucent()) {
        Segment glazed = segment;
        glazed.start = 0.999F * hit.distance;
        line.glassAt = static_cast<float>(skipped + hit.distance - from);
        hit = rays->intersect(segment, Sight::CameraOpaque);
        // Short of the solid surface, so that only the glass counts.
        glazed.length = hit ? 0.999F * hit.distance : glazed.length;
        line.tint = rays->transmittance(glazed);
    }
    if (hit)
        to = std::min(to, skipped + hit.distance);
    if (solid)
        *solid = hit ? std::optional(ray.at(skipped + hit.distance)) : std::nullopt;
    if (from < to) {
        line.origin = ray.at(from) - rays->origin();
        line.length = static_cast<float>(to - from);
    }
    return line;
}

vec3 HazyAir::response(const Sightline& line, float distance, const vec3& toLight) const
{
    // Henyey and Greenstein's phase function.
    const float base = 1 + forward * (forward - 2 * dot(toLight, line.direction));
    const float phase = (1 - forward * forward) / (4 * glsl::PI * base * std::sqrt(base));
    return (distance > line.glassAt ? line.tint : vec3(1)) * (density * phase * std::exp(-density * distance));
}

} // namespace lampwright
