#pragma once

#include "render/trace/light_set.h"
#include "render/trace/portals.h"

#include <map>

namespace lampwright {

/// Of sending a photon from each light, from 0 to 1: by their worth, and for a good part by their flux, since that
/// worth is known only roughly.
std::vector<float> cumulativeChanceOf(const LightSet& lights, std::span<const double> worth);

/// Where to send photons so that they serve some sensors that stand near each other. Any plan gives the right answer,
/// and a good one gives it sooner.
struct PhotonPlan {
    /// A sensor that is listed more often counts for more. `worth` is roughly the mean bounced lux from each light.
    PhotonPlan(const LightSet& lights, std::span<const Sensor> sensors, std::span<const double> worth,
               std::uint32_t planSeed);

    float
        luxEach; ///< What a photon should stand to give the sensors. Weaker ones are thinned, and stronger ones split.
    float reach; ///< See photonPart().
    SurfaceCells cells; ///< By which a sensor learns what it can see.
    std::vector<Portal> portals;
    std::vector<float> cumulativeChance; ///< Over the lights, from 0 to 1.
    std::map<int, SunMap> sunMaps;       ///< By light.
    std::uint32_t seed;

private:
    PhotonPlan(const LightSet& lights, const std::vector<Stride>& strides, std::span<const double> worth,
               std::uint32_t planSeed);
};

} // namespace lampwright
