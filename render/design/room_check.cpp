#include "render/design/room_check.h"

#include "render/design/surface_means.h"
#include "render/lights/traits.h"
#include "render/rays/parallel.h"
#include "render/scene/limits.h"
#include "render/scene/open_gaps.h"
#include "render/scene/surfaces.h"
#include "render/trace/glare.h"

namespace lampwright {
namespace {

/// Eyes that are read roughly, and of those closely.
constexpr size_t likelyEyes = 32;
constexpr size_t worstEyes = 6;

class RoomReader {
public:
    RoomReader(const Scene& scene, const Room& room, const std::vector<Light>& lights, const MeasureOptions& options,
               std::stop_token stop)
        : m_room(room),
          m_options(options),
          m_stop(std::move(stop)),
          m_rays(RayScene::of(surfacesOf(scene))),
          m_gauges(scene, room, *m_rays),
          m_batch(m_rays, shiningEmitters(lights), m_gauges.workPlane().sensors),
          m_isIncomplete(!openGapsOf(scene).empty())
    {
        // A corner far darker than the room, or a room far darker than its target, needs no more lux of precision than
        // the rest.
        std::vector<MeterPoint> points = m_gauges.workPlane().sensors;
        for (MeterPoint& point : points)
            point.isSample = true;
        double mean = 0;
        for (const PointReading& point : read(points))
            mean += point.lux / static_cast<double>(points.size());
        const double level = std::max(mean, m_gauges.target().lux.value_or(0) / 4) / 3;
        m_negligible = std::max(negligibleLux, options.precision / 100 * level);
    }

    void readInto(RoomReading& reading) const
    {
        reading.target = m_gauges.target();
        reading.workPlane = read(m_gauges.workPlane());
        for (const Gauge& gauge : m_gauges.taskAreas())
            reading.tasks.push_back(read(gauge));
        const SurfaceMeans means(m_room, m_gauges, m_batch, m_options, m_stop);
        const auto meanOver = [&](RoomGauges::Surface surface) {
            const auto [meter, mean] = means.over(surface, m_negligible);
            return AreaReading{meter, readingOf(meter, {mean}, m_isIncomplete)};
        };
        reading.walls = meanOver(RoomGauges::Surface::Walls);
        reading.ceiling = meanOver(RoomGauges::Surface::Ceiling);
        reading.cylindrical = meanOver(RoomGauges::Surface::Faces);
        readGlare(reading);
        reading.hasDaylight = seesDaylight();
    }

private:
    std::vector<PointReading> read(std::span<const MeterPoint> points, double looseness = 1,
                                   const LightBatch* batch = nullptr) const
    {
        ProbeGoal goal({m_options.bounces, looseness * m_options.precision}, limits::roomPoints);
        goal.negligible = looseness * m_negligible;
        goal.mostRays /= 8;
        goal.darkPaths = 32; // A room's many points vouch for each other.
        return readPoints(batch ? *batch : m_batch, points, goal, {m_stop});
    }

    AreaReading read(const Gauge& gauge) const
    {
        return {gauge.meter, gauge.readingFrom(read(gauge.sensors), {}, *m_rays, m_isIncomplete)};
    }

