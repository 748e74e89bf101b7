#pragma once

#include "render/trace/gauge.h"

// Where a room is read. Each gauge has the room's maintenance factor and its own target.

namespace lampwright {

/// The room's task areas, in the scene's order.
std::vector<Meter> tasksIn(const Scene& scene, const Room& room);

/// As targetOf(), but where the room has task areas, its work plane is only their background unless a target is stated.
RoomTarget targetAmong(const Room& room, const std::vector<Meter>& tasks);

/// The meter with its room's maintenance factor, and the room's targets where it states none.
Meter taskAreaOf(Meter task, const Room& room);

class RoomGauges {
public:
    enum class Surface { Walls, Ceiling, Faces };

    /// The arguments must outlive it.
    RoomGauges(const Scene& scene, const Room& room, const RayScene& rays);

    const RoomTarget& target() const { return m_target; }
    /// A grid along the room's axes, whose cells count as far as they lie within the border.
    const Gauge& workPlane() const { return m_workPlane; }
    /// Each task area, followed by its surround.
    std::vector<Gauge> taskAreas() const;
    /// One place, whose sensors are spread evenly over the surface, and whose weight is the part of it that counts.
    /// Each `draw` is another, independent spread.
    Gauge spreadOver(Surface surface, unsigned count, unsigned draw) const;
    /// Seated eyes over the work plane, each looking both ways along both axes.
    std::vector<Ray> eyes() const;
    bool isInInnerRoom(const MeterPoint& point) const;
    /// How far within the room a model's wall or ceiling may lie, in metres.
    double slackOf(Surface surface) const;

private:
    bool counts(const MeterPoint& point) const;
    /// On to the surface that is really there, if there is one within `reach`.
    MeterPoint landed(MeterPoint point, double reach) const;
    Meter meterNamed(const QString& name, const MeterTarget& target) const;
    Gauge gridWithin(double border) const;
    Gauge surroundOf(const Meter& task) const;
    std::optional<MeterPoint> pointOn(Surface surface, const dvec2& u, double turn) const;

    const Scene& m_scene;
    const Room& m_room;
    const RayScene& m_rays;
    PlanFrame m_frame;
    std::vector<Side> m_walls;
    std::vector<const Room*> m_inner; ///< The rooms that lie within it.
    std::vector<Meter> m_tasks;
    RoomTarget m_target;
    double m_border;
    Gauge m_workPlane;
};

} // namespace lampwright
