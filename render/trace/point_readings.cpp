#include "render/trace/point_readings.h"

#include "render/trace/probing.h"

namespace lampwright {
namespace {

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

std::vector<PointReading> readPoints(const LightBatch& batch, std::span<const MeterPoint> points, const ProbeGoal& goal,
                                     const Progress& progress)
{
    const auto total = static_cast<double>(points.size());
    std::vector<PointReading> all;
    while (all.size() < points.size()) {
        const size_t first = all.size();
        const size_t count = std::min(sharesAtOnce / (batch.weights.size() + 1), points.size() - first);
        const Progress stage =
            progress.stage(static_cast<double>(first) / total, static_cast<double>(first + count) / total);
        std::ranges::copy(settledReadings(batch, points.subspan(first, count), goal, stage), std::back_inserter(all));
    }
    return all;
}

} // namespace lampwright