    void readGlare(RoomReading& reading) const
    {
        struct Eye {
            Ray sight;
            double glare = 0;
            double ugr = 0;
        };
        std::vector<Eye> eyes;
        for (const Ray& sight : m_gauges.eyes())
            eyes.push_back({sight});
        tbb::parallel_for(size_t{0}, eyes.size(),
                          [&](size_t i) { eyes[i].glare = glareOf(m_batch.stated, eyes[i].sight, *m_rays); });
        std::erase_if(eyes, [](const Eye& eye) { return eye.glare <= 0; });
        if (eyes.empty())
            return;
        // Windows add no glare to the formula, so their light must not soften that of the lamps.
        std::vector<WeightedEmitter> lamps = m_batch.stated;
        std::unique_ptr<LightBatch> atNight;
        if (std::erase_if(lamps, [](const WeightedEmitter& light) { return light.emitter.isDistant(); }) > 0)
            atNight = std::make_unique<LightBatch>(m_rays, lamps, m_gauges.workPlane().sensors);
        // Ever fewer eyes are read ever more closely. Bounced light varies slowly, so at first it need not be known.
        std::ranges::stable_sort(eyes, std::greater(), &Eye::glare);
        const double least = eyes[0].glare / 3;
        std::erase_if(eyes, [&](const Eye& eye) { return eye.glare < least; });
        for (const auto& [most, looseness] : {std::pair(8 * likelyEyes, 0.0), {likelyEyes, 8.0}, {worstEyes, 1.5}}) {
            eyes.resize(std::min(eyes.size(), most));
            std::vector<MeterPoint> sensors(eyes.size());
            std::ranges::transform(eyes, sensors.begin(), [isSample = looseness == 0](const Eye& eye) {
                return MeterPoint{eye.sight.origin, eye.sight.direction, isSample};
            });
            const std::vector<PointReading> points = read(sensors, std::max(looseness, 1.0), atNight.get());
            for (size_t i = 0; i < eyes.size(); ++i)
                eyes[i].ugr = *ugrOf(eyes[i].glare, points[i].bounced);
            reading.isGlareSettled = std::ranges::all_of(points, &PointReading::settled);
            std::ranges::stable_sort(eyes, std::greater(), &Eye::ugr);
        }
        reading.ugr = eyes[0].ugr;
        reading.worstEye = eyes[0].sight;
        reading.hasSmallSources = std::ranges::any_of(m_batch.stated, [&](const WeightedEmitter& light) {
            return isSmallSource(light.emitter) && glareOf(light, eyes[0].sight, m_rays.get()) > 0.02 * eyes[0].glare;
        });
    }

    bool seesDaylight() const
    {
        if (std::ranges::none_of(m_batch.stated,
                                 [](const WeightedEmitter& light) { return light.emitter.isDistant(); }))
            return false;
        std::vector<MeterPoint> points = m_gauges.spreadOver(RoomGauges::Surface::Walls, 1024, 0).sensors;
        std::ranges::copy(m_gauges.workPlane().sensors, std::back_inserter(points));
        for (const WeightedEmitter& light : m_batch.stated) {
            for (unsigned i = 0; i < 8 * points.size() && light.emitter.isDistant(); ++i) {
                const Sensor sensor = points[i % points.size()].sensorIn(*m_rays);
                const vec2 u = Sampler{0, i}.pair(0);
                const vec3 way = light.emitter.sky() ? sensor.scatter(u) : light.emitter.shadowTarget({}, u).direction;
                if (m_rays->transmittance({sensor.rebound, way}) != vec3(0))
                    return true;
            }
        }
        return false;
    }

