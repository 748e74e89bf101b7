#include "render/trace/live/virtual_lights.h"

#include "render/rays/parallel.h"
#include "render/trace/photon_plan.h"

namespace lampwright {
namespace {

constexpr unsigned fewestLightPaths = 16;
constexpr unsigned mostLightPaths = 256;
constexpr size_t enoughInSet = 32;
constexpr size_t mostInSet = 256;
constexpr int mostVirtualBounces = 12;

} // namespace

void VirtualLights::Set::add(const vec3& place, const vec3& facing, const vec3& candela, float radius)
{
    if (!carriesLight(candela) || nearField.size() == mostInSet)
        return;
    for (int axis = 0; axis < 3; ++axis) {
        position[axis].push_back(place[axis]);
        normal[axis].push_back(facing[axis]);
        intensity[axis].push_back(candela[axis]);
    }
    nearField.push_back(radius * radius + 1e-12F);
}

VirtualLights::VirtualLights(const LightSet& lights, std::span<const double> worth, unsigned setCount)
    : m_sets(setCount)
{
    const std::vector<float> cumulative = cumulativeChanceOf(lights, worth);
    tbb::parallel_for(0U, setCount, [&](unsigned index) {
        Set& set = m_sets[index];
        unsigned paths = 0;
        // Paths that leave an open scene are cheap, so more are sent.
        for (unsigned goal = fewestLightPaths; goal <= mostLightPaths && set.nearField.size() < enoughInSet;
             goal *= 2) {
            for (; paths < goal; ++paths) {
                const Sampler sampler{1, (paths / fewestLightPaths * setCount + index) * fewestLightPaths +
                                             paths % fewestLightPaths};
                const size_t light = std::upper_bound(cumulative.begin() + 1, cumulative.end() - 1, sampler.number(2)) -
                                     cumulative.begin() - 1;
                const LightSet::Member& member = lights.members[light];
                Shot shot = lights.shoot(member, member.sunMap, sampler, true);
                shot.flux *= member.weight / (cumulative[light + 1] - cumulative[light]);
                follow(lights, member, shot, sampler, set);
            }
        }
        for (std::vector<float>& channel : set.intensity)
            for (float& candela : channel)
                candela /= static_cast<float>(paths);
    });
}

void VirtualLights::follow(const LightSet& lights, const LightSet::Member& member, Shot shot, const Sampler& sampler,
                           Set& set)
{
    const RayScene& rays = *lights.rays;
    const auto largest = static_cast<float>(0.03 * rays.bounds().radius());
    Roulette roulette{sampler.number(5), 1};
    vec3 kept(1);
    for (int bounce = 0; bounce < mostVirtualBounces; ++bounce) {
        const Landing landing = land(rays, shot.ray, rays.intersect(shot.ray, Sight::Light), sampler.branch(bounce));
        if (!landing.hit)
            return;
        const Vertex vertex = landing.vertex(rays, shot.ray.direction);
        if (bounce == 0 && !lights.lights(member, vertex))
            return;
        kept *= landing.tint * landing.factor;
        const vec3 flux = shot.flux * kept / roulette.survival;
        const float radius = std::min({0.08F * landing.hit.distance, largest, 0.4F});
        set.add(vertex.rebound, vertex.faceNormal, flux * vertex.broadAlbedoRgb() / glsl::PI, radius);
        if (vertex.isShade)
            set.add(vertex.behind(), -vertex.faceNormal, flux * vertex.response(-vertex.normal).broad, radius);
        const vec3 direction = vertex.scatter(sampler.pair(6 + 2 * bounce));
        const float density = vertex.density(direction);
        kept *= vertex.response(direction).sum() / density;
        if (!(density > 0) || !roulette.spares(largestOf(kept), bounce))
            return;
        shot.ray = {vertex.startTowards(direction), direction};
    }
}

VirtualLights::Sample VirtualLights::sample(const Sensor& sensor, unsigned setIndex, float choice) const
{
    const Set& set = m_sets[setIndex % m_sets.size()];
    // Clang allows no structured binding in an OpenMP loop.
    const auto &x = set.position[0], &y = set.position[1], &z = set.position[2];
    const auto &nx = set.normal[0], &ny = set.normal[1], &nz = set.normal[2];
    const auto &red = set.intensity[0], &green = set.intensity[1], &blue = set.intensity[2];
    const size_t count = x.size();
    const vec3 at = sensor.rebound;
    const vec3 facing = sensor.normal;
    std::array<float, mostInSet> strengths;
    float r = 0;
    float g = 0;
    float b = 0;
#pragma omp simd reduction(+ : r, g, b)
    for (size_t i = 0; i < count; ++i) {
        const float dx = x[i] - at.x;
        const float dy = y[i] - at.y;
        const float dz = z[i] - at.z;
        const float squared = dx * dx + dy * dy + dz * dz;
        const float towards = dx * facing.x + dy * facing.y + dz * facing.z;
        const float from = -(dx * nx[i] + dy * ny[i] + dz * nz[i]);
        const float geometry =
            (towards > 0 ? towards : 0) * (from > 0 ? from : 0) / ((squared + 1e-12F) * (squared + set.nearField[i]));
        r += geometry * red[i];
        g += geometry * green[i];
        b += geometry * blue[i];
        strengths[i] = geometry * (red[i] + green[i] + blue[i]);
    }
    float left = choice * (r + g + b);
    for (size_t i = 0; i < count; ++i) {
        left -= strengths[i];
        if (left < 0) {
            const vec3 way = vec3(x[i], y[i], z[i]) - sensor.departure;
            return {{r, g, b}, {sensor.departure, normalize(way), 0.999F * length(way)}};
        }
    }
    return {};
}

} // namespace lampwright
