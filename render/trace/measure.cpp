#include "render/trace/measure.h"

#include "render/rays/parallel.h"
#include "render/scene/limits.h"
#include "render/scene/meter_grid.h"
#include "render/trace/probe.h"

#include <atomic>

namespace lampwright {
namespace {

/// A few milliseconds' work, which a job of few points may as well spend.
constexpr std::uint64_t spareRays = 1 << 19;

Cohort cohortOf(const Scene& scene)
{
    std::vector<Receiver> receivers;
    for (const Meter& meter : scene.meters)
        std::ranges::copy(receiversOf(meter), std::back_inserter(receivers));
    return {RayScene::of(scene.objects), shiningEmitters(scene.lights), receivers};
}

PointReading settledReading(const Cohort& cohort, const Receiver& receiver, const ProbeGoal& goal,
                            const std::stop_token& stop)
{
    Probe probe{receiver, std::vector(cohort.weights.empty() ? 0 : 1, Tally(receiver))};
    while (!probe.resting)
        probe.refine({&cohort, 1}, goal, stop);
    return probe.reading(goal);
}

} // namespace

std::vector<MeterReading> measure(const Scene& scene, const MeasureOptions& options, const Progress& progress)
{
    const size_t pointCount = checkedPointCount(scene.meters);
    if (pointCount == 0)
        return {};
    const Cohort cohort = cohortOf(scene);
    ProbeGoal goal(options, pointCount);
    goal.leastRays = spareRays / pointCount;

    std::vector<MeterReading> readings(scene.meters.size());
    std::atomic<size_t> done = 0;
    tbb::parallel_for(size_t{0}, readings.size(), [&](size_t index) {
        const Meter& meter = scene.meters[index];
        const std::vector<Receiver> receivers = receiversOf(meter);
        std::vector<PointReading> points(receivers.size());
        tbb::parallel_for(size_t{0}, points.size(), [&](size_t i) {
            points[i] = settledReading(cohort, receivers[i], goal, progress.stop);
            progress.report(static_cast<double>(++done) / static_cast<double>(pointCount));
        });
        readings[index] = readingOf(meter, std::move(points));
    });
    return readings;
}

SpotMeter::SpotMeter(const Scene& scene)
    : m_cohort(std::make_shared<const Cohort>(RayScene::of(scene.objects), shiningEmitters(scene.lights),
                                              std::span<const Receiver>()))
{
}

PointReading SpotMeter::read(const dvec3& position, const dvec3& normal, const MeasureOptions& options,
                             const std::stop_token& stop) const
{
    return settledReading(*m_cohort, {position, normal}, ProbeGoal(options, limits::measuredPoints), stop);
}

} // namespace lampwright
