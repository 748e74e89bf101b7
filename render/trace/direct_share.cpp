#include "render/trace/direct_share.h"

#include <numeric>

namespace lampwright {

DirectShare directShare(const RayScene& rays, const LightSet::Member& light, const MeterPoint& point,
                        std::uint32_t seed, unsigned rayCount, unsigned trustedRays)
{
    const Emitter& emitter = light.emitter;
    const vec3 open = emitter.illuminance(emitter.position - point.position, point.normal);
    if (open == vec3(0) || rays.parts().empty())
        return {open};
    const Sensor sensor = point.sensorIn(rays);
    if (!emitter.isSoft())
        return {open * rays.transmittance(light.shadowRay(sensor.departure, vec2(0))), 0, 1};

    // Independent runs of the sampler, whose spread gives the error.
    const unsigned runs = std::clamp(rayCount / 16, 2U, 16U);
    std::array<double, 16> offered{};
    std::array<dvec3, 16> received{};
    for (unsigned first = 0; first < rayCount; first += leastShadowRays) {
        std::array<Segment, leastShadowRays> segments;
        std::array<float, leastShadowRays> weights{};
        std::array<vec3, leastShadowRays> passed{};
        for (unsigned i = 0; i < leastShadowRays; ++i) {
            const vec2 u = Sampler{seed + (first + i) % runs, (first + i) / runs}.pair(0);
            const ShadowTarget target = emitter.shadowTarget(light.position - sensor.departure, u);
            weights[i] = emitter.isExtended() ? target.weight * sensor.response(target.direction).broad.x : 1;
            segments[i] = weights[i] > 0 ? Segment{sensor.departure, target.direction, target.distance}
                                         : Segment{sensor.departure, sensor.normal, 0};
        }
        rays.transmittance(segments, passed);
        for (unsigned i = 0; i < leastShadowRays; ++i) {
            offered[(first + i) % runs] += weights[i];
            received[(first + i) % runs] += passed[i] * weights[i];
        }
    }

    const double total = std::accumulate(offered.begin(), offered.end(), 0.0);
    if (total == 0)
        return {vec3(0), largestOf(open), rayCount};
    const dvec3 part = std::accumulate(received.begin(), received.end(), dvec3(0)) / total;
    dvec3 variance(rayCount < trustedRays ? 1.0 / (rayCount * rayCount) : 0);
    for (unsigned run = 0; run < runs; ++run) {
        const dvec3 residual = (received[run] - part * offered[run]) / total;
        variance += residual * residual * (runs / (runs - 1.0));
    }
    return {open * vec3(part), largestOf(open * vec3(sqrt(variance))), rayCount};
}

} // namespace lampwright
