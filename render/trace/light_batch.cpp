#include "render/trace/light_batch.h"

namespace lampwright {
namespace {

std::vector<WeightedEmitter> allMetered(std::vector<WeightedEmitter> emitters)
{
    for (WeightedEmitter& each : emitters)
        each.emitter = meteredEmitter(each.emitter);
    return emitters;
}

} // namespace

LightBatch::LightBatch(const std::shared_ptr<const RayScene>& rays, std::vector<WeightedEmitter> emitters,
                       std::span<const MeterPoint> points, std::uint32_t batchSeed)
    : stated(allMetered(std::move(emitters))), lights(rays, stated, points), glints(lights), seed(batchSeed)
{
    for (const WeightedEmitter& emitter : stated)
        weights.push_back(emitter.weight);
}

} // namespace lampwright
