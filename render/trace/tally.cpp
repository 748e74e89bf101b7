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

constexpr unsigned runCount = RunSums::runs;

// Before photons are believed: in each run, and in all that the point has seen.
constexpr unsigned trustedPhotons = 1024;
constexpr unsigned trustedSightings = 64;

} // namespace

Tally::Tally(const MeterPoint& point) : m_point(point)
{
    for (const dvec3& vector : {point.position, point.normal})
        for (const std::uint32_t word : std::bit_cast<std::array<std::uint32_t, 6>>(vector + 0.0))
            m_seed = mixSeeds(m_seed, word);
}

dvec3 Tally::share(size_t light) const
{
    const dvec3 direct = isEmpty() ? vec3(0) : m_direct[light].lux;
    return direct + m_paths.share(light) + m_photons.share(light);
}

double Tally::bouncedLux(const LightBatch& batch, size_t light) const
{
    return batch.lights.members[light].strength() * largestOf(m_paths.share(light) + m_photons.share(light));
}

double Tally::roughLux(const LightBatch& batch) const
{
    double lux = 1e-20;
    for (size_t light = 0; light < m_direct.size(); ++light)
        lux += bouncedLux(batch, light) + 0.3 * batch.lights.members[light].strength() * largestOf(m_direct[light].lux);
    return lux;
}

double Tally::directVariance(const LightBatch& batch, size_t light) const
{
    const double error = m_direct[light].error * luminance(batch.weights[light]);
    return error * error;
}

void Tally::remix(const LightBatch& batch)
{
    m_mix = {.pathVariance = m_paths.variance(batch), .photonVariance = m_photons.variance(batch)};
    for (size_t light = 0; light < m_direct.size(); ++light) {
        m_mix.lux += luminance(batch.weights[light] * share(light));
        m_mix.directVariance += directVariance(batch, light);
        m_mix.bouncedLux += luminance(batch.weights[light] * (m_paths.share(light) + m_photons.share(light)));
    }
    // What photons leave to paths is as hard to find as it was, and a few paths that find none of it seem to agree.
    if (const double paths = double{runCount} * m_paths.length(); m_plan && paths > 0)
        m_mix.pathVariance =
            std::max(m_mix.pathVariance, m_pathNoise * m_remainderSquares * std::pow(m_mix.bouncedLux / paths, 2));
    for (size_t light = 0; light < m_glints.size(); ++light) {
        const GlintShare& glints = m_glints[light];
        m_mix.blurredLux += luminance(batch.weights[light] * dvec3(glints.blurredLux));
        // Until paths have met them often, their own spread says nothing of them.
        const double meetings = double{glints.chance} * runCount * m_paths.length();
        m_mix.glintVariance += std::pow(luminance(batch.weights[light] * dvec3(glints.lux)) / (1 + meetings), 2);
    }
    m_mix.pathVariance += m_mix.glintVariance;
}

void Tally::traceDirect(const LightBatch& batch, size_t light, unsigned trustedRays)
{
    DirectShare& direct = m_direct[light];
    const std::uint32_t seed = mixSeeds(~seedIn(batch) + direct.rays, static_cast<std::uint32_t>(light));
    direct = directShare(*batch.lights.rays, batch.lights.members[light], m_point, seed,
                         std::max(leastShadowRays, 4 * direct.rays), trustedRays);
    m_rayCount += direct.rays;
}

void Tally::startDirect(const LightBatch& batch, unsigned trustedRays)
{
    m_direct.resize(batch.weights.size());
    float allUp = 0;
    for (size_t light = 0; light < m_direct.size(); ++light) {
        traceDirect(batch, light, trustedRays);
        allUp += luminance(batch.lights.members[light].weight * m_direct[light].lux);
    }
    // The present mix would never ask for more rays to a light that is off, yet it must be ready to come on.
    for (size_t light = 0; light < m_direct.size(); ++light) {
        const vec3& weight = batch.lights.members[light].weight;
        while (vec3(batch.weights[light]) != weight && m_direct[light].rays < 4 * trustedRays &&
               m_direct[light].error * luminance(weight) > allUp / static_cast<float>(4 * trustedRays))
            traceDirect(batch, light, trustedRays);
    }
}

void Tally::refineDirect(const LightBatch& batch, int bounces, unsigned trustedRays)
{
    if (isEmpty()) {
        startDirect(batch, trustedRays);
        m_glints = batch.glints.sharesAt(batch.lights, m_point.sensorIn(*batch.lights.rays), bounces);
    } else {
        double largest = 0;
        for (size_t light = 0; light < m_direct.size(); ++light)
            largest = std::max(largest, directVariance(batch, light));
        for (size_t light = 0; light < m_direct.size(); ++light)
            if (directVariance(batch, light) > largest / 16)
                traceDirect(batch, light, trustedRays);
    }
    remix(batch);
}

