#include "render/design/room_gauges.h"

#include "render/scene/limits.h"
#include "render/scene/meter_grid.h"
#include "render/scene/room_uses.h"
#include "render/trace/sampler.h"

#include <bit>

namespace lampwright {
namespace {

constexpr double backgroundUniformity = 0.1;
constexpr dvec3 straightUp(0, 1, 0);

/// The sides of the rectangle that has the same area and perimeter, the shorter first.
dvec2 unfoldedSizeOf(const Polygon& outline)
{
    const double half = perimeterOf(outline) / 4;
    const double spread = std::sqrt(std::max(half * half - areaOf(outline), 0.0));
    return {half - spread, half + spread};
}

void addPlace(Gauge& gauge, const MeterPoint& point, double weight)
{
    gauge.places.push_back({point.position, weight});
    if (weight > 0)
        gauge.sensors.push_back(point);
}

} // namespace

std::vector<Meter> tasksIn(const Scene& scene, const Room& room)
{
    std::vector<Meter> tasks;
    for (const Meter& meter : scene.meters)
        if (meter.task && meter.kind == MeterKind::Plane && holds(room, meter.position) &&
            roomAt(scene.rooms, meter.position)->id == room.id)
            tasks.push_back(meter);
    return tasks;
}

RoomTarget targetAmong(const Room& room, const std::vector<Meter>& tasks)
{
    RoomTarget target = targetOf(room);
    double most = 0;
    for (const Meter& task : tasks)
        most = std::max(most, task.target.lux.value_or(target.lux.value_or(0)));
    if (most > 0) {
        target.lux = room.target.lux.value_or(std::round(surroundLux(most) / 3));
        target.uniformity = room.target.uniformity.value_or(backgroundUniformity);
    }
    return target;
}

Meter taskAreaOf(Meter task, const Room& room)
{
    const RoomTarget usual = targetOf(room);
    task.maintenance = room.maintenance;
    task.target = {task.target.lux ? task.target.lux : usual.lux,
                   task.target.uniformity ? task.target.uniformity : usual.uniformity};
    return task;
}

RoomGauges::RoomGauges(const Scene& scene, const Room& room, const RayScene& rays)
    : m_scene(scene),
      m_room(room),
      m_rays(rays),
      m_frame(room.outline),
      m_walls(sidesOf(room.outline)),
      m_tasks(tasksIn(scene, room)),
      m_target(targetAmong(room, m_tasks)),
      m_border(borderOf(room))
{
    const Box bounds = boundsOf(room);
    for (const Room& other : scene.rooms)
        if (areaOf(other.outline) < areaOf(room.outline) && bounds.meets(boundsOf(other)))
            m_inner.push_back(&other);
    // In a narrow room, the usual border would leave little or nothing.
    if (const double width = 2 * depthIn(room.outline, heartOf(room.outline));
        width < 2 * m_border + (room.border ? 0.02 : 0.5))
        m_border = 0.15 * width;
    m_workPlane = gridWithin(m_border);
    if (m_workPlane.sensors.empty()) {
        m_workPlane = {meterNamed("Work plane", m_workPlane.meter.target)};
        addPlace(m_workPlane, {atHeight(heartOf(room.outline), room.floor + workPlaneOf(room))}, 1);
    }
}

bool RoomGauges::isInInnerRoom(const MeterPoint& point) const
{
    const dvec3 clear = point.position + 0.04 * point.normal;
    const auto isIn = [&](const Room* other) {
        return clear.y > other->floor && clear.y < other->ceiling() &&
               depthIn(other->outline, onPlan(clear)) > (other->surfaces ? -other->thickness / 8 : 0);
    };
    return std::ranges::any_of(m_inner, isIn);
}

double RoomGauges::slackOf(Surface surface) const
{
    return surface == Surface::Ceiling ? 0.25 * m_room.height : 0.1;
}

bool RoomGauges::counts(const MeterPoint& point) const
{
    return !isInInnerRoom(point) && !isShutIn(point, m_room, m_rays);
}

MeterPoint RoomGauges::landed(MeterPoint point, double reach) const
{
    const dvec3 from = point.position + reach * point.normal;
    const Segment ray{vec3(from - m_rays.origin()), vec3(-point.normal), static_cast<float>(reach + 0.15)};
    if (const Hit hit = m_rays.intersect(ray, Sight::Light))
        point.position = from - double{hit.distance} * point.normal;
    return point;
}

Meter RoomGauges::meterNamed(const QString& name, const MeterTarget& target) const
{
    Meter meter{.maintenance = m_room.maintenance, .target = target};
    meter.name = name;
    return meter;
}

Gauge RoomGauges::gridWithin(double border) const
{
    constexpr int steps = 4;
    Gauge gauge{meterNamed("Work plane", {m_target.lux, m_target.uniformity})};
    Meter& meter = gauge.meter;
    const double height = m_room.floor + std::min(workPlaneOf(m_room), 0.9 * m_room.height);
    meter.position = atHeight(m_frame.toPlan(m_frame.size / 2.0), height);
    meter.across = atHeight(m_frame.axis, 0);
    meter.size = max(m_frame.size - 2 * border, 0.01);
    const dvec2 unfolded = max(unfoldedSizeOf(m_room.outline) - 2 * border, 0.01);
    const double width = std::max({unfolded.x, 2 * (depthIn(m_room.outline, heartOf(m_room.outline)) - border), 1.0});
    const double spacing = standardSpacing(unfolded.y >= 2 * unfolded.x ? width : unfolded.y);
    meter.points = max(ceil(*meter.size / spacing - 1e-6), 1.0);
    if (const double excess = meter.points->x * meter.points->y / limits::roomPoints; excess > 1)
        meter.points = max(floor(*meter.points / std::sqrt(excess)), 1.0);

    const dvec2 cell = *meter.size / *meter.points;
    for (const dvec3& centre : pointsOf(meter)) {
        dvec2 offset(0);
        int inside = 0;
        for (int i = 0; i < steps * steps; ++i) {
            const dvec2 local = ((dvec2(ivec2(i % steps, i / steps)) + 0.5) / double{steps} - 0.5) * cell;
            const dvec2 step = local.x * m_frame.axis + local.y * quarterTurned(m_frame.axis);
            if (depthIn(m_room.outline, onPlan(centre) + step) >= border - 1e-6) {
                offset += step;
                ++inside;
            }
        }
        MeterPoint point{centre +
                         (inside > 0 && inside < steps * steps ? atHeight(offset / double(inside), 0) : dvec3(0))};
        // A floor may have a carpet on it.
        if (height - m_room.floor < 0.1)
            point.position.y = std::max(height, landed(point, 0.1).position.y);
        const bool isRead = inside >= steps && encloses(m_room.outline, onPlan(point.position)) && counts(point);
        addPlace(gauge, point, isRead ? inside / double{steps * steps} : 0);
    }
    return gauge;
}

Gauge RoomGauges::surroundOf(const Meter& task) const
{
    Gauge gauge{meterNamed(task.name + ", surround", {})};
    if (task.target.lux)
        gauge.meter.target = {surroundLux(*task.target.lux), surroundUniformity};
    const Aim aim = aimOf(task.direction, task.across);
    const dvec2 half = (task.size.value_or(dvec2(0)) + surroundWidth) / 2.0;
    for (const Side& side : sidesOf(rectangleBetween(-half, half))) {
        const int count = static_cast<int>(std::clamp(std::ceil(side.length / 0.3), 1.0, 100.0));
        for (int i = 0; i < count; ++i) {
            const dvec2 at = side.at(side.length * i / count);
            const MeterPoint point{task.position + at.x * aim.across + at.y * aim.up, aim.direction};
            if (holds(m_room, point.position) &&
                encloses(m_room.outline, onPlan(point.position + 0.01 * point.normal)) && counts(point))
                addPlace(gauge, point, side.length / count);
        }
    }
    return gauge;
}

std::vector<Gauge> RoomGauges::taskAreas() const
{
    std::vector<Gauge> gauges;
    for (const Meter& meter : m_tasks) {
        const Meter task = taskAreaOf(meter, m_room);
        gauges.push_back(gaugeOf(task, m_scene.rooms, m_rays));
        if (Gauge surround = surroundOf(task); !surround.sensors.empty())
            gauges.push_back(std::move(surround));
    }
    return gauges;
}

std::optional<MeterPoint> RoomGauges::pointOn(Surface surface, const dvec2& u, double turn) const
{
    if (surface == Surface::Walls) {
        double along = u.x * perimeterOf(m_room.outline);
        size_t wall = 0;
        for (; wall + 1 < m_walls.size() && along > m_walls[wall].length; ++wall)
            along -= m_walls[wall].length;
        const MeterPoint point{atHeight(m_walls[wall].at(along), m_room.floor + u.y * m_room.height),
                               atHeight(m_walls[wall].inwards, 0)};
        return m_room.surfaces ? point : landed(point, slackOf(surface));
    }
    const dvec2 place = m_frame.toPlan(u * m_frame.size);
    if (depthIn(m_room.outline, place) <= (surface == Surface::Faces ? m_border : 0))
        return {};
    if (const MeterPoint point{atHeight(place, m_room.ceiling()), -straightUp}; surface == Surface::Ceiling)
        return m_room.surfaces ? point : landed(point, slackOf(surface));
    return MeterPoint{atHeight(place, m_room.floor + std::min(seatedEyeHeight, m_room.height / 2)),
                      {std::cos(2 * pi * turn), 0, std::sin(2 * pi * turn)}};
}

Gauge RoomGauges::spreadOver(Surface surface, unsigned count, unsigned draw) const
{
    const auto [name, target] = surface == Surface::Walls     ? std::pair("Walls", m_target.walls)
                                : surface == Surface::Ceiling ? std::pair("Ceiling", m_target.ceiling)
                                                              : std::pair("Cylindrical", m_target.cylindrical);
    Gauge gauge{meterNamed(name, {target}), {{m_workPlane.meter.position}}};
    // Three planes round each point make a fair cylinder, and their turn is left to chance.
    const unsigned planes = surface == Surface::Faces ? 3 : 1;
    const double fullness = surface == Surface::Walls ? 1 : areaOf(m_room.outline) / (m_frame.size.x * m_frame.size.y);
    const unsigned tries =
        std::bit_ceil(static_cast<unsigned>(0.9 * count / std::max(fullness, 0.01) / (planes == 1 ? 1 : 2)));
    double onSurface = 1e-300;
    for (unsigned i = 0; i < tries; ++i) {
        const Sampler sampler{mixSeeds(draw, static_cast<std::uint32_t>(surface) + 1), i};
        for (unsigned plane = 0; plane < planes; ++plane) {
            std::optional<MeterPoint> point =
                pointOn(surface, dvec2(sampler.pair(0)), (double{sampler.number(2)} + plane) / planes);
            onSurface += point ? 1 : 0;
            if (point && counts(*point)) {
                point->isSample = true;
                gauge.sensors.push_back(*point);
            }
        }
    }
    gauge.sensorsEach = gauge.sensors.size();
    gauge.places[0].weight = static_cast<double>(gauge.sensors.size()) / onSurface;
    return gauge;
}

std::vector<Ray> RoomGauges::eyes() const
{
    std::vector<Ray> eyes;
    for (const MeterPoint& point : m_workPlane.sensors) {
        const dvec3 eye = atHeight(onPlan(point.position), m_room.floor + seatedEyeHeight);
        if (m_room.height > seatedEyeHeight && counts({eye}))
            for (const dvec2& way :
                 {m_frame.axis, -m_frame.axis, quarterTurned(m_frame.axis), -quarterTurned(m_frame.axis)})
                eyes.push_back({eye, atHeight(way, 0)});
    }
    return eyes;
}

} // namespace lampwright
