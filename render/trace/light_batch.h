#pragma once

#include "render/trace/glints.h"

namespace lampwright {

/// A light as meters take it: whatever it does in pictures, objects block it.
inline Emitter meteredEmitter(Emitter emitter)
{
    emitter.shadows = true;
    return emitter;
}

/// Lights that are traced together for meters, and the weights at which they are now mixed.
struct LightBatch {
    /// Mixes the lights at the weights that they are sampled by.
    LightBatch(const std::shared_ptr<const RayScene>& rays, std::vector<WeightedEmitter> emitters,
               std::span<const MeterPoint> points, std::uint32_t batchSeed = 0);

    std::vector<WeightedEmitter> stated; ///< Before they were mounted.
    LightSet lights;
    Glints glints;
    std::vector<dvec3> weights;
    std::uint32_t seed;
};

} // namespace lampwright
