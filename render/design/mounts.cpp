#include "render/design/mounts.h"

#include "render/design/aiming.h"
#include "render/design/placing.h"
#include "render/lights/traits.h"
#include "render/scene/item_kinds.h"
#include "render/scene/rounding.h"

namespace lampwright {
namespace {

// In metres.
constexpr double recessedGap = 0.002;
constexpr double leastHousing = 0.05;
constexpr double usualPendantDrop = 0.6;
constexpr double usualWallHeight = 1.9;
constexpr double mountSlack = 0.02;

bool isOnCeiling(Fixing mount)
{
    return mount == Fixing::Recessed || mount == Fixing::Surface || mount == Fixing::Pendant;
}

/// What it touches, or Free.
Fixing touchedBy(const Light& light, const Room& room)
{
    const double gap = std::max(mountingGap(light), leastHousing) + mountSlack;
    if (const double drop = room.ceiling() - light.position.y; drop <= gap)
        return drop < leastHousing / 5       ? Fixing::Recessed
               : drop < usualPendantDrop / 3 ? Fixing::Surface
                                             : Fixing::Pendant;
    return depthIn(room.outline, onPlan(light.position)) <= std::min(gap, 0.25) ? Fixing::Wall : Fixing::Free;
}

/// Takes a point from beside one wall to the same place beside another.
dvec2 carried(const dvec2& point, const Side& from, const Side& to)
{
    return to.at(from.distanceAlong(point)) + from.distanceInwards(point) * to.inwards;
}

void turnWith(Light& light, const Side& from, const Side& to)
{
    if (distance(from.along, to.along) < 1e-9 || !traitsOf(light).hasAim)
        return;
    const auto turned = [&](const dvec3& vector) {
        return atHeight(carried(from.from + onPlan(vector), from, to) - to.from, vector.y);
    };
    const Aim aim = aimOf(light.direction, light.across);
    setAim(light, aimOf(turned(aim.direction), turned(aim.across)));
}

/// One room, before and after its shape was changed.
class RoomChange {
public:
    RoomChange(const Room& before, const Room& after)
        : m_before(before), m_after(after), m_old(sidesOf(before.outline)), m_new(sidesOf(after.outline))
    {
        const auto isAlike = [](double a, double b) { return std::abs(a - b) < 1e-6; };
        m_isRigid = std::ranges::equal(m_old, m_new, isAlike, &Side::length, &Side::length) &&
                    isAlike(signedAreaOf(before.outline), signedAreaOf(after.outline));
    }

    /// It keeps its place in the world as far as its wall allows.
    void follow(Opening& opening) const
    {
        const auto index = static_cast<size_t>(opening.wall);
        if (!opening.isInWall() || index >= m_old.size())
            return;
        if (!m_isRigid) {
            const double half = sizeOf(opening).x / 2;
            const dvec2 middle = m_old[index].at(opening.start + half);
            const size_t wall = m_old.size() == m_new.size() ? index : nearestSide(m_new, middle);
            opening.wall = static_cast<double>(wall);
            opening.start = m_new[wall].distanceAlong(middle) - half;
        }
        fitToWall(opening, m_after);
    }

    void follow(Light& light) const
    {
        const Fixing mount = mountOf(light, m_before);
        if (mount == Fixing::Free)
            return;
        dvec2 place = onPlan(light.position);
        const double height = isOnCeiling(mount) ? light.position.y + m_after.ceiling() - m_before.ceiling()
                                                 : std::min(light.position.y + m_after.floor - m_before.floor,
                                                            m_after.ceiling() - leastHousing);
        if (m_isRigid) {
            place = m_before.outline == m_after.outline ? place : carried(place, m_old[0], m_new[0]);
            turnWith(light, m_old[0], m_new[0]);
        } else if (mount == Fixing::Wall) {
            const size_t index = nearestSide(m_old, place);
            const Side& wall = m_new[m_old.size() == m_new.size() ? index : nearestSide(m_new, place)];
            place = wall.nearestTo(place) + m_old[index].distanceInwards(place) * wall.inwards;
            turnWith(light, m_old[index], wall);
        } else {
            place = keptWithin(place, std::min(depthIn(m_before.outline, place), std::max(sizeOf(light).x / 2, 0.1)));
        }
        light.position = withoutNoise(atHeight(place, height));
    }

private:
    /// A wall that comes too near pushes it along.
    dvec2 keptWithin(dvec2 place, double clearance) const
    {
        for (int push = 0; push < 3 && depthIn(m_after.outline, place) < clearance - 1e-6; ++push) {
            const Side& wall = m_new[nearestSide(m_new, place)];
            place = wall.nearestTo(place) + clearance * wall.inwards;
        }
        return place;
    }

    const Room& m_before;
    const Room& m_after;
    std::vector<Side> m_old;
    std::vector<Side> m_new;
    bool m_isRigid;
};

/// The earlier self of `items[index]`, or null. It is nearly always in the same place.
template <typename T>
class Earlier {
public:
    explicit Earlier(const std::vector<T>& before) : m_before(before) {}

