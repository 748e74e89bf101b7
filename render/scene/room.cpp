#include "render/scene/room.h"

#include "render/scene/limits.h"
#include "render/scene/room_uses.h"
#include "render/scene/scene.h"

namespace lampwright {
namespace {

constexpr double fittingSlack = 1e-3; // m
/// A recessed luminaire's centre may lie this far into the ceiling or a wall.
constexpr double recessDepth = 0.03;

/// In its wall, or on the plan in the room's axes.
std::pair<dvec2, dvec2> extentOf(const Opening& opening, const Room& room)
{
    const dvec2 low = opening.isInWall() ? dvec2(opening.start, sillOf(opening))
                                         : PlanFrame(room.outline).toLocal(opening.position) - sizeOf(opening) / 2.0;
    return {low, low + sizeOf(opening)};
}

std::optional<QString> placeProblemOf(const Opening& opening, const Room& room)
{
    if (!opening.isInWall()) {
        Polygon rim;
        for (const dvec3& corner : cornersOf(opening, room))
            rim.push_back(onPlan(corner));
        const auto isOutside = [&](const dvec2& corner) { return depthIn(room.outline, corner) < -fittingSlack; };
        const auto isInRim = [&](const dvec2& corner) { return depthIn(rim, corner) > fittingSlack; };
        if (std::ranges::any_of(rim, isOutside) || std::ranges::any_of(room.outline, isInRim))
            return "reaches past the walls";
        return {};
    }
    if (opening.wall >= static_cast<double>(room.outline.size()))
        return QString("is in \"wall\" %1, but the walls are 0 to %2").arg(opening.wall).arg(room.outline.size() - 1);
    const dvec2 end = extentOf(opening, room).second;
    if (const double length = sidesOf(room.outline)[static_cast<size_t>(opening.wall)].length;
        end.x > length + fittingSlack)
        return QString("ends %1 m along a wall of %2 m").arg(end.x).arg(length);
    if (end.y > room.height + fittingSlack)
        return QString("ends %1 m up a wall of %2 m").arg(end.y).arg(room.height);
    return {};
}

bool overlap(const Opening& a, const Opening& b, const Room& room)
{
    if (a.isInWall() != b.isInWall() || (a.isInWall() && a.wall != b.wall))
        return false;
    const auto [lowA, highA] = extentOf(a, room);
    const auto [lowB, highB] = extentOf(b, room);
    return all(greaterThan(min(highA, highB) - max(lowA, lowB), dvec2(fittingSlack)));
}

} // namespace

dvec2 sizeOf(const Opening& opening)
{
    return opening.size.value_or(opening.isGlazed() ? dvec2(1.2) : dvec2(0.9, 2.1));
}

double sillOf(const Opening& opening)
{
    return opening.sill.value_or(opening.isGlazed() ? 1 : 0);
}

std::array<dvec3, 4> cornersOf(const Opening& opening, const Room& room)
{
    const auto [low, high] = extentOf(opening, room);
    std::array<dvec3, 4> corners{};
    if (opening.isInWall()) {
        const Side wall = sidesOf(room.outline)[static_cast<size_t>(opening.wall)];
        std::ranges::transform(rectangleBetween(low, high), corners.begin(),
                               [&](const dvec2& corner) { return atHeight(wall.at(corner.x), room.floor + corner.y); });
    } else {
        const PlanFrame frame(room.outline);
        std::ranges::transform(rectangleBetween(low, high), corners.begin(),
                               [&](const dvec2& corner) { return atHeight(frame.toPlan(corner), room.ceiling()); });
    }
    return corners;
}

double workPlaneOf(const Room& room)
{
    const RoomUse* use = useNamed(room.use);
    return room.workPlane.value_or(use && use->isOnFloor ? 0 : 0.8);
}

double borderOf(const Room& room)
{
    return room.border.value_or(0.5);
}

RoomTarget targetOf(const Room& room)
{
    RoomTarget target = room.target;
    if (const RoomUse* use = useNamed(room.use)) {
        const auto fill = [](std::optional<double>& stated, double usual) {
            if (!stated && usual > 0)
                stated = usual;
        };
        fill(target.lux, use->lux);
        fill(target.uniformity, use->uniformity);
        fill(target.ugr, use->ugr);
        fill(target.cylindrical, use->cylindrical);
        fill(target.walls, use->walls);
        fill(target.ceiling, use->ceiling);
    }
    return target;
}

Box boundsOf(const Room& room)
{
    Box box;
    for (const dvec2& corner : room.outline) {
        box.include(atHeight(corner, room.floor));
        box.include(atHeight(corner, room.ceiling()));
    }
    return box;
}

bool holds(const Room& room, const dvec3& point)
{
    return point.y >= room.floor - recessDepth && point.y <= room.ceiling() + recessDepth &&
           depthIn(room.outline, onPlan(point)) >= -recessDepth;
}

const Room* roomAt(const std::vector<Room>& rooms, const dvec3& point)
{
    const auto rank = [&](const Room& room) {
        const bool isInside =
            point.y >= room.floor && point.y < room.ceiling() && encloses(room.outline, onPlan(point));
        return std::pair(!isInside, areaOf(room.outline));
    };
    const Room* found = nullptr;
    for (const Room& room : rooms)
        if (holds(room, point) && (!found || rank(room) < rank(*found)))
            found = &room;
    return found;
}

std::vector<Storey> storeysOf(const std::vector<Room>& rooms)
{
    constexpr double highestStep = 1.2; // m
    std::vector<const Room*> rising(rooms.size());
    std::ranges::transform(rooms, rising.begin(), [](const Room& room) { return &room; });
    std::ranges::stable_sort(rising, {}, &Room::floor);
    std::vector<Storey> storeys;
    for (const Room* room : rising) {
        if (storeys.empty() || room->floor > storeys.back().floor + highestStep)
            storeys.push_back({room->floor, room->ceiling()});
        storeys.back().ceiling = std::max(storeys.back().ceiling, room->ceiling());
        storeys.back().rooms.push_back(room->id);
    }
    return storeys;
}

std::optional<QString> shapeProblemOf(const Room& room)
{
    if (room.outline.size() < 3 || std::ssize(room.outline) > limits::roomCorners)
        return QString("\"outline\" has %1 corners but must have from 3 to %2")
            .arg(room.outline.size())
            .arg(limits::roomCorners);
    if (!std::ranges::all_of(room.outline, [](const dvec2& corner) { return all(lessThan(abs(corner), dvec2(1e9))); }))
        return "its \"outline\" is too far from the origin";
    if (crossesItself(room.outline))
        return "its walls cross each other";
    if (areaOf(room.outline) < 0.01)
        return "its \"outline\" has no area";
    if (std::ssize(room.openings) > limits::roomOpenings)
        return QString("it has %1 openings but the limit is %2").arg(room.openings.size()).arg(limits::roomOpenings);
    if (workPlaneOf(room) >= room.height && room.workPlane)
        return "its \"workPlane\" must be under its ceiling";
    for (size_t i = 0; i < room.openings.size(); ++i) {
        if (const std::optional<QString> problem = placeProblemOf(room.openings[i], room))
            return QString("opening %1 %2").arg(i + 1).arg(*problem);
        for (size_t j = 0; j < i; ++j)
            if (overlap(room.openings[i], room.openings[j], room))
                return QString("openings %1 and %2 overlap").arg(j + 1).arg(i + 1);
    }
    return {};
}

void shareMaintenance(Scene& scene)
{
    for (Meter& meter : scene.meters)
        if (const Room* room = roomAt(scene.rooms, meter.position))
            meter.maintenance = room->maintenance;
}

} // namespace lampwright
