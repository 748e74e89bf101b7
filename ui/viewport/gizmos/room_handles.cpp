#include "render/scene/rounding.h"
#include "render/scene/words.h"
#include "ui/theme.h"
#include "ui/viewport/gizmos/handle.h"

namespace lampwright {
namespace {

/// What the pointer's travel on the plan, in steps of `step` metres, makes of the room.
using Reshaping = std::function<QString(Room&, const dvec2& travel, double step)>;

/// A handle whose drag runs on the level of its first point.
Handle levelHandle(const ToolContext& context, const Room& room, Handle handle, const Reshaping& reshape)
{
    handle.grab = [=, from = handle.path.front()](const Pointer& press) -> DragRule {
        const auto pointAt = [=](const Pointer& pointer) {
            return planeCrossing(context.projection.rayThrough(pointer.pixel), from, {0, 1, 0});
        };
        return [=, start = pointAt(press)](const Pointer& pointer) -> std::optional<DragStep> {
            const std::optional<dvec3> point = pointAt(pointer);
            if (!start || !point)
                return {};
            Room changed = room;
            const QString readout = reshape(changed, onPlan(*point - *start), planStep(context, from, pointer));
            return DragStep{[changed](Scene& scene) { replaceById(scene.rooms, {changed}); }, readout};
        };
    };
    return handle;
}

QString areaText(const Room& room)
{
    return QString("%L1 m²").arg(areaOf(room.outline), 0, 'f', 1);
}

/// It lines up with its neighbours, and goes when it is dropped on one.
QString moveCorner(Room& room, size_t index, const dvec2& to, double step)
{
    const PlanFrame frame(room.outline);
    const size_t count = room.outline.size();
    const std::array neighbours{room.outline[(index + count - 1) % count], room.outline[(index + 1) % count]};
    dvec2 local = round(frame.toLocal(to) / step) * step;
    for (const dvec2& neighbour : neighbours)
        local = mix(local, frame.toLocal(neighbour),
                    lessThan(abs(frame.toLocal(neighbour) - frame.toLocal(to)), dvec2(1.5 * step)));
    const dvec2 corner = room.outline[index] = withoutNoise(frame.toPlan(local));
    const dvec2 lengths(distance(corner, neighbours[0]), distance(corner, neighbours[1]));
    if (std::min(lengths.x, lengths.y) > step / 2 || count == 3)
        return QString("%1 and %2   ·   %3").arg(lengthText(lengths.x), lengthText(lengths.y), areaText(room));
    room.outline.erase(room.outline.begin() + static_cast<std::ptrdiff_t>(index));
    return "One corner fewer   ·   " + areaText(room);
}

/// The walls at its ends keep their directions.
void moveWall(Room& room, size_t index, double inwards)
{
    const std::vector<Side> walls = sidesOf(room.outline);
    const size_t next = (index + 1) % walls.size();
    for (const auto& [corner, along] :
         {std::pair(index, walls[(index + walls.size() - 1) % walls.size()].along), {next, walls[next].along}}) {
        const double slant = dot(along, walls[index].inwards);
        room.outline[corner] = withoutNoise(room.outline[corner] +
                                            inwards * (std::abs(slant) > 0.2 ? along / slant : walls[index].inwards));
    }
}

void addWallHandles(std::vector<Handle>& handles, const ToolContext& context, const Room& room)
{
    const std::vector<Side> walls = sidesOf(room.outline);
    for (size_t i = 0; i < walls.size(); ++i) {
        const Side wall = walls[i];
        const dvec3 from = atHeight(wall.from, room.floor);
        const QString number = QString::number(i + 1);
        handles.push_back(levelHandle(context, room,
                                      {"Move Corner " + number,
                                       "Drag to move this corner; on to the next one to remove it.",
                                       Handle::Look::Knob,
                                       {from},
                                       theme::accent},
                                      [=](Room& changed, const dvec2& travel, double step) {
                                          return moveCorner(changed, i, wall.from + travel, step);
                                      }));

        Handle side =
            levelHandle(context, room,
                        {"Move Wall " + number,
                         "Drag to move this wall, or Shift-drag to pull a new corner out of it.",
                         Handle::Look::Line,
                         {from, atHeight(wall.at(wall.length), room.floor)},
                         theme::accent},
                        [=](Room& changed, const dvec2& travel, double step) {
                            const double inwards = roundedToStep(dot(travel, wall.inwards), step);
                            moveWall(changed, i, inwards);
                            return QString("moved %1   ·   %2").arg(lengthText(std::abs(inwards)), areaText(changed));
                        });
        side.grab = [=, plain = side.grab](const Pointer& press) {
            const std::optional<dvec3> pressed =
                planeCrossing(context.projection.rayThrough(press.pixel), from, {0, 1, 0});
            if (!press.shift || !pressed)
                return plain(press);
            const auto pull = [=, start = wall.nearestTo(onPlan(*pressed))](Room& changed, const dvec2& travel,
                                                                            double step) {
                changed.outline.insert(changed.outline.begin() + static_cast<std::ptrdiff_t>(i + 1), start);
                return moveCorner(changed, i + 1, start + travel, step);
            };
            return levelHandle(context, room, {.path = {from}}, pull).grab(press);
        };
        handles.push_back(std::move(side));
    }
}

void addOpeningHandles(std::vector<Handle>& handles, const ToolContext& context, const Room& room, size_t index)
{
    const Opening opening = room.openings[index];
    const std::array<dvec3, 4> corners = cornersOf(opening, room);
    const QString number = QString::number(index + 1);
    const dvec3 middle = (corners[0] + corners[2]) / 2.0;
    if (!opening.isInWall()) {
        handles.push_back(levelHandle(
            context, room,
            {"Move Opening " + number, "Drag to move this roof light.", Handle::Look::Hub, {middle}, theme::axisZ},
            [=](Room& changed, const dvec2& travel, double step) {
                changed.openings[index].position = withoutNoise(opening.position + round(travel / step) * step);
                return QString();
            }));
        return;
    }
    const Side wall = sidesOf(room.outline)[static_cast<size_t>(opening.wall)];
    const dvec2 size = sizeOf(opening);
    // `ends` says which of its two edges move.
    const auto add = [&](const QString& name, const QString& hint, Handle::Look look, const dvec2& ends) {
        const dvec2 place = wall.at(opening.start + size.x * (1 + ends.y - ends.x) / 2);
        handles.push_back(levelHandle(
            context, room, {name + ' ' + number, hint, look, {atHeight(place, middle.y)}, theme::axisZ},
            [=](Room& changed, const dvec2& travel, double step) {
                constexpr double narrowest = 0.1;
                const double end = opening.start + size.x;
                const double least = ends.x > 0 ? -opening.start : narrowest - size.x;
                const double most = ends.y > 0 ? wall.length - end : size.x - narrowest;
                const dvec2 span = dvec2(opening.start, end) +
                                   ends * std::max(least, std::min(roundedToStep(dot(travel, wall.along), step), most));
                changed.openings[index].start = withoutNoise(span.x);
                changed.openings[index].size = withoutNoise(dvec2(span.y - span.x, size.y));
                return QString("%1 wide, %2 from the corner").arg(lengthText(span.y - span.x), lengthText(span.x));
            }));
    };
    add("Move Opening", "Drag to slide this opening along its wall.", Handle::Look::Hub, {1, 1});
    if (size.x > 36 * context.pixelSizeAt(middle)) {
        add("Move Start of Opening", "Drag to change its width.", Handle::Look::Knob, {1, 0});
        add("Move End of Opening", "Drag to change its width.", Handle::Look::Knob, {0, 1});
    }
}

Handle ceilingHandle(const ToolContext& context, const Room& room)
{
    const dvec3 top = atHeight(heartOf(room.outline), room.ceiling());
    const auto grab = [=](const Pointer& press) -> DragRule {
        const auto riseAt = [=](const Pointer& pointer) {
            return distanceAlong(context.projection, top, {0, 1, 0}, pointer.pixel);
        };
        return [=, start = riseAt(press)](const Pointer& pointer) -> std::optional<DragStep> {
            const std::optional<double> rise = riseAt(pointer);
            if (!start || !rise)
                return {};
            Room changed = room;
            changed.height =
                std::max(roundedToStep(room.height + *rise - *start, planStep(context, top, pointer)), 1.0);
            return DragStep{[changed](Scene& scene) { replaceById(scene.rooms, {changed}); },
                            "height " + lengthText(changed.height)};
        };
    };
    return {"Move Ceiling",      "Drag to change the room's height.",
            Handle::Look::Lever, {top, top + dvec3(0, 24 * context.pixelSizeAt(top), 0)},
            theme::accent,       grab};
}

} // namespace

double planStep(const ToolContext& context, const dvec3& point, const Pointer& pointer)
{
    return pointer.control ? 0.001 : std::clamp(roundStep(3 * context.pixelSizeAt(point)), 0.01, 0.5);
}

std::vector<Handle> roomHandles(const ToolContext& context)
{
    const std::vector<Id>& selection = context.document.selection();
    const Room* room = selection.size() == 1 ? findById(context.scene.rooms, selection[0]) : nullptr;
    std::vector<Handle> handles;
    if (!room)
        return handles;
    if (std::abs(context.projection.aim.direction.y) > 0.1) {
        addWallHandles(handles, context, *room);
        for (size_t index = 0; index < room->openings.size(); ++index)
            addOpeningHandles(handles, context, *room, index);
    }
    if (std::abs(context.projection.aim.direction.y) < 0.95)
        handles.push_back(ceilingHandle(context, *room));
    return handles;
}

} // namespace lampwright
