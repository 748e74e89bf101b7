#include "render/trace/probing.h"

#include "render/rays/parallel.h"
#include "render/scene/error.h"

#include <numeric>

namespace lampwright {
namespace {

// What photons cost in rays: for a plan, and at the usual precision for a cluster and for each of its points.
constexpr double planRays = 3e5;
constexpr double clusterRays = 2e5;
constexpr double pointRays = 1e4;

struct SlowPoint {
    const Probe* probe;
    Tally* tally;
    double raysAhead;

    auto order() const
    {
        const MeterPoint& point = probe->point;
        return std::array{point.position.x, point.position.y, point.position.z,
                          point.normal.x,   point.normal.y,   point.normal.z};
    }
};

/// As under a bed or in a cupboard, where too few photons come for them to beat paths.
bool isCramped(const MeterPoint& point, const RayScene& rays)
{
    const Sensor sensor = point.sensorIn(rays);
    std::array<float, 16> distances{};
    for (unsigned i = 0; i < distances.size(); ++i) {
        const Hit hit = rays.intersect({sensor.rebound, sensor.scatter(Sampler{0, i}.pair(0))}, Sight::Light);
        distances[i] = hit ? hit.distance : 1e9F;
    }
    std::ranges::sort(distances);
    return distances[10] < 0.8F;
}

/// Halves the points until each cluster is small enough.
void addClusters(std::span<SlowPoint> points, size_t largest, std::vector<std::span<SlowPoint>>& clusters)
{
    if (points.size() <= largest) {
        clusters.push_back(points);
        return;
    }
    Box box;
    for (const SlowPoint& point : points)
        box.include(point.probe->point.position);
    const dvec3 size = box.size();
    const int axis = size.x == largestOf(size) ? 0 : size.z == largestOf(size) ? 2 : 1;
    std::ranges::stable_sort(points, {}, [&](const SlowPoint& point) { return point.probe->point.position[axis]; });
    addClusters(points.first(points.size() / 2), largest, clusters);
    addClusters(points.subspan(points.size() / 2), largest, clusters);
}

/// Pooled, since a single point may not yet have met the rare paths that make most of its noise.
double pathNoiseOf(std::span<const SlowPoint> cluster)
{
    double variances = 0;
    double squares = 1e-300;
    for (const SlowPoint& point : cluster) {
        variances += point.tally->mix().reducibleVariance() * RunSums::runs * point.tally->pathsPerRun();
        squares += std::pow(point.tally->mix().bouncedLux, 2);
    }
    return variances / squares;
}

/// Gives photons to the points of one batch.
class PhotonService {
public:
    PhotonService(const LightBatch& batch, const ProbeGoal& goal, const std::stop_token& stop,
                  std::atomic<std::uint64_t>& rayCount)
        : m_batch(batch), m_goal(goal), m_stop(stop), m_rayCount(rayCount)
    {
    }

