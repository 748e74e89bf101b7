#include "render/trace/measure.h"

#include "render/scene/limits.h"
#include "render/scene/meter_grid.h"
#include "render/scene/open_gaps.h"
#include "render/scene/surfaces.h"
#include "render/trace/gauge.h"
#include "render/trace/point_readings.h"

namespace lampwright {
namespace {

/// A few milliseconds' work, which a job of few points may as well spend.
constexpr std::uint64_t spareRays = 1 << 19;

} // namespace

std::vector<MeterReading> measure(const Scene& scene, const MeasureOptions& options, const Progress& progress)
{
    if (checkedPointCount(scene.meters) == 0)
        return {};
    const std::shared_ptr<const RayScene> rays = RayScene::of(surfacesOf(scene));
    const std::vector<Gauge> gauges = gaugesOf(scene, *rays);
    std::vector<MeterPoint> points;
    for (const Gauge& gauge : gauges)
        points.insert(points.end(), gauge.sensors.begin(), gauge.sensors.end());
    const LightBatch batch(rays, shiningEmitters(scene.lights), points);
    ProbeGoal goal(options, points.size());
    goal.leastRays = spareRays / points.size();
    const std::vector<PointReading> all = readPoints(batch, points, goal, progress);
    progress.report(1);

    const bool isIncomplete = !openGapsOf(scene).empty();
    std::vector<MeterReading> readings;
    for (std::span rest(all); const Gauge& gauge : gauges) {
        readings.push_back(gauge.readingFrom(rest, batch.stated, *rays, isIncomplete));
        rest = rest.subspan(gauge.sensors.size());
    }
    return readings;
}

SpotMeter::SpotMeter(const Scene& scene)
{
    const std::shared_ptr<const RayScene> rays = RayScene::of(surfacesOf(scene));
    const bool hasSky = std::ranges::any_of(scene.lights, isSky);
    m_batch = std::make_shared<const LightBatch>(rays, shiningEmitters(scene.lights),
                                                 hasSky ? pointsInView(*rays, {scene.camera, {16, 9}})
                                                        : std::vector<MeterPoint>());
}

PointReading SpotMeter::read(const dvec3& position, const dvec3& normal, const MeasureOptions& options,
                             const std::stop_token& stop) const
{
    const MeterPoint point{position, normal};
    return readPoints(*m_batch, {&point, 1}, ProbeGoal(options, limits::measuredPoints), {stop})[0];
}

} // namespace lampwright
