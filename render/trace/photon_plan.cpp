#include "render/trace/photon_plan.h"

#include "render/trace/photon_tracer.h"

#include <numeric>

namespace lampwright {
namespace {

// Of the roominess: the reach, the side of a cell, and the radius of a portal.
constexpr float reachPart = 0.1F;
constexpr float cellPart = 0.45F;
constexpr float portalPart = 0.32F;

/// The median first stride, which sets the scale of everything here: about 2 m in an ordinary room.
float roominessOf(const std::vector<Stride>& strides)
{
    std::vector<float> lengths;
    for (const Stride& stride : strides)
        if (stride.hasEnd() && stride.previous < 0)
            lengths.push_back(stride.ray.length);
    if (lengths.empty())
        return 1;
    const auto median = lengths.begin() + std::ssize(lengths) / 2;
    std::ranges::nth_element(lengths, median);
    return std::max(*median, 1e-6F);
}

} // namespace

std::vector<float> cumulativeChanceOf(const LightSet& lights, std::span<const double> worth)
{
    const auto fluxOf = [](const LightSet::Member& member) { return double{member.strength()} * member.lobe.flux; };
    std::array<double, 2> fluxes{};
    for (const LightSet::Member& member : lights.members)
        fluxes[member.emitter.isDistant()] += fluxOf(member);
    const double allWorth = std::accumulate(worth.begin(), worth.end(), 1e-300);
    std::vector<double> sums{0};
    for (size_t i = 0; const LightSet::Member& member : lights.members)
        sums.push_back(sums.back() + worth[i++] / allWorth +
                       0.3 * fluxOf(member) / (fluxes[member.emitter.isDistant()] + 1e-300) + 1e-6);
    std::vector<float> cumulative(sums.size());
    std::ranges::transform(sums, cumulative.begin(), [&](double sum) { return static_cast<float>(sum / sums.back()); });
    return cumulative;
}

PhotonPlan::PhotonPlan(const LightSet& lights, std::span<const Sensor> sensors, std::span<const double> worth,
                       std::uint32_t planSeed)
    : PhotonPlan(lights, scout(*lights.rays, sensors), worth, planSeed)
{
}

PhotonPlan::PhotonPlan(const LightSet& lights, const std::vector<Stride>& strides, std::span<const double> worth,
                       std::uint32_t planSeed)
    : luxEach(static_cast<float>(std::accumulate(worth.begin(), worth.end(), 1e-30)) / 1.5F),
      reach(reachPart * roominessOf(strides)),
      cells(strides, cellPart * roominessOf(strides)),
      portals(findPortals(strides, cells, portalPart * roominessOf(strides))),
      cumulativeChance(cumulativeChanceOf(lights, worth)),
      seed(planSeed)
{
    for (int i = 0; i < std::ssize(lights.members); ++i)
        if (lights.members[i].emitter.isDistant() && !lights.members[i].dome)
            sunMaps.try_emplace(i, *lights.rays, lights.members[i].emitter, strides);

    // Where light is hard to find, paths put its worth far too low, and every photon would seem worth splitting.
    constexpr unsigned trialPhotons = 256;
    constexpr unsigned usualRays = 24;
    for (int trial = 0; trial < 16; ++trial) {
        PhotonTracer tracer(lights, *this, 16);
        tracer.trace(~seed, 0, trialPhotons);
        if (tracer.rayCount() <= usualRays * trialPhotons)
            break;
        luxEach *= std::max(static_cast<float>(tracer.rayCount()) / (usualRays * trialPhotons), 1.5F);
    }
}

} // namespace lampwright
