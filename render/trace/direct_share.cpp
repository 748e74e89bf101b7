#include "render/trace/direct_share.h"

#include "render/scene/meter_grid.h"

#include <numeric>

namespace lampwright {

SurfacePoint Receiver::surfaceIn(const RayScene& rays) const
{
    const vec3 place(position - rays.origin());
    const vec3 facing(normal);
    const vec3 start = place + rays.clearance(place) * facing;
    return {place, facing, facing, start, start};
}

std::vector<Receiver> receiversOf(const Meter& meter)
{
    const dvec3 normal = aimOf(meter.direction).direction;
    std::vector<Receiver> receivers;
    for (const dvec3& position : pointsOf(meter))
        receivers.push_back({position, normal});
    return receivers;
}

DirectShare directShare(const RayScene& rays, const Source& source, const Receiver& receiver, std::uint32_t seed,
                        unsigned rayCount, unsigned trustedRays)
{
    const vec3 toLight(source.emitter.position - receiver.position);
    const vec3 open = source.illuminance(toLight, receiver.normal);
    if (open == vec3(0) || !source.emitter.shadows || rays.parts().empty())
        return {open};
    const SurfacePoint surface = receiver.surfaceIn(rays);
    const Arrival centre = source.isPanel() ? Arrival{} : source.fromCentre(toLight);
    if (!source.isSoft())
        return {open * rays.transmittance(source.shadowRay(surface.departure, toLight, centre, vec2(0))), 0, 1};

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
            const Arrival arrival = source.isPanel() ? source.fromPanel(toLight, u) : centre;
            weights[i] = largestOf(arrival.illuminance) * std::max(dot(surface.normal, arrival.direction), 0.0F);
            segments[i] = weights[i] > 0 ? source.shadowRay(surface.departure, toLight, arrival, u)
                                         : Segment{surface.departure, surface.normal, 0};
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
