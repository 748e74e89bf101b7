#include "render/trace/measure.h"

#include "render/scene/limits.h"
#include "render/scene/meter_grid.h"
#include "render/scene/open_gaps.h"
#include "render/trace/probing.h"

namespace lampwright {
namespace {

/// A few milliseconds' work, which a job of few points may as well spend.
constexpr std::uint64_t spareRays = 1 << 19;
/// Points times lights that are in hand at once.
constexpr size_t sharesAtOnce = 1 << 20;

/// `progress` runs from 0 to 1 over these points.
std::vector<PointReading> settledReadings(const LightBatch& batch, std::span<const MeterPoint> points,
                                          const ProbeGoal& goal, const Progress& progress)
{
    std::vector<Probe> probes;
    std::vector<Probe*> open;
    probes.reserve(points.size());
    for (const MeterPoint& point : points)
        open.push_back(&probes.emplace_back(Probe{point, std::vector(batch.weights.empty() ? 0 : 1, Tally(point))}));
    std::atomic<std::uint64_t> rayCount = 0;
    for (double done = 0; !open.empty(); std::erase_if(open, std::mem_fn(&Probe::resting))) {
        auto sum = static_cast<double>(probes.size() - open.size());
        for (const Probe* probe : open)
            sum += probe->progress(goal);
        done = std::max(done, sum / static_cast<double>(probes.size()));
        refineProbes(open, {&batch, 1}, goal, progress.stop, [&] { progress.report(done); }, rayCount);
    }
    std::vector<PointReading> readings;
    readings.reserve(probes.size());
    for (const Probe& probe : probes)
        readings.push_back(probe.reading(goal));
    return readings;
}

} // namespace

std::vector<MeterReading> measure(const Scene& scene, const MeasureOptions& options, const Progress& progress)
{
    const size_t pointCount = checkedPointCount(scene.meters);
    if (pointCount == 0)
        return {};
    std::vector<MeterPoint> points;
    for (const Meter& meter : scene.meters)
        std::ranges::copy(meterPointsOf(meter), std::back_inserter(points));
    const LightBatch batch(RayScene::of(scene.objects), shiningEmitters(scene.lights), points);
    ProbeGoal goal(options, pointCount);
    goal.leastRays = spareRays / pointCount;

    std::vector<PointReading> all;
    while (all.size() < pointCount) {
        const size_t first = all.size();
        const size_t count = std::min(sharesAtOnce / (batch.weights.size() + 1), pointCount - first);
        const auto report = [&](double part) {
            progress.report((static_cast<double>(first) + part * static_cast<double>(count)) /
                            static_cast<double>(pointCount));
        };
        std::ranges::copy(
            settledReadings(batch, std::span(points).subspan(first, count), goal, {progress.stop, report}),
            std::back_inserter(all));
    }
    progress.report(1);

    const bool isIncomplete = !openGapsOf(scene).empty();
    std::vector<MeterReading> readings;
    for (auto next = all.begin(); const Meter& meter : scene.meters) {
        const auto first = std::exchange(next, next + cellsOf(meter).x * cellsOf(meter).y);
        readings.push_back(readingOf(meter, {first, next}, isIncomplete));
    }
    return readings;
}

SpotMeter::SpotMeter(const Scene& scene)
    : m_batch(std::make_shared<const LightBatch>(RayScene::of(scene.objects), shiningEmitters(scene.lights),
                                                 std::span<const MeterPoint>()))
{
}

PointReading SpotMeter::read(const dvec3& position, const dvec3& normal, const MeasureOptions& options,
                             const std::stop_token& stop) const
{
    const MeterPoint point{position, normal};
    return settledReadings(*m_batch, {&point, 1}, ProbeGoal(options, limits::measuredPoints), {stop})[0];
}

} // namespace lampwright
