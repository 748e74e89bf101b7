#include "render/design/room_finding.h"

#include "render/design/finding/drawn_rooms.h"
#include "render/design/finding/model_rooms.h"
#include "render/scene/drawing.h"
#include "render/scene/limits.h"
#include "render/scene/names.h"
#include "render/scene/surfaces.h"

#include <mutex>

namespace lampwright {
namespace {

bool showsDrawing(const Underlay& underlay)
{
    return underlay.enabled && underlay.file.drawing;
}

/// The latest are kept, since the pointer asks about one plan many times.
std::vector<finding::DrawnRoom> roomsOnPlan(const Underlay& underlay, const Progress& progress)
{
    static std::mutex mutex;
    static std::weak_ptr<const Drawing> latestDrawing;
    static std::tuple<dvec3, double, double> latestPlace;
    static std::vector<finding::DrawnRoom> latestRooms;
    const std::tuple place(underlay.position, underlay.rotation, underlay.scale);
    if (const std::lock_guard lock(mutex); latestDrawing.lock() == underlay.file.drawing && latestPlace == place)
        return latestRooms;
    std::vector<finding::DrawnRoom> rooms = finding::roomsDrawnOn(underlay, progress);
    const std::lock_guard lock(mutex);
    latestDrawing = underlay.file.drawing;
    latestPlace = place;
    latestRooms = rooms;
    return rooms;
}

std::optional<Room> drawnRoomRound(const Scene& scene, const dvec3& point, const Progress& progress)
{
    std::optional<finding::DrawnRoom> best;
    const auto rank = [](const finding::DrawnRoom& drawn) {
        return std::tuple(-drawn.room.floor, drawn.isDoubtful, areaOf(drawn.room.outline));
    };
    for (const Underlay& underlay : scene.underlays) {
        const double height = point.y - underlay.position.y;
        if (showsDrawing(underlay) && height > -0.1 && height < Room().height + 0.1)
            for (const finding::DrawnRoom& drawn : roomsOnPlan(underlay, progress))
                if (encloses(drawn.room.outline, onPlan(point)) && (!best || rank(drawn) < rank(*best)))
                    best = drawn;
    }
    return best ? std::optional(best->room) : std::nullopt;
}

std::vector<Room> statedSpacesIn(const Scene& scene)
{
    std::vector<Room> spaces;
    for (const Object& object : scene.objects)
        if (object.enabled)
            std::ranges::move(finding::spacesOf(object), std::back_inserter(spaces));
    return spaces;
}

} // namespace

std::optional<Room> roomRound(const Scene& scene, const dvec3& point, const Progress& progress)
{
    if (std::optional<Room> drawn = drawnRoomRound(scene, point, progress)) {
        drawn->id = newId();
        return drawn;
    }
    if (scene.objects.empty())
        return {};
    const SurfaceFinder surfaces(surfacesOf(scene));
    const std::vector<Room> spaces = statedSpacesIn(scene);
    if (const Room* space = roomAt(spaces, point + dvec3(0, 0.1, 0)); space && !shapeProblemOf(*space)) {
        Room room = *space;
        finding::fitToSurfaces(room, surfaces);
        return room;
    }
    return finding::roomAmong(scene.objects, surfaces, point, progress);
}

FoundRooms newRoomsIn(const Scene& scene, const Progress& progress)
{
    FoundRooms found;
    UniqueNames names(namesOf(scene.rooms));
    size_t surplus = 0;
    const auto add = [&](Room room) {
        if (std::ssize(scene.rooms) + std::ssize(found.rooms) >= limits::rooms) {
            ++surplus;
        } else if (!roomInPlaceOf(room, scene.rooms)) {
            room.id = newId();
            room.name = names.take(room.name);
            found.rooms.push_back(std::move(room));
        }
    };
    for (const Underlay& underlay : scene.underlays) {
        try {
            if (showsDrawing(underlay))
                for (const finding::DrawnRoom& drawn : roomsOnPlan(underlay, progress))
                    if (!drawn.isDoubtful)
                        add(drawn.room);
        } catch (const Error& error) {
            found.warnings << QString("%1: %2.").arg(underlay.name, error.message());
        }
    }
    std::vector<Room> spaces = statedSpacesIn(scene);
    const SurfaceFinder surfaces = spaces.empty() ? SurfaceFinder() : SurfaceFinder(surfacesOf(scene));
    for (size_t i = 0; i < spaces.size(); ++i) {
        progress.report(static_cast<double>(i) / static_cast<double>(spaces.size()));
        if (const std::optional<QString> problem = shapeProblemOf(spaces[i])) {
            found.warnings << QString("No room is made of the space %1: %2.").arg(spaces[i].name, *problem);
            continue;
        }
        finding::fitToSurfaces(spaces[i], surfaces);
        add(spaces[i]);
    }
    if (surplus > 0)
        found.warnings << QString("%1 rooms are left out, as the limit is %2.").arg(surplus).arg(limits::rooms);
    return found;
}

const Room* roomInPlaceOf(const Room& room, const std::vector<Room>& rooms)
{
    const Room* other = roomAt(rooms, atHeight(heartOf(room.outline), room.floor + std::min(1.0, room.height / 2)));
    // A booth in a hall is a room of its own, and so is the hall.
    const double ratio = other ? areaOf(other->outline) / areaOf(room.outline) : 0;
    return ratio > 0.25 && ratio < 4 ? other : nullptr;
}

std::optional<dvec2> planCornerNear(const Scene& scene, const dvec2& point, double reach)
{
    std::optional<dvec2> nearest;
    double best = infinity;
    for (const Underlay& underlay : scene.underlays) {
        if (!showsDrawing(underlay))
            continue;
        const UnderlayFrame frame(underlay);
        const dvec2 own = frame.toOwn(point);
        for (const Drawing::Stroke& stroke : underlay.file.drawing->strokes) {
            const double span = stroke.radius + reach / underlay.scale;
            if (std::abs(stroke.centre.x - own.x) > span || std::abs(stroke.centre.y - own.y) > span)
                continue;
            // A wall's corner wins over the clutter beside it.
            const double handicap = stroke.role == LineRole::Wall || stroke.role == LineRole::Room ? 0 : reach / 3;
            for (const dvec2& corner : stroke.points)
                if (const double gap = underlay.scale * distance(corner, own); gap <= reach && gap + handicap < best)
                    std::tie(nearest, best) = std::pair(frame.toPlan(corner), gap + handicap);
        }
    }
    return nearest;
}

Camera cameraInto(const std::vector<Room>& rooms, Camera camera)
{
    const Storey storey = storeysOf(rooms).front();
    Box box;
    double cut = storey.ceiling;
    for (const Id id : storey.rooms) {
        const Room& room = *findById(rooms, id);
        box.include(boundsOf(room));
        if (room.height > 1.5) // Not a duct or a crawl space.
            cut = std::min(cut, room.ceiling());
    }
    box.max.y = cut - 0.1;
    camera.position = {0.25, 1.6, 1};
    camera.target = dvec3(0);
    camera.cut = dvec3(0, box.max.y, 0);
    return framed(camera, box, 4.0 / 3);
}

Camera cameraOver(const Underlay& underlay, Camera camera, double aspect)
{
    Box box = boundsOf(underlay);
    box.max.y += Room().height;
    camera.position = {0, 1, 0};
    camera.target = dvec3(0);
    camera.up = {0, 0, -1};
    camera.orthographic = true;
    return framed(camera, box, aspect);
}

} // namespace lampwright
