#pragma once

#include "render/trace/photon_plan.h"
#include "render/trace/run_sums.h"

#include <stop_token>

namespace lampwright {

/// Photons are traced in multiples of this many.
inline constexpr unsigned photonBatch = 512;

/// How often a sensor has looked at a photon in one cell, and how often it saw it.
struct Sightings {
    unsigned tried = 0;
    unsigned seen = 0;
};

/// One sensor's part in a round of photons.
struct Gathering {
    Sensor sensor;
    std::uint32_t seed;
    double roughLux;                  ///< At the weights that the lights are sampled by.
    unsigned first;                   ///< The photons that it has had in each run.
    std::vector<Sightings> sightings; ///< By cell. The round adds to them.

    std::vector<dvec3> sums;    ///< As RunSums::extend() takes them.
    std::uint64_t rayCount = 0; ///< With its part of the photons' own.
};

/// Traces the plan's photons up to `last` in each run, and joins them to the sensors. All sensors share each photon,
/// which is why this outruns paths where light is hard to find. Throws Cancelled.
void gatherPhotons(const LightSet& lights, const PhotonPlan& plan, int bounces, unsigned last,
                   std::span<Gathering> gatherings, const std::stop_token& stop);

} // namespace lampwright