    const T* of(const T& item, size_t index)
    {
        if (index < m_before.size() && m_before[index].id == item.id)
            return &m_before[index];
        if (m_places.empty())
            m_places = placesOf(m_before);
        const auto found = m_places.find(item.id);
        return found == m_places.end() ? nullptr : &m_before[found->second];
    }

private:
    const std::vector<T>& m_before;
    std::unordered_map<Id, size_t> m_places;
};

void followShape(Scene& scene, const Scene& before, Room& room, const Room& old)
{
    const RoomChange change(old, room);
    if (room.openings == old.openings)
        for (Opening& opening : room.openings)
            change.follow(opening);
    Earlier earlier(before.lights);
    for (size_t i = 0; i < scene.lights.size(); ++i) {
        Light& light = scene.lights[i];
        const Light* was = earlier.of(light, i);
        if (was && was->position == light.position && traitsOf(light).hasPosition && holds(old, light.position) &&
            roomAt(before.rooms, light.position)->id == room.id)
            change.follow(light);
    }
}

/// Rooms that lie within a model go where it goes, as long as it stays upright.
void followModel(Scene& scene, const Scene& before, const Object& old, const Object& now)
{
    const dmat4 move = transformOf(now) * inverse(transformOf(old));
    if (normalize(dvec3(move[1])).y < 1 - 1e-9)
        return;
    Box bounds;
    for (const Part& part : partsOf(old))
        bounds.include(part.bounds());
    for (Room& room : scene.rooms) {
        const Room* was = findById(before.rooms, room.id);
        const Box box = boundsOf(room);
        if (room.surfaces || !was || *was != room || any(lessThan(box.min, bounds.min - 0.5)) ||
            any(greaterThan(box.max, bounds.max + 0.5)))
            continue;
        mapPlan(room, [&](const dvec2& point) { return onPlan(dvec3(move * dvec4(atHeight(point, 0), 1))); });
        room.floor = withoutNoise(move[1].y * room.floor + move[3].y);
        room.height = withoutNoise(move[1].y * room.height);
    }
}

void followLight(Light& light, const Light* was, const std::vector<Room>& rooms)
{
    const bool hasMoved = !was || was->position != light.position;
    if (!hasMoved && was->mount == light.mount)
        return;
    const Room* room = traitsOf(light).hasPosition ? roomAt(rooms, light.position) : nullptr;
    if (!room) {
        light.mount = hasMoved ? Fixing::Free : light.mount;
    } else if (!hasMoved) {
        light = withMount(light, *room, light.mount);
    } else {
        const Fixing touched = touchedBy(light, *room);
        light.mount = touched == Fixing::Free && isOnCeiling(light.mount) ? Fixing::Pendant : touched;
    }
}

} // namespace

Fixing mountOf(const Light& light, const Room& room)
{
    return light.mount == Fixing::Free ? touchedBy(light, room) : light.mount;
}

Light withMount(Light light, const Room& room, Fixing mount)
{
    const std::vector<Side> walls = sidesOf(room.outline);
    const Side& wall = walls[nearestSide(walls, onPlan(light.position))];
    const Fixing touched = touchedBy(light, room);
    light.mount = mount;
    if (mount == Fixing::Wall && touched != Fixing::Wall) {
        const double height =
            touched == Fixing::Free ? light.position.y : room.floor + std::min(usualWallHeight, 0.8 * room.height);
        return mountedOn(light, {.position = atHeight(wall.nearestTo(onPlan(light.position)), height),
                                 .faceNormal = atHeight(wall.inwards, 0)});
    }
    if (!isOnCeiling(mount) || (mount == Fixing::Pendant && touched == Fixing::Free))
        return light;
    if (touched == Fixing::Wall) {
        light.position += atHeight(0.5 * wall.inwards, 0);
        setAim(light, aimOf({0, -1, 0}, atHeight(wall.along, 0)));
    }
    const double least = mount == Fixing::Surface ? leastHousing : std::min(usualPendantDrop, room.height / 4);
    light.position.y = room.ceiling() - (mount == Fixing::Recessed ? recessedGap : std::max(mountingGap(light), least));
    light.position = withoutNoise(light.position);
    return light;
}

void fitToWall(Opening& opening, const Room& room)
{
    const double length = sidesOf(room.outline)[static_cast<size_t>(opening.wall)].length;
    const dvec2 size = max(min(sizeOf(opening), dvec2(length, room.height)), 0.01);
    if (size != sizeOf(opening))
        opening.size = withoutNoise(size);
    opening.start = withoutNoise(std::max(std::min(opening.start, length - size.x), 0.0));
    if (sillOf(opening) + size.y > room.height)
        opening.sill = withoutNoise(room.height - size.y);
}

QString openingName(OpeningType type)
{
    return std::array{"window", "door", "gap", "roof light"}[static_cast<size_t>(type)];
}

void followRooms(Scene& scene, const Scene& before)
{
    if (scene.rooms.empty())
        return;
    Earlier objects(before.objects);
    for (size_t i = 0; i < scene.objects.size(); ++i) {
        const Object& object = scene.objects[i];
        if (const Object* old = object.model.isSet() ? objects.of(object, i) : nullptr;
            old && transformOf(*old) != transformOf(object))
            followModel(scene, before, *old, object);
    }
    Earlier rooms(before.rooms);
    for (size_t i = 0; i < scene.rooms.size(); ++i) {
        Room& room = scene.rooms[i];
        const Room* old = rooms.of(room, i);
        if (room.outline.size() < 3) // Validation refuses it.
            return;
        if (old && std::tie(room.outline, room.floor, room.height) != std::tie(old->outline, old->floor, old->height))
            followShape(scene, before, room, *old);
    }
    Earlier lights(before.lights);
    for (size_t i = 0; i < scene.lights.size(); ++i)
        followLight(scene.lights[i], lights.of(scene.lights[i], i), scene.rooms);

    if (scene.meters == before.meters && scene.rooms == before.rooms)
        return;
    Earlier meters(before.meters);
    for (size_t i = 0; i < scene.meters.size(); ++i) {
        const Meter& meter = scene.meters[i];
        const Meter* was = meters.of(meter, i);
        if (const Room* room =
                was && was->maintenance != meter.maintenance ? roomAt(scene.rooms, meter.position) : nullptr)
            findById(scene.rooms, room->id)->maintenance = meter.maintenance;
    }
    shareMaintenance(scene);
}

} // namespace lampwright
