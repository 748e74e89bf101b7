#include "render/design/room_reach.h"

#include "render/lights/traits.h"
#include "render/trace/scouting.h"

namespace lampwright {

RoomReach::RoomReach(const Scene& scene, const Room& room, const RayScene& rays)
    : rooms{room.id}, bounds(boundsOf(room))
{
    const RoomGauges gauges(scene, room, rays);
    std::vector<Sensor> sensors;
    for (const auto surface : {RoomGauges::Surface::Walls, RoomGauges::Surface::Ceiling, RoomGauges::Surface::Faces})
        for (const MeterPoint& point : gauges.spreadOver(surface, 64, 0).sensors)
            sensors.push_back(point.sensorIn(rays));
    for (const Stride& stride : scout(rays, sensors, 4096)) {
        const dvec3 end = rays.origin() + dvec3(stride.end.position + 0.04F * stride.end.faceNormal);
        if (!stride.hasEnd()) {
            rooms.insert(0);
        } else if (!holds(room, end)) {
            const Room* other = roomAt(scene.rooms, end);
            rooms.insert(other ? other->id : 0);
            bounds.include(other ? boundsOf(*other) : Box{end, end});
        }
    }
    // Paths can miss a small opening that a beam comes through, and do not tell a room within this one from it.
    const Box near{boundsOf(room).min - room.thickness - 0.3, boundsOf(room).max + room.thickness + 0.3};
    const auto opensTowards = [](const Room& from, const Box& box) {
        return std::ranges::any_of(from.openings, [&](const Opening& opening) {
            const std::array<dvec3, 4> corners = cornersOf(opening, from);
            return opening.type != OpeningType::Door &&
                   box.meets({min(corners[0], corners[2]), max(corners[0], corners[2])});
        });
    };
    for (const Room& other : scene.rooms) {
        const Box box = boundsOf(other);
        if (other.id == room.id || !near.meets(box))
            continue;
        if (holds(room, atHeight(heartOf(other.outline), other.floor + other.height / 2)) ||
            opensTowards(other, near) ||
            opensTowards(room, {box.min - other.thickness - 0.3, box.max + other.thickness + 0.3})) {
            rooms.insert(other.id);
            bounds.include(box);
        }
    }
    if (opensTowards(room, near))
        rooms.insert(0);
    bounds = {bounds.min - 0.05, bounds.max + 0.05};
}

std::vector<Light> RoomReach::lightsAmong(const Scene& scene, const std::vector<Id>& homes) const
{
    std::vector<Light> lights;
    for (size_t i = 0; i < homes.size(); ++i)
        if (const Light& light = scene.lights[i];
            light.enabled && (rooms.contains(homes[i]) || !traitsOf(light).hasPosition))
            lights.push_back(light);
    return lights;
}

std::vector<Id> homesOf(const Scene& scene)
{
    std::vector<Id> homes(scene.lights.size());
    for (size_t i = 0; i < homes.size(); ++i)
        if (const Room* room =
                traitsOf(scene.lights[i]).hasPosition ? roomAt(scene.rooms, scene.lights[i].position) : nullptr)
            homes[i] = room->id;
    return homes;
}

} // namespace lampwright
