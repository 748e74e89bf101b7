#include "ui/rooms/room_tool.h"

#include "render/scene/error.h"
#include "render/scene/rounding.h"
#include "render/scene/words.h"
#include "ui/item_edits.h"
#include "ui/rooms/plan_snap.h"
#include "ui/theme.h"
#include "ui/viewport/plan.h"
#include "ui/widgets/number_text.h"

#include <QKeyEvent>
#include <QRegularExpression>

namespace lampwright {
namespace {

/// Without the corners that lie on a straight wall.
Polygon withoutFlatCorners(const Polygon& outline)
{
    const std::vector<Side> walls = sidesOf(outline);
    Polygon kept;
    for (size_t i = 0; i < walls.size(); ++i)
        if (walls[i].length > 0 && distance(walls[i].along, walls[(i + walls.size() - 1) % walls.size()].along) > 1e-6)
            kept.push_back(outline[i]);
    return kept;
}

/// It is as high and as pale as the last room on its storey.
void addDrawnRoom(const ToolContext& context, const Polygon& outline)
{
    Room room{.outline = withoutFlatCorners(outline), .floor = floorLevelOf(context.scene, context.camera)};
    room.name = "Room";
    for (const Room& other : context.scene.rooms)
        if (other.floor == room.floor)
            std::tie(room.height, room.thickness, room.reflectance, room.maintenance) =
                std::tie(other.height, other.thickness, other.reflectance, other.maintenance);
    // Under a model's ceiling, the model has the surfaces.
    const dvec3 heart = atHeight(heartOf(outline), room.floor + usualCutHeight);
    const std::optional<Pick> above = context.surfaces.meet({heart, {0, 1, 0}});
    if (above && findById(context.scene.objects, above->object)) {
        room.surfaces = false;
        room.height = roundedToStep(above->position.y - room.floor, 1e-3);
    }
    addItems(context.document, "Draw Room", {.rooms = {room}});
}

void drawWalls(Overlay& overlay, const Polygon& corners, double floor)
{
    for (size_t i = 0; i < corners.size(); ++i) {
        const dvec3 corner = atHeight(corners[i], floor);
        const std::optional<dvec2> pixel = overlay.projection().pixelOf(corner);
        if (pixel)
            overlay.disc(*pixel, 3.5, theme::accent);
        if (i == 0 || corners[i] == corners[i - 1])
            continue;
        const dvec3 before = atHeight(corners[i - 1], floor);
        overlay.stroke(Path{before, corner}, {theme::accent, 2});
        if (const std::optional<dvec2> middle = overlay.projection().pixelOf((before + corner) / 2.0))
            overlay.label(*middle, lengthText(distance(before, corner)), theme::text);
    }
}

class RoomTool : public Tool {
public:
    QString advice() const override
    {
        return "Click each corner, or drag a rectangle. Type a length and press Enter for an exact wall.";
    }

    QString hint(const ToolContext& context, const Pointer& pointer) const override
    {
        const std::optional<PlanSnap> snap = snapOnPlan(context, pointer, m_corners);
        if (!snap)
            return {};
        const QString place = QString("%L1, %L2").arg(snap->point.x, 0, 'f', 3).arg(snap->point.y, 0, 'f', 3);
        if (!m_problem.isEmpty())
            return m_problem;
        if (m_corners.empty())
            return "Click the first corner, at " + place + ", or drag a rectangle. Ctrl does not snap.";
        if (closes(snap->point))
            return "Click to close the room.";
        return "Click the next corner, at " + place +
               ", or type its distance. Enter closes the room; Backspace steps back.";
    }

    std::unique_ptr<Drag> press(const ToolContext& context, const Pointer& pointer) override
    {
        const std::optional<PlanSnap> snap = snapOnPlan(context, pointer, m_corners);
        return snap ? std::make_unique<CornerDrag>(*this, context, snap->point) : nullptr;
    }

    bool takes(const QKeyEvent& event) const override
    {
        static const QRegularExpression start(R"(^[\d.,]$)");
        const bool isTyping =
            m_typed.isEmpty() ? event.text().contains(start) : !event.text().isEmpty() && event.text()[0].isPrint();
        return !m_corners.empty() && (isDrawingKey(event) || isTyping);
    }

    void key(const ToolContext& context, const std::optional<Pointer>& pointer, const QKeyEvent& event) override
    {
        m_problem.clear();
        const bool isEnter = event.key() == Qt::Key_Return || event.key() == Qt::Key_Enter;
        if (event.key() == Qt::Key_Escape)
            m_typed.isEmpty() ? m_corners.clear() : m_typed.clear();
        else if (event.key() == Qt::Key_Backspace)
            m_typed.isEmpty() ? m_corners.pop_back() : m_typed.chop(1);
        else if (isEnter && m_typed.isEmpty())
            close(context);
        else if (isEnter)
            applyTyped(context, pointer);
        else
            m_typed += event.text();
    }

    void reset() override
    {
        m_corners.clear();
        m_typed.clear();
        m_problem.clear();
    }

