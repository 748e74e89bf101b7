#include "render/trace/tally.h"

#include "render/rays/parallel.h"
#include "render/scene/color.h"
#include "render/scene/error.h"

#include <atomic>
#include <bit>
#include <numeric>

namespace lampwright {
namespace {

constexpr unsigned pathsPerBatch = 256;

/// With a little of every channel, since the light may be given another colour later.
vec3 tracedColor(const LightSet::Member& member)
{
    return member.weight / (largestOf(member.weight) + glsl::TINY) + 0.01F;
}

} // namespace

Cohort::Cohort(std::shared_ptr<const RayScene> rays, const std::vector<WeightedEmitter>& emitters,
               std::span<const Receiver> receivers, std::uint32_t cohortSeed)
    : lights(std::move(rays), emitters, receivers), seed(cohortSeed)
{
    for (const WeightedEmitter& emitter : emitters)
        weights.push_back(emitter.weight);
}

Tally::Tally(const Receiver& receiver) : m_receiver(receiver)
{
    for (const dvec3& vector : {receiver.position, receiver.normal})
        for (const std::uint32_t word : std::bit_cast<std::array<std::uint32_t, 6>>(vector + 0.0))
            m_seed = mixSeeds(m_seed, word);
}

dvec3 Tally::share(size_t light) const
{
    const dvec3 direct = isEmpty() ? vec3(0) : m_direct[light].lux;
    return m_bounce.empty() ? direct : direct + dvec3(m_bounce[light].sum) / (double{runs} * m_pathsPerRun);
}

double Tally::directVariance(const Cohort& cohort, size_t light) const
{
    const double error = m_direct[light].error * luminance(cohort.weights[light]);
    return error * error;
}

void Tally::remix(const Cohort& cohort)
{
    m_mix = {};
    std::array<double, runs> ofRun{};
    for (size_t light = 0; light < m_direct.size(); ++light) {
        const dvec3& weight = cohort.weights[light];
        m_mix.lux += luminance(weight * share(light));
        m_mix.directVariance += directVariance(cohort, light);
        if (m_bounce.empty() || m_bounce[light].sum == vec3(0))
            continue;
        const BounceShare& bounce = m_bounce[light];
        const double traced = luminance(dvec3(tracedColor(cohort.lights.members[light])) * dvec3(bounce.sum));
        const double factor = luminance(weight * dvec3(bounce.sum)) / traced / m_pathsPerRun;
        for (unsigned run = 0; run < runs; ++run)
            ofRun[run] += factor * bounce.ofRun[run];
    }
    const double mean = std::accumulate(ofRun.begin(), ofRun.end(), 0.0) / runs;
    for (const double lux : ofRun)
        m_mix.bounceVariance += (lux - mean) * (lux - mean) / (runs * (runs - 1));
}

void Tally::traceDirect(const Cohort& cohort, size_t light, unsigned trustedRays)
{
    DirectShare& direct = m_direct[light];
    const std::uint32_t seed = mixSeeds(~seedIn(cohort) + direct.rays, static_cast<std::uint32_t>(light));
    direct = directShare(*cohort.lights.rays, cohort.lights.members[light].source, m_receiver, seed,
                         std::max(leastShadowRays, 4 * direct.rays), trustedRays);
    m_rayCount += direct.rays;
}

void Tally::startDirect(const Cohort& cohort, unsigned trustedRays)
{
    m_direct.resize(cohort.weights.size());
    float allUp = 0;
    for (size_t light = 0; light < m_direct.size(); ++light) {
        traceDirect(cohort, light, trustedRays);
        allUp += luminance(cohort.lights.members[light].weight * m_direct[light].lux);
    }
    // The present mix would never ask for more rays to a light that is off, yet it must be ready to come on.
    for (size_t light = 0; light < m_direct.size(); ++light) {
        const vec3& weight = cohort.lights.members[light].weight;
        while (vec3(cohort.weights[light]) != weight && m_direct[light].rays < 4 * trustedRays &&
               m_direct[light].error * luminance(weight) > allUp / static_cast<float>(4 * trustedRays))
            traceDirect(cohort, light, trustedRays);
    }
}

void Tally::refineDirect(const Cohort& cohort, unsigned trustedRays)
{
    if (isEmpty()) {
        startDirect(cohort, trustedRays);
    } else {
        double largest = 0;
        for (size_t light = 0; light < m_direct.size(); ++light)
            largest = std::max(largest, directVariance(cohort, light));
        for (size_t light = 0; light < m_direct.size(); ++light)
            if (directVariance(cohort, light) > largest / 16)
                traceDirect(cohort, light, trustedRays);
    }
    remix(cohort);
}

void Tally::refineBounce(const Cohort& cohort, int bounces, unsigned pathsPerRun, const std::stop_token& stop)
{
    const size_t lightCount = cohort.weights.size();
    const Vertex meter = Vertex::meter(m_receiver.surfaceIn(*cohort.lights.rays));
    const std::uint32_t seed = seedIn(cohort);
    std::vector<dvec3> sums(runs * lightCount, dvec3(0));
    std::atomic<std::uint64_t> rayCount = 0;
    std::atomic<bool> endless = false;

    // Short runs share a batch, and long ones get a task each. The split does not depend on the number of threads.
    const unsigned runsPerTask = std::clamp(std::bit_floor(pathsPerBatch / (pathsPerRun - m_pathsPerRun)), 1U, runs);
    tbb::parallel_for(0U, runs, runsPerTask, [&](unsigned firstRun) {
        Walk walk(cohort.lights, bounces, Walk::Sums::PerLight, sums);
        for (unsigned first = m_pathsPerRun; first < pathsPerRun; first += pathsPerBatch) {
            if (stop.stop_requested())
                throw Cancelled();
            for (unsigned run = firstRun; run < firstRun + runsPerTask; ++run)
                for (unsigned path = first; path < std::min(first + pathsPerBatch, pathsPerRun); ++path)
                    walk.addBounced(meter, {mixSeeds(seed, run), path}, {static_cast<unsigned>(run * lightCount)});
            walk.finish();
        }
        rayCount += walk.rayCount();
        if (walk.isEndless())
            endless = true;
    });
    // Once an enclosing loop has thrown, TBB skips what is left of this one without a word.
    Progress{stop}.report(0);

    m_bounce.resize(lightCount);
    for (size_t light = 0; light < lightCount; ++light) {
        const vec3 color = tracedColor(cohort.lights.members[light]);
        for (unsigned run = 0; run < runs; ++run) {
            const vec3 sum(sums[run * lightCount + light]);
            m_bounce[light].sum += sum;
            m_bounce[light].ofRun[run] += luminance(color * sum);
        }
    }
    m_pathsPerRun = pathsPerRun;
    m_rayCount += rayCount;
    m_endless |= endless;
    remix(cohort);
}

} // namespace lampwright
