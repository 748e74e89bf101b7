#include "ui/rooms/opening_tool.h"

#include "render/design/mounts.h"
#include "render/scene/rounding.h"
#include "render/scene/words.h"
#include "ui/theme.h"
#include "ui/viewport/gizmos/handle.h"
#include "ui/viewport/plan.h"

namespace lampwright {
namespace {

/// What a click would do.
struct OpeningPlace {
    Room room;
    Opening opening;
    std::optional<size_t> existing; ///< The one that is there already.
    dvec3 point;                    ///< Under the pointer.
};

/// The room whose wall is nearest or, for a roof light, that the point is in.
const Room* roomBeside(const ToolContext& context, const dvec3& point, bool needsWall)
{
    const Room* best = nullptr;
    double least = std::max(0.6, 20 * context.pixelSizeAt(point));
    for (const Room& room : context.scene.rooms) {
        const double depth = depthIn(room.outline, onPlan(point));
        const double gap = needsWall ? std::abs(depth) - (depth > 0 ? 1e-3 : 0) : depth > 0 ? 0 : infinity;
        if (room.surfaces && gap < least && point.y > room.floor - 0.01 && point.y < room.ceiling() + 0.01)
            std::tie(best, least) = std::pair(&room, gap);
    }
    return best;
}

std::optional<OpeningPlace> openingPlaceAt(const ToolContext& context, const Pointer& pointer, OpeningType type)
{
    const std::optional<Pick> hit = isPlan(context.camera) ? std::nullopt : context.surfaceAt(pointer.pixel);
    const std::optional<dvec3> point =
        hit ? hit->position
            : planeCrossing(context.projection.rayThrough(pointer.pixel),
                            {0, floorLevelOf(context.scene, context.camera), 0}, {0, 1, 0});
    Opening opening{.type = type};
    const Room* room = point ? roomBeside(context, *point, opening.isInWall()) : nullptr;
    if (!room)
        return {};
    const double step = planStep(context, *point, pointer);
    const std::vector<Side> walls = sidesOf(room->outline);
    const size_t wall = nearestSide(walls, onPlan(*point));
    const double along = walls[wall].distanceAlong(onPlan(*point));
    if (opening.isInWall()) {
        opening.wall = static_cast<double>(wall);
        opening.start = roundedToStep(along - sizeOf(opening).x / 2, step);
        fitToWall(opening, *room);
    } else {
        opening.position = onPlan(roundedToStep(*point, step));
    }
    const auto isThere = [&](const Opening& other) {
        if (other.type != type)
            return false;
        if (!other.isInWall())
            return distance(other.position, onPlan(*point)) < std::min(sizeOf(other).x, sizeOf(other).y) / 2;
        return other.wall == opening.wall && along > other.start && along < other.start + sizeOf(other).x;
    };
    const auto found = std::ranges::find_if(room->openings, isThere);
    if (found == room->openings.end())
        return OpeningPlace{*room, opening, {}, *point};
    return OpeningPlace{*room, *found, found - room->openings.begin(), *point};
}

void drawOpeningPlace(Overlay& overlay, const OpeningPlace& place)
{
    const std::array<dvec3, 4> corners = cornersOf(place.opening, place.room);
    const QColor color = place.existing ? theme::warning : theme::accent;
    overlay.fill({corners.begin(), corners.end()}, faded(color, 0.25));
    overlay.stroke(Path{corners[0], corners[1], corners[2], corners[3], corners[0]}, {color, 4});
}

class OpeningDrag : public Drag {
public:
    OpeningDrag(const ToolContext& context, OpeningPlace place, QString name)
        : m_context(context), m_place(std::move(place)), m_name(std::move(name))
    {
    }

    QString move(const Pointer& pointer) override
    {
        Opening& opening = m_place.opening;
        const Side wall = sidesOf(m_place.room.outline)[static_cast<size_t>(opening.wall)];
        const double step = planStep(m_context, m_place.point, pointer);
        const std::optional<double> travel =
            distanceAlong(m_context.projection, m_place.point, atHeight(wall.along, 0), pointer.pixel);
        if (m_place.existing || !opening.isInWall() || !travel || std::abs(*travel) < 0.2)
            return {};
        const double from = wall.distanceAlong(onPlan(m_place.point));
        const auto onWall = [&](double along) { return std::clamp(roundedToStep(along, step), 0.0, wall.length); };
        opening.start = withoutNoise(std::min(onWall(from), onWall(from + *travel)));
        opening.size =
            dvec2(withoutNoise(std::max(std::abs(onWall(from + *travel) - onWall(from)), 0.1)), sizeOf(opening).y);
        return lengthText(opening.size->x) + " wide";
    }

    void finish() override
    {
        m_context.document.edit((m_place.existing ? "Remove " : "Add ") + m_name, [this](Scene& scene) {
            if (Room* room = findById(scene.rooms, m_place.room.id); room && m_place.existing)
                room->openings.erase(room->openings.begin() + static_cast<std::ptrdiff_t>(*m_place.existing));
            else if (room)
                room->openings.push_back(m_place.opening);
        });
        m_context.document.select({m_place.room.id});
    }

    void draw(Overlay& overlay) const override { drawOpeningPlace(overlay, m_place); }

private:
    ToolContext m_context;
    OpeningPlace m_place;
    QString m_name;
};

class OpeningTool : public Tool {
public:
    explicit OpeningTool(OpeningType type) : m_type(type), m_name(openingName(type)) {}

    QString advice() const override
    {
        return m_type == OpeningType::RoofLight
                   ? "Click in a room to put a roof light over it."
                   : QString("Click a room's wall to put a %1 into it, or drag along the wall.").arg(m_name);
    }

    QString hint(const ToolContext& context, const Pointer& pointer) const override
    {
        const std::optional<OpeningPlace> place = openingPlaceAt(context, pointer, m_type);
        if (!place || place->existing)
            return place ? QString("Click to remove this %1.").arg(m_name) : QString();
        const Opening& opening = place->opening;
        return opening.isInWall()
                   ? QString("Click for a %1 %2 from the corner, or drag along the wall.")
                         .arg(m_name, lengthText(opening.start))
                   : QString("Click for a roof light at %L1, %L2.").arg(opening.position.x).arg(opening.position.y);
    }

    std::unique_ptr<Drag> press(const ToolContext& context, const Pointer& pointer) override
    {
        const std::optional<OpeningPlace> place = openingPlaceAt(context, pointer, m_type);
        return place ? std::make_unique<OpeningDrag>(context, *place, capitalised(m_name)) : nullptr;
    }

    void draw(Overlay& overlay, const ToolContext& context, const std::optional<Pointer>& pointer,
              bool /*dragging*/) const override
    {
        if (const std::optional<OpeningPlace> place =
                pointer ? openingPlaceAt(context, *pointer, m_type) : std::nullopt)
            drawOpeningPlace(overlay, *place);
    }

private:
    OpeningType m_type;
    QString m_name;
};

} // namespace

std::unique_ptr<Tool> newOpeningTool(OpeningType type)
{
    return std::make_unique<OpeningTool>(type);
}

} // namespace lampwright