    const Room& m_room;
    MeasureOptions m_options;
    std::stop_token m_stop;
    std::shared_ptr<const RayScene> m_rays;
    RoomGauges m_gauges;
    LightBatch m_batch;
    bool m_isIncomplete;
    double m_negligible = negligibleLux;
};

Box roughBoundsOf(const Object& object)
{
    Box box;
    for (const Part& part : object.enabled ? partsOf(object) : std::vector<Part>())
        box.include(part.bounds());
    return box;
}

/// Where those that differ were, and where they are.
template <typename T, typename Bounds>
void addChanges(const std::vector<T>& before, const std::vector<T>& now, const Bounds& boundsOfItem,
                std::vector<Box>& boxes)
{
    if (before == now)
        return;
    std::unordered_map<Id, size_t> old = placesOf(before);
    for (const T& item : now) {
        const auto found = old.find(item.id);
        if (found != old.end() && before[found->second] == item)
            old.erase(found);
        else
            boxes.push_back(boundsOfItem(item));
    }
    for (const auto& [id, place] : old)
        boxes.push_back(boundsOfItem(before[place]));
}

} // namespace

RoomReading checkRoom(const Scene& scene, const Room& room, const std::vector<Light>& lights,
                      const MeasureOptions& options, const std::stop_token& stop)
{
    RoomReading reading{.room = room.id, .name = room.name, .area = areaOf(room.outline), .watts = 0};
    RoomReader(scene, room, lights, options, stop).readInto(reading);
    for (const Light& light : lights) {
        if (weightOf(light) == dvec3(0) || !traitsOf(light).hasPosition || !holds(room, light.position) ||
            roomAt(scene.rooms, light.position)->id != room.id)
            continue;
        ++reading.lights;
        const std::optional<double> watts = wattsOf(light);
        reading.watts = watts && reading.watts ? std::optional(*reading.watts + light.dimmer * *watts) : std::nullopt;
    }
    return reading;
}

std::vector<RoomReading> checkRooms(const Scene& scene, const MeasureOptions& options, const Progress& progress)
{
    RoomChecks checks(options);
    checks.update(scene);
    std::vector<RoomReading> readings;
    for (const Room& room : scene.rooms) {
        progress.report(static_cast<double>(readings.size()) / static_cast<double>(scene.rooms.size()));
        readings.push_back(checks.check(room.id, progress.stop));
    }
    return readings;
}

void RoomChecks::update(const Scene& scene)
{
    std::vector<Object> surfaces = surfacesOf(scene);
    std::vector<Box> changes;
    addChanges(m_surfaces, surfaces, roughBoundsOf, changes);
    const bool hasNewSurfaces = !changes.empty();
    addChanges(m_scene.rooms, scene.rooms, [](const Room& room) { return boundsOf(room); }, changes);
    const bool isIncomplete = !openGapsOf(scene).empty();
    const bool hasNewGaps = std::exchange(m_isIncomplete, isIncomplete) != isIncomplete;
    m_scene = scene;
    m_surfaces = std::move(surfaces);
    m_homes = homesOf(scene);
    std::set<Id> outdoors;
    for (size_t i = 0; i < m_homes.size(); ++i)
        if (m_homes[i] == 0)
            outdoors.insert(scene.lights[i].id);

    std::unordered_map<Id, Entry> old = std::exchange(m_entries, {});
    for (const Room& room : scene.rooms) {
        Entry& entry = m_entries[room.id] = std::move(old[room.id]);
        if (entry.reach && std::ranges::any_of(changes, [&](const Box& box) { return box.meets(entry.reach->bounds); }))
            entry.reach.reset();
        // Light from outside can be shaded or reflected by anything.
        const auto isOutdoors = [&](const Light& light) { return outdoors.contains(light.id); };
        entry.isCurrent =
            entry.isCurrent && entry.reach && !hasNewGaps && entry.tasks == tasksIn(scene, room) &&
            entry.lights == entry.reach->lightsAmong(scene, m_homes) &&
            !(hasNewSurfaces && entry.reach->rooms.contains(0) && std::ranges::any_of(entry.lights, isOutdoors));
    }
}

std::vector<Id> RoomChecks::outdated() const
{
    std::vector<Id> ids;
    for (const Room& room : m_scene.rooms)
        if (!m_entries.at(room.id).isCurrent)
            ids.push_back(room.id);
    return ids;
}

const RoomReading& RoomChecks::check(Id room, const std::stop_token& stop)
{
    Entry& entry = m_entries.at(room);
    if (entry.isCurrent)
        return *entry.reading;
    const Room& own = *findById(m_scene.rooms, room);
    if (!entry.reach)
        entry.reach.emplace(m_scene, own, *RayScene::of(m_surfaces));
    entry.lights = entry.reach->lightsAmong(m_scene, m_homes);
    entry.tasks = tasksIn(m_scene, own);
    entry.reading = checkRoom(m_scene, own, entry.lights, m_options, stop);
    entry.isCurrent = true;
    return *entry.reading;
}

const RoomReading* RoomChecks::readingOf(Id room) const
{
    const auto found = m_entries.find(room);
    return found != m_entries.end() && found->second.reading ? &*found->second.reading : nullptr;
}

} // namespace lampwright