    void draw(Overlay& overlay, const ToolContext& context, const std::optional<Pointer>& pointer,
              bool /*dragging*/) const override
    {
        const double floor = floorLevelOf(context.scene, context.camera);
        Polygon shown = m_corners;
        if (const std::optional<PlanSnap> snap = pointer ? snapOnPlan(context, *pointer, m_corners) : std::nullopt) {
            shown.push_back(snap->point);
            for (const dvec2& guide : snap->guides)
                overlay.dashes(atHeight(guide, floor), atHeight(snap->point, floor), {faded(theme::text, 0.6), 1});
            const std::optional<dvec2> pixel = overlay.projection().pixelOf(atHeight(snap->point, floor));
            if (pixel && snap->isOnCorner)
                overlay.ring(*pixel, 8, {theme::accent, 1.5});
            if (!m_typed.isEmpty())
                overlay.label(pointer->pixel + dvec2(16, 20), m_typed + "▏", theme::accent,
                              Qt::AlignLeft | Qt::AlignTop);
        }
        drawWalls(overlay, shown, floor);
    }

private:
    /// A click adds a corner. A drag from the first one draws a rectangle.
    class CornerDrag : public Drag {
    public:
        CornerDrag(RoomTool& tool, const ToolContext& context, const dvec2& start)
            : m_tool(tool), m_context(context), m_start(start), m_end(start)
        {
        }

        QString move(const Pointer& pointer) override
        {
            if (const std::optional<PlanSnap> snap = snapOnPlan(m_context, pointer, m_tool.m_corners))
                m_end = snap->point;
            return isRectangle() ? QString("%L1 m²").arg(areaOf(rectangleBetween(m_start, m_end)), 0, 'f', 1)
                                 : QString();
        }

        void finish() override
        {
            isRectangle() ? addDrawnRoom(m_context, rectangleBetween(m_start, m_end))
                          : m_tool.addCorner(m_context, m_end);
        }

        void draw(Overlay& overlay) const override
        {
            Polygon shown = isRectangle() ? rectangleBetween(m_start, m_end) : m_tool.m_corners;
            shown.push_back(isRectangle() ? m_start : m_end);
            drawWalls(overlay, shown, floorLevelOf(m_context.scene, m_context.camera));
        }

    private:
        bool isRectangle() const
        {
            return m_tool.m_corners.empty() && all(greaterThan(abs(m_end - m_start), dvec2(0.25)));
        }

        RoomTool& m_tool;
        ToolContext m_context;
        dvec2 m_start;
        dvec2 m_end;
    };

    bool closes(const dvec2& point) const { return m_corners.size() > 2 && distance(point, m_corners.front()) < 1e-3; }

    void addCorner(const ToolContext& context, const dvec2& point)
    {
        m_typed.clear();
        m_problem.clear();
        const bool isAgain = !m_corners.empty() && distance(point, m_corners.back()) < 1e-3;
        if (closes(point) || (isAgain && m_corners.size() > 2))
            close(context);
        else if (!isAgain)
            m_corners.push_back(point);
    }

    void close(const ToolContext& context)
    {
        if (const std::optional<QString> problem = shapeProblemOf({.outline = m_corners}))
            m_problem = m_corners.size() < 3 ? "A room needs three corners or more."
                                             : "The room cannot be closed: " + *problem + '.';
        else
            addDrawnRoom(context, std::exchange(m_corners, {}));
    }

    /// Of a turn, from the first wall.
    dvec2 nearestEighth(const dvec2& way) const
    {
        const dvec2 axis = m_corners.size() > 1 ? normalize(m_corners[1] - m_corners[0]) : dvec2(1, 0);
        const dvec2 steps = round(dvec2(dot(way, axis), crossOf(axis, way)) / (2 * std::sin(pi / 8)));
        return normalize(steps.x * axis + steps.y * quarterTurned(axis));
    }

    /// One length is the next wall's, towards the pointer. Two, as "6 x 4", are a rectangle's.
    void applyTyped(const ToolContext& context, const std::optional<Pointer>& pointer)
    {
        static const QRegularExpression times("[x×*]", QRegularExpression::CaseInsensitiveOption);
        const std::optional<PlanSnap> snap = pointer ? snapOnPlan(context, *pointer, m_corners) : std::nullopt;
        const dvec2 from = m_corners.back();
        const dvec2 pointed = snap && snap->point != from ? normalize(snap->point - from) : dvec2(1, 0);
        const dvec2 way = pointer && pointer->control ? pointed : nearestEighth(pointed);
        try {
            const QStringList lengths = std::exchange(m_typed, {}).split(times);
            const double first = parseNumber(lengths[0], "m");
            if (lengths.size() == 1)
                return addCorner(context, withoutNoise(from + first * way));
            const dvec2 size(std::copysign(first, pointed.x),
                             std::copysign(parseNumber(lengths[1], "m"), pointed.y + 0.0));
            m_corners = rectangleBetween(from, withoutNoise(from + size));
            close(context);
        } catch (const Error& error) {
            m_problem = capitalised(error.message());
        }
    }

    Polygon m_corners;
    QString m_typed;
    QString m_problem;
};

} // namespace

std::unique_ptr<Tool> newRoomTool()
{
    return std::make_unique<RoomTool>();
}

} // namespace lampwright
