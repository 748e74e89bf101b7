#include "render/trace/scouting.h"

#include "render/rays/parallel.h"
#include "render/trace/landing.h"

namespace lampwright {
namespace {

void addScout(const RayScene& rays, std::span<const Sensor> sensors, const Sampler& sampler,
              std::vector<Stride>& strides)
{
    constexpr unsigned longest = 6;
    const Sensor& sensor =
        sensors[static_cast<size_t>(double{sampler.number(2)} * static_cast<double>(sensors.size()))];
    Segment ray{sensor.rebound, sensor.scatter(sampler.pair(0))};
    Roulette roulette{sampler.number(3), 2};
    float strength = 1;
    for (unsigned bounce = 0; bounce < longest; ++bounce) {
        const Landing landing = land(rays, ray, rays.intersect(ray, Sight::Light), {bounce, sampler.index});
        Stride& stride = strides.emplace_back(
            Stride{ray, {}, bounce > 0 ? static_cast<int>(strides.size()) - 1 : -1, strength / roulette.survival});
        if (!landing.hit)
            return;
        const Vertex vertex = landing.vertex(rays, ray.direction);
        stride.ray.length = landing.hit.distance;
        stride.end = vertex;
        strength *= vertex.albedo;
        if (!roulette.spares(strength, 0))
            return;
        const vec3 direction = vertex.scatter(sampler.pair(4 + 2 * bounce));
        if (vertex.response(direction).sum() == vec3(0))
            return;
        ray = {vertex.startTowards(direction), direction};
    }
}

} // namespace

std::vector<MeterPoint> pointsInView(const RayScene& rays, const Projection& projection)
{
    std::vector<MeterPoint> seen;
    for (unsigned i = 0; i < 1024; ++i)
        if (const std::optional<Pick> pick =
                rays.pick(projection.sightThrough(dvec2(Sampler{0, i}.pair(0)) * projection.size)))
            seen.push_back({pick->position, pick->faceNormal});
    return seen;
}

std::vector<Stride> scout(const RayScene& rays, std::span<const Sensor> sensors, unsigned count)
{
    if (sensors.empty())
        return {};
    std::array<std::vector<Stride>, 16> parts;
    tbb::parallel_for(size_t{0}, parts.size(), [&](size_t part) {
        for (unsigned path = 0; path < count / parts.size(); ++path)
            addScout(rays, sensors, {0, static_cast<unsigned>(part * (count / parts.size())) + path}, parts[part]);
    });
    std::vector<Stride> strides;
    for (const std::vector<Stride>& part : parts) {
        const auto first = static_cast<int>(strides.size());
        for (const Stride& stride : part)
            strides.emplace_back(stride).previous += stride.previous >= 0 ? first : 0;
    }
    return strides;
}

} // namespace lampwright
