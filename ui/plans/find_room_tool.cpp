#include "ui/plans/find_room_tool.h"

#include "render/design/room_finding.h"
#include "ui/item_edits.h"
#include "ui/theme.h"
#include "ui/viewport/picking.h"
#include "ui/viewport/viewport.h"
#include "ui/widgets/number_text.h"
#include "ui/window/latest_work.h"
#include "ui/window/workbench.h"

namespace lampwright {
namespace {

/// On the model that the pixel shows, or else on a plan.
std::optional<dvec3> searchPointAt(const ToolContext& context, const dvec2& pixel)
{
    const std::optional<Pick> hit = context.surfaceAt(pixel);
    const Object* object = hit ? findById(context.scene.objects, hit->object) : nullptr;
    const PlanPoint plan = planAt(context, pixel);
    if (plan.underlay && plan.underlay->file.drawing && (!object || !object->model.isSet()))
        return plan.point;
    return hit ? std::optional(hit->position + 0.06 * hit->faceNormal) : std::nullopt;
}

void addRoomRound(Workbench& workbench, const dvec3& point)
{
    Document& document = workbench.document();
    workbench.jobs().runForScene(
        "Finding the room",
        [scene = document.scene(), point](const Progress& progress) { return roomRound(scene, point, progress); },
        [&workbench, &document](const std::optional<Room>& room) {
            if (!room) {
                workbench.say("No walls enclose that point. Draw the room instead.");
            } else if (const Room* known = roomInPlaceOf(*room, document.scene().rooms)) {
                document.select({known->id});
                workbench.say(QString("That is “%1” already.").arg(known->name));
            } else {
                addItems(document, "Find Room", {.rooms = {*room}});
            }
        });
}

class FindRoomClick : public Drag {
public:
    FindRoomClick(Workbench& workbench, const dvec3& point) : m_workbench(workbench), m_point(point) {}

    QString move(const Pointer& /*pointer*/) override { return {}; }
    void finish() override { addRoomRound(m_workbench, m_point); }

private:
    Workbench& m_workbench;
    dvec3 m_point;
};

class FindRoomTool : public Tool {
public:
    explicit FindRoomTool(Workbench& workbench) : m_workbench(workbench) {}

    QString hint(const ToolContext& context, const Pointer& pointer) const override
    {
        const std::optional<dvec3> point = searchPointAt(context, pointer.pixel);
        if (point)
            lookAhead(context.scene, *point);
        return point ? "Click to add the room round this point." : "";
    }

    QString advice() const override { return "Click inside a room of a DXF plan or a model."; }

    std::unique_ptr<Drag> press(const ToolContext& context, const Pointer& pointer) override
    {
        const std::optional<dvec3> point = searchPointAt(context, pointer.pixel);
        return point ? std::make_unique<FindRoomClick>(m_workbench, *point) : nullptr;
    }

    void draw(Overlay& overlay, const ToolContext& context, const std::optional<Pointer>& pointer,
              bool /*dragging*/) const override
    {
        const std::optional<dvec3> point = pointer ? searchPointAt(context, pointer->pixel) : std::nullopt;
        if (!point || !isForeseen(context.scene, *point))
            return;
        Path outline;
        std::ranges::transform(m_foreseen->outline, std::back_inserter(outline),
                               [&](const dvec2& corner) { return atHeight(corner, m_foreseen->floor); });
        outline.push_back(outline.front());
        overlay.stroke(outline, {theme::accent, 2});
        overlay.label(pointer->pixel + dvec2(16, 20),
                      m_foreseen->name + ", " + numberText(areaOf(m_foreseen->outline), "m²"), theme::text,
                      Qt::AlignTop | Qt::AlignLeft);
    }

private:
    bool isForeseen(const Scene& scene, const dvec3& point) const
    {
        return m_foreseen && holds(*m_foreseen, point) && m_searched.underlays == scene.underlays &&
               m_searched.objects == scene.objects;
    }

    void lookAhead(const Scene& scene, const dvec3& point) const
    {
        if (isForeseen(scene, point))
            return;
        m_foreseen.reset();
        m_searched = {.objects = scene.objects, .rooms = scene.rooms, .underlays = scene.underlays};
        m_work.start([this, searched = m_searched, point](const LatestWork::Run& run) {
            run.rest(std::chrono::milliseconds(40));
            run.deliver([this, room = roomRound(searched, point, {run.stop})] {
                m_foreseen = room;
                m_workbench.viewport().update();
            });
        });
    }

    Workbench& m_workbench;
    mutable Scene m_searched;
    mutable std::optional<Room> m_foreseen;
    mutable LatestWork m_work;
};

} // namespace

std::unique_ptr<Tool> makeFindRoomTool(Workbench& workbench)
{
    return std::make_unique<FindRoomTool>(workbench);
}

} // namespace lampwright
