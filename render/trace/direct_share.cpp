#include "render/trace/direct_share.h"

#include <numeric>

namespace lampwright {

namespace {

/// Independent runs of the sampler, whose spread gives the error.
struct ShadowRuns {
    /// `aim` gives the ray for a point of the unit square, and the light that it offers.
    template <typename Aim>
    ShadowRuns(const RayScene& rays, std::uint32_t seed, unsigned rayCount, const Aim& aim)
        : count(std::clamp(rayCount / 16, 2U, 16U))
    {
        for (unsigned first = 0; first < rayCount; first += leastShadowRays) {
            std::array<Segment, leastShadowRays> segments;
            std::array<vec3, leastShadowRays> weights{};
            std::array<vec3, leastShadowRays> passed{};
            for (unsigned i = 0; i < leastShadowRays; ++i) {
                std::tie(segments[i], weights[i]) =
                    aim(Sampler{seed + (first + i) % count, (first + i) / count}.pair(0));
                if (!(largestOf(weights[i]) > 0))
                    std::tie(segments[i], weights[i]) = std::pair(Segment{segments[i].origin, {0, 1, 0}, 0}, vec3(0));
            }
            rays.transmittance(segments, passed);
            for (unsigned i = 0; i < leastShadowRays; ++i) {
                offered[(first + i) % count] += weights[i];
                received[(first + i) % count] += passed[i] * weights[i];
            }
        }
    }

    /// `open` times the part of the offered light that was received. `doubt` is a part of it, added to the error.
    DirectShare share(const vec3& open, unsigned rayCount, double doubt) const
    {
        const dvec3 total = std::accumulate(offered.begin(), offered.end(), dvec3(1e-150));
        if (largestOf(total) < 1e-100)
            return {vec3(0), largestOf(open), rayCount};
        const dvec3 part = std::accumulate(received.begin(), received.end(), dvec3(0)) / total;
        dvec3 variance(doubt * doubt);
        for (unsigned run = 0; run < count; ++run) {
            const dvec3 residual = (received[run] - part * offered[run]) / total;
            variance += residual * residual * (count / (count - 1.0));
        }
        return {open * vec3(part), largestOf(open * vec3(sqrt(variance))), rayCount};
    }

    unsigned count;
    std::array<dvec3, 16> offered{};
    std::array<dvec3, 16> received{};
};

DirectShare domeShare(const RayScene& rays, const LightSet::Member& light, const Sensor& sensor, std::uint32_t seed,
                      unsigned rayCount, unsigned trustedRays)
{
    const DomeSampler& dome = *light.dome;
    const WaysOut ways = dome.waysOutFrom(sensor);
    const vec3 open = ways.isEmpty() ? light.emitter.illuminance({}, sensor.normal) : vec3(light.lobe.flux);
    if (open == vec3(0))
        return {};
    ShadowRuns runs(rays, seed, rayCount, [&](const vec2& u) {
        const Arrival arrival = dome.sample(sensor, ways, u);
        return std::pair(Segment{sensor.departure, arrival.direction},
                         arrival.illuminance * sensor.response(arrival.direction).broad);
    });
    // Indoors the few rays that are not aimed say little of the open sky, so the plain mean is better: `open` cancels.
    if (!ways.isEmpty())
        std::fill_n(runs.offered.begin(), runs.count, dvec3(open) * (1.0 * rayCount / runs.count));
    return runs.share(open, rayCount, rayCount < (ways.isEmpty() ? 8 : 2) * trustedRays ? 1.0 / rayCount : 0);
}

} // namespace

DirectShare directShare(const RayScene& rays, const LightSet::Member& light, const MeterPoint& point,
                        std::uint32_t seed, unsigned rayCount, unsigned trustedRays)
{
    if (light.dome && !rays.parts().empty())
        return domeShare(rays, light, point.sensorIn(rays), seed, rayCount, trustedRays);
    const Emitter& emitter = light.emitter;
    const vec3 open = emitter.illuminance(emitter.position - point.position, point.normal);
    if (open == vec3(0) || rays.parts().empty())
        return {open};
    const Sensor sensor = point.sensorIn(rays);
    if (!emitter.isSoft())
        return {open * rays.transmittance(light.shadowRay(sensor.departure, vec2(0))), 0, 1};
    const ShadowRuns runs(rays, seed, rayCount, [&](const vec2& u) {
        const ShadowTarget target = emitter.shadowTarget(light.position - sensor.departure, u);
        return std::pair(Segment{sensor.departure, target.direction, target.distance},
                         emitter.isExtended() ? target.weight * sensor.response(target.direction).broad : vec3(1));
    });
    return runs.share(open, rayCount, rayCount < trustedRays ? 1.0 / rayCount : 0);
}

} // namespace lampwright
