#include "render/design/daylight/daylight_study.h"

#include "render/design/room_reach.h"
#include "render/scene/meter_grid.h"
#include "render/scene/open_gaps.h"
#include "render/scene/surfaces.h"
#include "render/scene/words.h"

#include <QFileInfo>

#include <numeric>

namespace lampwright {
namespace {

/// Each has 100 kB of hours.
constexpr size_t mostStudiedMeters = 2500;
/// Points whose shares are kept for the next study, at up to 5 kB each.
constexpr size_t mostKeptPoints = 50'000;

bool isPlaneMeter(const Meter& meter)
{
    return meter.kind == MeterKind::Plane;
}

std::vector<AreaPart> areaPartsOf(const std::vector<Gauge>& gauges)
{
    std::vector<AreaPart> parts;
    for (size_t index = 0; index < gauges.size(); ++index) {
        const std::vector<Gauge::Place>& places = gauges[index].places;
        const double whole =
            std::transform_reduce(places.begin(), places.end(), 0.0, std::plus(), std::mem_fn(&Gauge::Place::weight));
        for (const Gauge::Place& place : places)
            if (place.weight > 0)
                parts.push_back({index, place.weight / whole});
    }
    return parts;
}

/// `years` is empty without weather.
std::vector<AreaDaylight> areasOf(const std::vector<Gauge>& gauges, const DaylightShares& shares,
                                  const PointYears& years, double ground)
{
    std::vector<AreaDaylight> areas;
    for (size_t sensor = 0; const Gauge& gauge : gauges) {
        AreaDaylight area{gauge.meter.id, gauge.meter.name, gauge.meter};
        for (const Gauge::Place& place : gauge.places) {
            DaylightPoint& point = area.points.emplace_back(DaylightPoint{place});
            if (place.weight == 0)
                continue;
            std::ranges::transform(shares.daylightFactorAt(sensor, ground), point.runs.begin(),
                                   [](double factor) { return 100 * factor; });
            point.factor = meanAndErrorOf(point.runs).x;
            point.isSettled = shares.isSettled(sensor);
            point.year = years.points.empty() ? PointYear() : years.points[sensor];
            ++sensor;
        }
        if (!years.areas.empty())
            area.hourlyMean.assign(years.areas[areas.size()].mean.begin(), years.areas[areas.size()].mean.end());
        areas.push_back(std::move(area));
    }
    return areas;
}

Scene lampsIn(Id room, const Scene& scene, const std::vector<Id>& homes)
{
    Scene lamps{.objects = scene.objects, .rooms = scene.rooms, .accepted = scene.accepted};
    for (size_t i = 0; i < homes.size(); ++i)
        if (const Light& light = scene.lights[i]; homes[i] == room && light.enabled && !isDaylight(light))
            lamps.lights.push_back(light);
    return lamps;
}

void addStudyNotes(DaylightStudy& study, const Scene& scene)
{
    study.notes.prepend(study.hasYear ? withoutBlindsNote : "All figures are without blinds.");
    if (!study.yearProblem.isEmpty())
        study.notes << "There are no yearly figures. " + study.yearProblem + '.';
    if (const size_t others = scene.meters.size() - study.meters.size(); others > 0)
        study.notes << QString("Only plane meters are read, which leaves out %1.").arg(counted(others, "meter"));
    if (!openGapsOf(scene).empty())
        study.notes << "No figure is settled, since something in the scene's files is missing or guessed.";
    for (const LampEnergy& energy : study.energy)
        if (!energy.remark.isEmpty())
            study.notes
                << QString(energy.kwh ? "\"%1\": %2." : "\"%1\" has no kWh, since %2.").arg(energy.name, energy.remark);
}

} // namespace

/// A room's work plane and the meters in that room, or the meters that are in none.
struct DaylightStudies::Zone {
    Id room = 0;
    QString name;
    std::vector<Gauge> gauges; ///< A work plane comes first, with its room's id and name.
    size_t pointCount = 0;
};

std::vector<const AreaDaylight*> DaylightStudy::areas() const
{
    std::vector<const AreaDaylight*> all;
    for (const std::vector<AreaDaylight>* list : {&rooms, &meters})
        for (const AreaDaylight& area : *list)
            all.push_back(&area);
    return all;
}

std::optional<LampEnergy::KilowattHours> DaylightStudy::totalEnergy() const
{
    std::optional<LampEnergy::KilowattHours> total;
    for (const LampEnergy& each : energy) {
        if (const LampEnergy::KilowattHours sum = total.value_or(LampEnergy::KilowattHours()); each.kwh)
            total = {sum.asSet + each.kwh->asSet, sum.undimmed + each.kwh->undimmed, sum.dimmed + each.kwh->dimmed};
    }
    return total;
}

std::vector<DaylightStudies::Zone> DaylightStudies::zonesOf(const Scene& scene, const RayScene& rays)
{
    checkedPointCount(scene.meters);
    if (std::cmp_greater(std::ranges::count_if(scene.meters, isPlaneMeter), mostStudiedMeters))
        throw Error(QString("daylight can be studied on at most %1 meters; use grids").arg(mostStudiedMeters));
    std::vector<Zone> zones;
    for (const Room& room : scene.rooms) {
        Gauge plane = RoomGauges(scene, room, rays).workPlane();
        plane.meter.id = room.id;
        plane.meter.name = room.name;
        zones.push_back({room.id, room.name, {std::move(plane)}});
    }
    zones.push_back({0, scene.rooms.empty() ? "Scene" : "Outside the rooms"});
    for (Meter meter : scene.meters | std::views::filter(isPlaneMeter)) {
        const Room* room = roomAt(scene.rooms, meter.position);
        if (room && meter.task)
            meter = taskAreaOf(meter, *room);
        zones[room ? room - scene.rooms.data() : std::ssize(scene.rooms)].gauges.push_back(
            gaugeOf(meter, scene.rooms, rays));
    }
    for (Zone& zone : zones)
        for (const Gauge& gauge : zone.gauges)
            zone.pointCount += gauge.sensors.size();
    std::erase_if(zones, [](const Zone& zone) { return zone.pointCount == 0; });
    return zones;
}

const DaylightShares& DaylightStudies::sharesOf(const Zone& zone, const std::shared_ptr<const RayScene>& rays,
                                                const ShareGoal& goal, const Progress& progress)
{
    std::vector<MeterPoint> points;
    std::vector<bool> isFine; // A meter of few points has no others to even out its noise.
    for (const Gauge& gauge : zone.gauges) {
        points.insert(points.end(), gauge.sensors.begin(), gauge.sensors.end());
        isFine.resize(points.size(), gauge.meter.id != zone.room && gauge.sensors.size() < laneCount);
    }
    std::optional<DaylightShares>& shares = m_kept[zone.room].daylight;
    if (!shares || !shares->isFor(rays, points))
        m_rayCount += shares.emplace(rays, std::move(points), goal, progress, isFine).rayCount();
    return *shares;
}

DaylightStudy DaylightStudies::study(const Scene& scene, const Site& site, const Progress& progress)
{
    DaylightStudy result(site);
    try {
        if (!site.weather.weather)
            m_year.reset();
        else if (!m_year || m_year->first != site)
            m_year.emplace(site, SkyYear(*site.weather.weather, site.north, site.ground));
    } catch (const Error& error) {
        m_year.reset();
        result.yearProblem = QFileInfo(site.weather.path).fileName() + ": " + error.message();
    }
    const SkyYear* year = m_year ? &m_year->second : nullptr;
    result.hasYear = year != nullptr;
    result.notes = year ? year->notes : QStringList();

    const std::shared_ptr<const RayScene> rays = RayScene::of(surfacesOf(scene));
    const std::vector<Zone> zones = zonesOf(scene, *rays);
    std::erase_if(m_kept, [&](const auto& kept) { return std::ranges::count(zones, kept.first, &Zone::room) == 0; });
    const size_t pointCount =
        std::transform_reduce(zones.begin(), zones.end(), size_t{0}, std::plus(), std::mem_fn(&Zone::pointCount));
    const ShareGoal goal(m_precision, pointCount);
    const std::vector<Id> homes = homesOf(scene);
    const bool isIncomplete = !openGapsOf(scene).empty();
    const bool isYearInDoubt = year && year->filledHours > 0;

    for (size_t done = 0; const Zone& zone : zones) {
        const double from = static_cast<double>(done) / static_cast<double>(pointCount);
        done += zone.pointCount;
        const Progress stage = progress.stage(from, static_cast<double>(done) / static_cast<double>(pointCount));
        const DaylightShares& shares = sharesOf(zone, rays, goal, stage.stage(0, 0.7));
        const PointYears years =
            year ? pointYearsOf(shares, *year, areaPartsOf(zone.gauges), stage.stage(0.7, 0.85)) : PointYears();
        bool isSettled = true;
        for (AreaDaylight& area : areasOf(zone.gauges, shares, years, site.ground)) {
            area.sumUp(isIncomplete, isYearInDoubt);
            isSettled = isSettled && year && area.find(figures::da)->isSettled;
            (area.id == zone.room ? result.rooms : result.meters).push_back(std::move(area));
        }
        if (year && std::ranges::any_of(zone.gauges, [](const Gauge& gauge) { return gauge.meter.target.lux > 0; })) {
            LampEnergy& energy = result.energy.emplace_back(
                lampEnergyOf({zone.gauges, shares, years.areas, *year}, lampsIn(zone.room, scene, homes),
                             m_kept[zone.room].lamps, stage.stage(0.85, 1)));
            energy.room = zone.room;
            energy.name = zone.name;
            energy.isSettled = energy.isSettled && isSettled;
        }
        if (done > mostKeptPoints)
            m_kept.erase(zone.room);
    }
    const std::unordered_map<Id, size_t> places = placesOf(scene.meters);
    std::ranges::sort(result.meters, {}, [&](const AreaDaylight& area) { return places.at(area.id); });
    addStudyNotes(result, scene);
    return result;
}

} // namespace lampwright
