#include "render/trace/run_sums.h"

#include "render/scene/color.h"

#include <numeric>

namespace lampwright {
namespace {

/// With a little of every channel, since the light may be given another colour later.
vec3 tracedColor(const LightSet::Member& member)
{
    return member.weight / (largestOf(member.weight) + glsl::TINY) + 0.01F;
}

} // namespace

dvec3 RunSums::share(size_t light) const
{
    return m_lights.empty() ? dvec3(0) : dvec3(m_lights[light].sum) / (double{runs} * m_length);
}

double RunSums::variance(const LightBatch& batch) const
{
    std::array<double, runs> ofRun{};
    for (size_t light = 0; light < m_lights.size(); ++light) {
        const dvec3 sum(m_lights[light].sum);
        if (sum == dvec3(0))
            continue;
        const double traced = luminance(dvec3(tracedColor(batch.lights.members[light])) * sum);
        const double factor = luminance(batch.weights[light] * sum) / traced / m_length;
        for (unsigned run = 0; run < runs; ++run)
            ofRun[run] += factor * m_lights[light].ofRun[run];
    }
    const double mean = std::accumulate(ofRun.begin(), ofRun.end(), 0.0) / runs;
    double variance = 0;
    for (const double lux : ofRun)
        variance += (lux - mean) * (lux - mean) / (runs * (runs - 1));
    return variance;
}

void RunSums::extend(const LightBatch& batch, unsigned length, std::span<const dvec3> sums)
{
    m_lights.resize(batch.weights.size());
    for (size_t light = 0; light < m_lights.size(); ++light) {
        const vec3 color = tracedColor(batch.lights.members[light]);
        for (unsigned run = 0; run < runs; ++run) {
            const vec3 sum(sums[run * m_lights.size() + light]);
            m_lights[light].sum += sum;
            m_lights[light].ofRun[run] += luminance(color * sum);
        }
    }
    m_length = length;
}

} // namespace lampwright
