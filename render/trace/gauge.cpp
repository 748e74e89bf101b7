#include "render/trace/gauge.h"

#include "render/scene/meter_grid.h"
#include "render/trace/glare.h"
#include "render/trace/sampler.h"

#include <numeric>

namespace lampwright {
namespace {

/// An odd number of upright planes does as well as twice as many. These are within 0.3% of a cylinder for any light.
constexpr size_t cylinderPlanes = 17;

PointReading meanOfSensors(std::span<const PointReading> sensors)
{
    if (sensors.size() == 1)
        return sensors[0];
    const double part = 1 / static_cast<double>(sensors.size());
    PointReading mean{.settled = true};
    for (const PointReading& sensor : sensors) {
        mean.lux += part * sensor.lux;
        mean.error += part * part * std::max(std::pow(sensor.error, 2) - std::pow(sensor.sharedError, 2), 0.0);
        mean.sharedError += part * sensor.sharedError;
        mean.settled &= sensor.settled;
        mean.isBlurred |= sensor.isBlurred;
    }
    mean.error = std::sqrt(mean.error + mean.sharedError * mean.sharedError);
    return mean;
}

} // namespace

std::vector<double> Gauge::atPlaces(std::span<const double> values) const
{
    std::vector<double> means(places.size());
    for (size_t place = 0; place < places.size(); ++place) {
        if (places[place].weight == 0)
            continue;
        const std::span<const double> own = values.first(sensorsEach);
        means[place] = meter.maintenance * std::reduce(own.begin(), own.end()) / static_cast<double>(sensorsEach);
        values = values.subspan(sensorsEach);
    }
    return means;
}

double Gauge::meanOf(std::span<const double> values) const
{
    dvec2 sums(0);
    for (size_t place = 0; place < places.size(); ++place)
        sums += places[place].weight * dvec2(values[place], 1);
    return sums.x / sums.y;
}

MeterReading Gauge::readingFrom(std::span<const PointReading> readings, std::span<const WeightedEmitter> lights,
                                const RayScene& rays, bool isIncomplete) const
{
    std::vector<PointReading> points(places.size());
    for (size_t place = 0; place < places.size(); ++place) {
        PointReading& point = points[place];
        if (places[place].weight > 0) {
            point = meanOfSensors(readings.first(sensorsEach));
            readings = readings.subspan(sensorsEach);
        }
        point.position = places[place].position;
        point.weight = places[place].weight;
        if (meter.kind == MeterKind::Glare && point.counts())
            point.ugr = ugrOf(glareOf(lights, {point.position, normalize(meter.direction)}, rays), point.bounced);
    }
    return readingOf(meter, std::move(points), isIncomplete);
}

Gauge gaugeOf(const Meter& meter, const std::vector<Room>& rooms, const RayScene& rays)
{
    const bool isCylinder = meter.kind == MeterKind::Cylindrical;
    const dvec3 normal = aimOf(meter.direction).direction;
    const Room* room = meter.size ? roomAt(rooms, meter.position) : nullptr;
    Gauge gauge{.meter = meter, .sensorsEach = isCylinder ? cylinderPlanes : 1};
    for (const dvec3& position : pointsOf(meter)) {
        const bool counts = !room || (holds(*room, position) && !isShutIn({position, normal}, *room, rays));
        gauge.places.push_back({position, counts ? 1.0 : 0.0});
    }
    const bool isBuried =
        std::ranges::none_of(gauge.places, [](const Gauge::Place& place) { return place.weight > 0; });
    for (Gauge::Place& place : gauge.places) {
        place.weight = isBuried ? 1 : place.weight;
        for (size_t plane = 0; place.weight > 0 && plane < gauge.sensorsEach; ++plane) {
            const double angle = 2 * pi * static_cast<double>(plane) / cylinderPlanes;
            gauge.sensors.push_back({place.position, isCylinder ? dvec3(std::cos(angle), 0, std::sin(angle)) : normal});
        }
    }
    return gauge;
}

std::vector<Gauge> gaugesOf(const Scene& scene, const RayScene& rays)
{
    checkedPointCount(scene.meters);
    std::vector<Gauge> gauges(scene.meters.size());
    std::ranges::transform(scene.meters, gauges.begin(),
                           [&](const Meter& meter) { return gaugeOf(meter, scene.rooms, rays); });
    return gauges;
}

bool isShutIn(const MeterPoint& point, const Room& room, const RayScene& rays)
{
    constexpr unsigned paths = 48;
    constexpr unsigned strides = 6;
    constexpr double largestFurniture = 6; // m²
    const PlanFrame frame(room.outline);
    const double roomy = std::min(0.3 * areaOf(room.outline), largestFurniture);
    Box reached;
    for (unsigned path = 0; path < paths; ++path) {
        Sensor from = point.sensorIn(rays);
        for (unsigned stride = 0; stride < strides; ++stride) {
            const Segment ray{from.rebound, from.scatter(Sampler{0, path}.pair(2 * stride))};
            const Hit hit = rays.intersect(ray, Sight::Light);
            if (!hit)
                return false;
            from = {rays.surfaceAt(hit, ray.direction)};
            from.normal = from.faceNormal;
            reached.include(atHeight(frame.toLocal(onPlan(rays.origin() + dvec3(from.position))), 0));
            if (reached.size().x * reached.size().z > roomy)
                return false;
        }
    }
    return true;
}

} // namespace lampwright
