#include "render/report/walls.h"

#include "render/report/plan_marks.h"
#include "render/scene/room_faces.h"

namespace lampwright {
namespace {

WalledRoom::Hole holeOf(const Inset& inset, const std::vector<Side>& walls)
{
    if (inset.face >= walls.size())
        return {.type = OpeningType::RoofLight, .roofOutline = inset.shape};
    const auto [start, end] = std::ranges::minmax(inset.shape, {}, [](const dvec2& corner) { return corner.x; });
    const Side& wall = walls[inset.face];
    const OpeningType type = inset.kind == Inset::Kind::Door ? OpeningType::Door
                             : inset.transmittance           ? OpeningType::Window
                                                             : OpeningType::Gap;
    constexpr double thinnest = 0.05; // m
    return {type,
            {wall.at(start.x), wall.along, wall.inwards, end.x - start.x},
            inset.depths.empty() ? 0 : std::max(inset.depths[0], thinnest)};
}

void drawHole(QPainter& painter, const QTransform& toPaper, const WalledRoom::Hole& hole)
{
    if (hole.type == OpeningType::RoofLight) {
        painter.setPen(penOf(ink::glass, 0.25, Qt::DashLine));
        painter.setBrush(Qt::NoBrush);
        const QPolygonF corners = toPaper.map(polygonOf(hole.roofOutline));
        painter.drawPolygon(corners);
        painter.setPen(penOf(ink::glass, 0.12));
        painter.drawLine(corners[0], corners[2]);
        painter.drawLine(corners[1], corners[3]);
        return;
    }
    // Along the opening, `part` of the way through the wall.
    const auto lineAt = [&](double part) {
        const dvec2 offset = -part * hole.depth * hole.span.inwards;
        return toPaper.map(QLineF(pointOf(hole.span.from + offset), pointOf(hole.span.at(hole.span.length) + offset)));
    };
    const auto fill = [&](double from, double to, const QPen& pen, const QColor& color) {
        painter.setPen(pen);
        painter.setBrush(color);
        painter.drawPolygon(QPolygonF({lineAt(from).p1(), lineAt(from).p2(), lineAt(to).p2(), lineAt(to).p1()}));
    };
    fill(0, 1, penOf(ink::white, 0.25), ink::white);
    if (hole.type == OpeningType::Window) {
        fill(0, 1, penOf(ink::glass, 0.15), {0xdd, 0xee, 0xfb});
        painter.drawLine(lineAt(0.5));
    } else if (hole.type == OpeningType::Door) {
        fill(0.3, 0.7, penOf(ink::wall, 0.12), {0xd9, 0xb9, 0x8c});
    } else {
        painter.setPen(penOf(ink::muted, 0.12, Qt::DashLine));
        painter.drawLine(lineAt(0));
        painter.drawLine(lineAt(1));
    }
}

} // namespace

std::vector<WalledRoom> walledRoomsOf(const std::vector<Room>& rooms)
{
    const std::vector<std::vector<Inset>> insets = insetsOf(rooms);
    std::vector<WalledRoom> walled(rooms.size());
    for (size_t i = 0; i < rooms.size(); ++i) {
        walled[i] = {rooms[i].outline, rooms[i].surfaces ? rooms[i].thickness : 0};
        const std::vector<Side> walls = sidesOf(rooms[i].outline);
        for (const Inset& inset : insets[i])
            if (const bool isInFloor = inset.face == walls.size(); inset.kind != Inset::Kind::Backed && !isInFloor)
                walled[i].holes.push_back(holeOf(inset, walls));
    }
    return walled;
}

void drawWalls(QPainter& painter, const QTransform& toPaper, const std::vector<WalledRoom>& rooms)
{
    // A wall ends at its neighbour's floor, but stands on that of a room around it.
    std::map<std::ptrdiff_t, std::vector<const WalledRoom*>> byNesting;
    for (const WalledRoom& room : rooms) {
        const dvec2 heart = heartOf(room.outline);
        byNesting[std::ranges::count_if(rooms, [&](const WalledRoom& other) {
            return encloses(other.outline, heart) && areaOf(other.outline) > areaOf(room.outline);
        })].push_back(&room);
    }
    for (const auto& [nesting, layer] : byNesting) {
        painter.setPen(Qt::NoPen);
        painter.setBrush(ink::wall);
        for (const WalledRoom* room : layer)
            if (room->thickness > 0)
                painter.drawPolygon(toPaper.map(polygonOf(widened(room->outline, room->thickness))), Qt::WindingFill);
        painter.setBrush(ink::white);
        for (const WalledRoom* room : layer) {
            painter.setPen(penOf(room->thickness > 0 ? ink::wall : ink::accent, 0.2));
            painter.drawPolygon(toPaper.map(polygonOf(room->outline)));
        }
    }
}

void drawOpenings(QPainter& painter, const QTransform& toPaper, const std::vector<WalledRoom>& rooms)
{
    for (const WalledRoom& room : rooms)
        for (const WalledRoom::Hole& hole : room.holes)
            if (hole.depth > 0 || hole.type == OpeningType::RoofLight)
                drawHole(painter, toPaper, hole);
}

void drawOpeningsKey(Flow& flow, const std::vector<WalledRoom>& rooms, const TextStyle& style)
{
    for (const auto& [type, name] : {std::pair(OpeningType::Window, "Window"),
                                     {OpeningType::Door, "Door, shut"},
                                     {OpeningType::Gap, "Gap"},
                                     {OpeningType::RoofLight, "Roof light"}}) {
        const auto hasOne = [wanted = type](const WalledRoom& room) {
            return std::ranges::count(room.holes, wanted, &WalledRoom::Hole::type) > 0;
        };
        if (std::ranges::none_of(rooms, hasOne))
            continue;
        const QPointF at = drawKeyEntry(flow, name, style);
        drawHole(flow.painter, {mm, 0, 0, mm, at.x(), at.y()},
                 {type, {{-2.8, 0.9}, {1, 0}, {0, 1}, 5.6}, 1.8, rectangleBetween({-2.8, -1.4}, {2.8, 1.4})});
    }
}

} // namespace lampwright