void Tally::refinePaths(const LightBatch& batch, int bounces, unsigned pathsPerRun, const std::stop_token& stop)
{
    const size_t lightCount = batch.weights.size();
    const Sensor sensor = m_point.sensorIn(*batch.lights.rays);
    // Paths that start afresh must not repeat those whose noise led to that.
    const std::uint32_t seed = seedIn(batch) + m_restarts;
    std::vector<dvec3> sums(runCount * lightCount, dvec3(0));
    std::atomic<std::uint64_t> rayCount = 0;
    std::atomic<bool> endless = false;
    std::array<double, runCount> remainderSquares{};

    // Short runs share a batch, and long ones get a task each. The split does not depend on the number of threads.
    const unsigned runsPerTask =
        std::clamp(std::bit_floor(pathsPerBatch / (pathsPerRun - m_paths.length())), 1U, runCount);
    tbb::parallel_for(0U, runCount, runsPerTask, [&](unsigned firstRun) {
        Walk walk(batch.lights, bounces, Walk::Sums::PerLight, sums,
                  m_plan ? std::optional(m_plan->reach) : std::nullopt);
        for (unsigned first = m_paths.length(); first < pathsPerRun; first += pathsPerBatch) {
            if (stop.stop_requested())
                throw Cancelled();
            for (unsigned run = firstRun; run < firstRun + runsPerTask; ++run)
                for (unsigned path = first; path < std::min(first + pathsPerBatch, pathsPerRun); ++path)
                    walk.addBounced(sensor, {mixSeeds(seed, run), path}, {static_cast<unsigned>(run * lightCount)});
            walk.finish();
        }
        rayCount += walk.rayCount();
        remainderSquares[firstRun] = walk.remainderSquares();
        if (walk.isEndless())
            endless = true;
    });
    // Once an enclosing loop has thrown, TBB skips what is left of this one without a word.
    Progress{stop}.report(0);

    m_paths.extend(batch, pathsPerRun, sums);
    m_remainderSquares = std::accumulate(remainderSquares.begin(), remainderSquares.end(), m_remainderSquares);
    m_pathRays += rayCount;
    m_rayCount += rayCount;
    m_endless |= endless;
    remix(batch);
}

bool Tally::lacksPhotons() const
{
    return m_plan && (photonsPerRun() < trustedPhotons || m_photonsSeen < trustedSightings);
}

double Tally::pathBudget() const
{
    const double paths = std::sqrt(m_mix.pathVariance * static_cast<double>(m_pathRays));
    const double photons = std::sqrt(m_mix.photonVariance * static_cast<double>(m_photonRays));
    return photons > 0 ? std::clamp(paths / (paths + photons), 0.02, 0.98) : 1;
}

double Tally::plainEffort() const
{
    return std::max(m_plainEffort, m_pathNoise * m_mix.bouncedLux * m_mix.bouncedLux * m_raysPerPath);
}

void Tally::restartBounce(std::shared_ptr<const PhotonPlan> plan, double pathNoise)
{
    m_pathNoise = pathNoise;
    m_remainderSquares = 0;
    m_plan = std::move(plan);
    ++m_restarts;
    if (m_plan) {
        m_plainEffort = m_mix.reducibleVariance() * static_cast<double>(m_pathRays);
        m_raysPerPath = static_cast<double>(m_pathRays) / (double{runCount} * m_paths.length());
    }
    m_paths = m_photons = {};
    m_sightings = {};
    m_pathRays = m_photonRays = m_photonsSeen = wantedPhotons = 0;
}

Gathering Tally::gathering(const LightBatch& batch, double roughLux) const
{
    return {m_point.sensorIn(*batch.lights.rays), seedIn(batch), roughLux, photonsPerRun(), m_sightings};
}

void Tally::addPhotons(const LightBatch& batch, unsigned photonsPerRun, Gathering done)
{
    m_raysPerPhoton = static_cast<double>(done.rayCount) / (photonsPerRun - done.first);
    m_photons.extend(batch, photonsPerRun, done.sums);
    m_sightings = std::move(done.sightings);
    m_photonsSeen = 0;
    for (const Sightings& sightings : m_sightings)
        m_photonsSeen += sightings.seen;
    m_photonRays += done.rayCount;
    m_rayCount += done.rayCount;
    wantedPhotons = 0;
    remix(batch);
}

} // namespace lampwright
