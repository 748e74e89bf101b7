#include "ui/rooms/room_overlay.h"

#include "render/report/sheet.h"
#include "ui/rooms/live_rooms.h"
#include "ui/rooms/plan_overlay.h"
#include "ui/theme.h"
#include "ui/viewport/overlay/reading_labels.h"
#include "ui/viewport/plan.h"
#include "ui/widgets/verdict_text.h"

namespace lampwright {
namespace {

constexpr double leastDetailedRoom = 170; // Pixels across.

/// The walls nearest to the camera are not drawn, so these lines stand for them.
void drawRoomEdges(Overlay& overlay, const Room& room, bool isSelected, bool withHeight)
{
    const Stroke stroke = isSelected ? Stroke{theme::accent, 1.25}
                                     : Stroke{faded(room.surfaces ? theme::text : theme::meter, 0.5), 1, false};
    for (const Side& wall : sidesOf(room.outline)) {
        const dvec2 end = wall.at(wall.length);
        overlay.stroke(Path{atHeight(wall.from, room.floor), atHeight(end, room.floor)}, stroke);
        if (withHeight)
            overlay.stroke(Path{atHeight(wall.from, room.floor), atHeight(wall.from, room.ceiling()),
                                atHeight(end, room.ceiling())},
                           {faded(stroke.color, 0.5), 1, false});
    }
}

void addRoomTitle(ReadingLabels& labels, const Room& room, const LiveRoom* live, bool isCurrent, double pixels)
{
    const dvec3 heart = atHeight(heartOf(room.outline), room.floor + workPlaneOf(room));
    const VerdictText verdict = live ? verdictTextOf(live->reading, isCurrent) : VerdictText();
    const bool isLit = live && live->reading.workPlane.reading.mean >= 0.5;
    QString figures = QString("%L1 m²").arg(areaOf(room.outline), 0, 'f', 1);
    if (isLit) {
        const AreaReading& plane = live->reading.workPlane;
        figures = (isCurrent && live->reading.settled() ? "" : "≈ ") + meanText(plane.meter, plane.reading) + " lx";
        if (isCurrent && !verdict.word.isEmpty())
            figures += "  " + verdict.word;
    }
    const QColor color = isLit && !verdict.word.isEmpty() ? verdict.color : theme::mutedText;
    labels.add(room.id, heart, figures, color, {0, 0}, -31);
    if (pixels > 60)
        labels.add(room.id, heart, isolated(room.name.left(24)), theme::text, {0, 0}, -12);
}

} // namespace

void drawRooms(Overlay& overlay, const ToolContext& context, const FrameRequest& request, const LiveRooms* rooms)
{
    const Projection& projection = overlay.projection();
    const std::vector<Room>& all = request.scene.rooms;
    std::vector<const Room*> shown;
    for (const Room& room : all)
        if (context.isOnStorey(room.floor))
            shown.push_back(&room);
    const bool isOnPlan = isPlan(context.camera) && projection.orthographic;
    const bool isCut = hasLevelCut(context.camera) && projection.cut;
    if (isCut)
        drawPlanWalls(overlay, all, shown, context.camera.cut->y);
    if (isOnPlan)
        drawPlanKey(overlay, request.scene);
    const auto pixelsAcross = [&](const Room& room) {
        const double depth = projection.depthOf(boundsOf(room).centre());
        return std::sqrt(areaOf(room.outline)) / projection.pixelSize(std::max(depth, 0.1));
    };
    ReadingLabels labels(overlay, context);
    for (const Room* room : shown) {
        const bool isSelected = context.isSelected(room->id);
        const bool isInside = !projection.orthographic && holds(*room, projection.eye);
        if (isSelected || (isOnPlan && !room->surfaces) ||
            (!isCut && context.symbols && !isInside && all.size() <= 12 && room->surfaces))
            drawRoomEdges(overlay, *room, isSelected, !isOnPlan);
        if (isOnPlan && (isSelected || (all.size() <= 4 && pixelsAcross(*room) > leastDetailedRoom)))
            drawWallLengths(overlay, all, *room);
        if (isOnPlan || (rooms && !isInside))
            addRoomTitle(labels, *room, rooms ? rooms->find(room->id) : nullptr, rooms && rooms->isCurrent(room->id),
                         pixelsAcross(*room));
    }
    for (const Room* room : rooms && !overlay.hasMap ? shown : std::vector<const Room*>()) {
        const LiveRoom* live = rooms->find(room->id);
        const bool isSelected = context.isSelected(room->id);
        if (!live || !(rooms->isCurrent(room->id) || live->isForeseen) || live->reading.workPlane.reading.mean < 0.5 ||
            (!isSelected && (!isOnPlan || pixelsAcross(*room) < leastDetailedRoom)))
            continue;
        const AreaReading& plane = live->reading.workPlane;
        drawGridValues(labels, {room->id, plane.meter, plane.reading, live->isolines}, plane.reading.settled(),
                       request.interacting || !isSelected);
    }
}

} // namespace lampwright
