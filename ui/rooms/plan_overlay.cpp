#include "ui/rooms/plan_overlay.h"

#include "render/scene/rounding.h"
#include "render/scene/words.h"
#include "ui/theme.h"

namespace lampwright {
namespace {

constexpr QColor planWallColor{0x5b, 0x5f, 0x6a};
constexpr QColor planGlassColor{0x8f, 0xc3, 0xf5};

/// As far as there is room for it before a neighbour.
double shownThickness(const std::vector<Room>& all, const Room& room, const Side& wall)
{
    const dvec3 behind =
        atHeight(wall.at(wall.length / 2) - (room.thickness - 0.04) * wall.inwards, room.floor + room.height / 2);
    const Room* neighbour = roomAt(all, behind);
    return neighbour && neighbour->id != room.id
               ? std::max(room.thickness - 0.04 - depthIn(neighbour->outline, onPlan(behind)), 0.03)
               : room.thickness;
}

void drawPlanOpening(Overlay& overlay, const std::vector<Room>& all, const Room& room, const Opening& opening,
                     double cut)
{
    std::array<dvec3, 4> corners = cornersOf(opening, room);
    if (!opening.isInWall()) {
        for (size_t i = 0; i < corners.size(); ++i)
            overlay.dashes(corners[i], corners[(i + 1) % corners.size()], {planGlassColor});
        return;
    }
    corners[0].y = corners[1].y = cut;
    const Side wall = sidesOf(room.outline)[static_cast<size_t>(opening.wall)];
    const dvec3 inwards = atHeight(wall.inwards, 0);
    const dvec3 depth = -shownThickness(all, room, wall) * inwards;
    overlay.fill({corners[0], corners[1], corners[1] + depth, corners[0] + depth},
                 opening.isGlazed() ? faded(planGlassColor, 0.55) : theme::well);
    if (opening.isGlazed())
        overlay.stroke(Path{corners[0] + depth / 2.0, corners[1] + depth / 2.0}, {planGlassColor, 1.5, false});
    if (opening.type == OpeningType::Door && overlay.projection().orthographic) {
        Path swing = arcPath(corners[0], corners[1] - corners[0], sizeOf(opening).x * inwards, pi / 2);
        swing.push_back(corners[0]);
        overlay.stroke(swing, {planWallColor, 1.25, false});
    }
}

} // namespace

void drawPlanWalls(Overlay& overlay, const std::vector<Room>& all, const std::vector<const Room*>& shown, double cut)
{
    for (const Room* room : shown) {
        const std::vector<Side> walls = room->surfaces ? sidesOf(room->outline) : std::vector<Side>();
        const Polygon outer = widened(room->outline, 1);
        for (size_t i = 0; i < walls.size(); ++i) {
            const size_t next = (i + 1) % walls.size();
            const double thickness = shownThickness(all, *room, walls[i]);
            const auto outerAt = [&](size_t corner) {
                return atHeight(mix(room->outline[corner], outer[corner], thickness), cut);
            };
            overlay.fill(
                {atHeight(room->outline[i], cut), atHeight(room->outline[next], cut), outerAt(next), outerAt(i)},
                planWallColor);
        }
    }
    for (const Room* room : shown)
        for (const Opening& opening : room->openings)
            drawPlanOpening(overlay, all, *room, opening, cut);
}

void drawWallLengths(Overlay& overlay, const std::vector<Room>& all, const Room& room)
{
    const Projection& projection = overlay.projection();
    for (const Side& wall : sidesOf(room.outline)) {
        const dvec3 middle = atHeight(wall.at(wall.length / 2), room.floor);
        const double pixel = projection.pixelSize(projection.depthOf(middle));
        const dvec3 inwards = atHeight(wall.inwards, 0);
        const double clearance = pixel * (14 + 18 * std::abs(wall.inwards.x));
        const dvec3 outside = middle - (room.thickness + clearance) * inwards;
        const std::optional<dvec2> at =
            projection.pixelOf(roomAt(all, outside) ? middle + clearance * inwards : outside);
        if (at && wall.length > 40 * pixel)
            overlay.label(*at, lengthText(wall.length), theme::mutedText);
    }
}

void drawPlanKey(Overlay& overlay, const Scene& scene)
{
    const Projection& projection = overlay.projection();
    const Stroke stroke{theme::text, 1.5};
    const double metres = roundStep(60 * projection.pixelSize(1));
    const dvec2 from(100, projection.size.y - 22);
    const dvec2 to = from + dvec2(metres / projection.pixelSize(1), 0);
    overlay.stroke(std::vector{from - dvec2(0, 6), from, to, to - dvec2(0, 6)}, stroke);
    overlay.label((from + to) / 2.0 - dvec2(0, 5), lengthText(metres), theme::text, Qt::AlignHCenter | Qt::AlignBottom);

    const auto sun = std::ranges::find_if(scene.lights, isPlacedSun);
    const double angle = glm::radians(sun == scene.lights.end() ? 0 : sun->north);
    const dvec3 north(std::sin(angle), 0, -std::cos(angle));
    const dvec2 way(dot(north, projection.aim.across), -dot(north, projection.aim.up));
    const dvec2 centre(projection.size.x - 40, 50);
    const dvec2 tail = centre - 13.0 * way;
    overlay.stroke(std::vector{centre + 13.0 * way, tail + 7.0 * quarterTurned(way), tail + 6.0 * way,
                               tail - 7.0 * quarterTurned(way), centre + 13.0 * way},
                   stroke);
    overlay.label(centre + 26.0 * way, "N", theme::text);
}

} // namespace lampwright