    /// Starts photons for those clusters of points that they would spare work.
    void offer(std::span<Probe* const> probes, size_t index) const
    {
        const double finer = std::pow(MeasureOptions().precision / (100 * m_goal.precision * m_goal.margin), 2);
        std::vector<SlowPoint> slow;
        for (Probe* probe : probes)
            if (Tally& tally = probe->tallies[index]; !tally.hasTriedPhotons())
                if (const double rays = probe->raysAhead(index, m_goal);
                    rays > finer * pointRays && !isCramped(probe->point, *m_batch.lights.rays))
                    slow.push_back({probe, &tally, rays});
        std::ranges::sort(slow, {}, &SlowPoint::order);
        std::vector<std::span<SlowPoint>> clusters;
        addClusters(slow, std::clamp<size_t>(200'000 / m_batch.weights.size(), 8, 256), clusters);
        for (const std::span<SlowPoint> cluster : clusters) {
            double saving = -planRays - finer * clusterRays;
            for (const SlowPoint& point : cluster)
                saving += point.raysAhead - finer * pointRays;
            if (saving > 0)
                start(cluster);
        }
    }

    /// One round for each plan whose points have asked for more.
    void serve(std::span<Probe* const> probes, size_t index) const
    {
        std::map<const PhotonPlan*, std::vector<Tally*>> asking;
        for (Probe* probe : probes) {
            Tally& tally = probe->tallies[index];
            if (tally.wantedPhotons > 0 && isIllServed(tally, probe->wantedVariance(m_goal))) {
                tally.restartBounce(nullptr);
                tally.refinePaths(m_batch, m_goal.bounces, firstPathsPerRun, {});
            } else if (tally.wantedPhotons > 0) {
                asking[tally.plan().get()].push_back(&tally);
            }
        }
        for (auto& [plan, tallies] : asking) {
            // They go in step, so that no photon is traced twice. Whoever wants more asks again.
            std::vector<unsigned> wanted(tallies.size());
            std::ranges::transform(tallies, wanted.begin(), &Tally::wantedPhotons);
            std::ranges::nth_element(wanted, wanted.begin() + std::ssize(wanted) / 2);
            const unsigned last = (wanted[wanted.size() / 2] + photonBatch - 1) / photonBatch * photonBatch;
            for (Tally* tally : tallies)
                tally->wantedPhotons = 0;
            std::erase_if(tallies, [&](const Tally* tally) { return tally->photonsPerRun() >= last; });
            std::vector<double> lux(tallies.size());
            std::ranges::transform(tallies, lux.begin(), [&](const Tally* tally) { return tally->roughLux(m_batch); });
            gather(tallies, lux, last);
        }
    }

private:
    /// Whether the point would be done sooner with paths alone.
    static bool isIllServed(const Tally& tally, double wantedVariance)
    {
        if (tally.photonsPerRun() < 4 * photonBatch)
            return false;
        const double withPaths = tally.plainEffort() / wantedVariance;
        if (tally.lacksPhotons())
            return tally.photonRays() > std::min(withPaths, planRays) / 4;
        const double ahead = tally.photonEffort() / wantedVariance * (1 - wantedVariance / tally.mix().photonVariance);
        return ahead > withPaths / 4; // A photon's ray costs more, and pooling overrates the noise of most points.
    }

    std::shared_ptr<const PhotonPlan> planFor(std::span<const SlowPoint> cluster, std::span<const double> lux) const
    {
        // A dark point needs more photons for the same precision.
        const double brightest = std::ranges::max(lux);
        std::vector<Sensor> sensors;
        std::vector<double> worth(m_batch.weights.size());
        for (size_t i = 0; i < cluster.size(); ++i) {
            const auto copies = static_cast<size_t>(std::min(brightest / lux[i], 64.0));
            sensors.insert(sensors.end(), copies, cluster[i].probe->point.sensorIn(*m_batch.lights.rays));
            for (size_t light = 0; light < worth.size(); ++light)
                worth[light] += cluster[i].tally->bouncedLux(m_batch, light) * static_cast<double>(copies);
        }
        for (double& mean : worth)
            mean /= static_cast<double>(sensors.size());
        const std::uint32_t seed = cluster[0].tally->gathering(m_batch, 0).seed;
        return std::make_shared<const PhotonPlan>(m_batch.lights, sensors, worth, ~seed);
    }

    /// The tallies change only once their new bounced light is whole.
    void start(std::span<const SlowPoint> cluster) const
    {
        std::vector<double> lux(cluster.size());
        std::ranges::transform(cluster, lux.begin(),
                               [&](const SlowPoint& point) { return point.tally->roughLux(m_batch); });
        // Paths may have missed most of a point's light, and it would then claim every photon.
        const double mean = std::reduce(lux.begin(), lux.end()) / static_cast<double>(lux.size());
        for (double& each : lux)
            each = std::max(each, mean / 12);
        const std::shared_ptr<const PhotonPlan> plan = planFor(cluster, lux);
        std::vector<Tally> fresh;
        std::vector<Tally*> tallies;
        fresh.reserve(cluster.size());
        for (size_t i = 0; i < cluster.size(); ++i) {
            tallies.push_back(&fresh.emplace_back(*cluster[i].tally));
            fresh.back().restartBounce(plan, pathNoiseOf(cluster));
        }
        gather(tallies, lux, photonBatch);
        tbb::parallel_for(size_t{0}, fresh.size(),
                          [&](size_t i) { fresh[i].refinePaths(m_batch, m_goal.bounces, firstPathsPerRun, m_stop); });
        Progress{m_stop}.report(0);
        for (size_t i = 0; i < cluster.size(); ++i) {
            m_rayCount += fresh[i].pathRays();
            *cluster[i].tally = std::move(fresh[i]);
        }
    }

    void gather(std::span<Tally* const> tallies, std::span<const double> lux, unsigned last) const
    {
        std::vector<Gathering> gatherings;
        gatherings.reserve(tallies.size());
        for (size_t i = 0; i < tallies.size(); ++i)
            gatherings.push_back(tallies[i]->gathering(m_batch, lux[i]));
        gatherPhotons(m_batch.lights, *tallies[0]->plan(), m_goal.bounces, last, gatherings, m_stop);
        for (size_t i = 0; i < tallies.size(); ++i) {
            m_rayCount += gatherings[i].rayCount;
            tallies[i]->addPhotons(m_batch, last, std::move(gatherings[i]));
        }
    }

    const LightBatch& m_batch;
    const ProbeGoal& m_goal;
    const std::stop_token& m_stop;
    std::atomic<std::uint64_t>& m_rayCount;
};

} // namespace

void refineProbes(std::span<Probe* const> probes, std::span<const LightBatch> batches, const ProbeGoal& goal,
                  const std::stop_token& stop, const std::function<void()>& report,
                  std::atomic<std::uint64_t>& rayCount)
{
    const size_t batchCount = probes.empty() ? 0 : probes[0]->tallies.size();
    for (size_t i = 0; i < batchCount; ++i)
        PhotonService(batches[i], goal, stop, rayCount).offer(probes, i);
    tbb::parallel_for(size_t{0}, probes.size(), [&](size_t i) {
        Probe& probe = *probes[i];
        if (probe.resting)
            return;
        report();
        const auto raysSoFar = [&] {
            return std::transform_reduce(probe.tallies.begin(), probe.tallies.end(), std::uint64_t{0}, std::plus(),
                                         std::mem_fn(&Tally::rayCount));
        };
        const std::uint64_t before = raysSoFar();
        probe.refine(batches, goal, stop);
        rayCount += raysSoFar() - before;
    });
    for (size_t i = 0; i < batchCount; ++i)
        PhotonService(batches[i], goal, stop, rayCount).serve(probes, i);
}

} // namespace lampwright
