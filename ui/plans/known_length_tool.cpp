#include "ui/plans/known_length_tool.h"

#include "render/design/room_finding.h"
#include "ui/theme.h"
#include "ui/viewport/picking.h"
#include "ui/viewport/viewport.h"
#include "ui/widgets/number_text.h"
#include "ui/widgets/plan_dialogs.h"
#include "ui/window/workbench.h"

#include <QAction>
#include <QTimer>

namespace lampwright {
namespace {

/// On a drawing, at a corner if one is near.
PlanPoint lengthEndAt(const ToolContext& context, const dvec2& pixel)
{
    PlanPoint end = planAt(context, pixel);
    if (end.underlay)
        if (const auto corner =
                planCornerNear({.underlays = {*end.underlay}}, onPlan(end.point), 8 * context.pixelSizeAt(end.point)))
            end.point = atHeight(*corner, end.point.y);
    return end;
}

void scaleByTypedLength(Workbench& workbench, Id id, const dvec3& from, const dvec3& to)
{
    const std::optional<double> length = askTrueLength(&workbench, distance(from, to));
    if (!length)
        return;
    const double factor = *length / distance(from, to);
    Document& document = workbench.document();
    const bool isScaled = document.edit("Scale Plan", [&](Scene& scene) {
        if (Underlay* underlay = findById(scene.underlays, id))
            *underlay = scaledAbout(*underlay, onPlan(from), factor);
    });
    const Underlay* scaled = findById(document.scene().underlays, id);
    if (!isScaled || !scaled)
        return;
    const Viewport& viewport = workbench.viewport();
    document.navigate(cameraOver(*scaled, document.scene().camera, 1.0 * viewport.width() / viewport.height()));
    viewport.toolActions().front()->setChecked(true);
    if (!document.scene().rooms.empty())
        workbench.say("The plan is scaled. Rooms keep their size.");
}

class KnownLengthTool : public Tool {
public:
    explicit KnownLengthTool(Workbench& workbench) : m_workbench(workbench) {}

    void restart() { m_start.reset(); }

    QString hint(const ToolContext& context, const Pointer& pointer) const override
    {
        const PlanPoint end = lengthEndAt(context, pointer.pixel);
        if (!end.underlay)
            return {};
        return continues(end) ? QString("Click its other end. It now measures %1.")
                                    .arg(numberText(distance(m_start->point, end.point), "m"))
                              : "Click one end of a length that you know.";
    }

    QString advice() const override { return "Click two points of a plan. File ▸ Import Plan adds one."; }

    std::unique_ptr<Drag> press(const ToolContext& context, const Pointer& pointer) override
    {
        if (!planAt(context, pointer.pixel).underlay)
            return {};
        return std::make_unique<Stretching>(*this, context, pointer);
    }

    void draw(Overlay& overlay, const ToolContext& context, const std::optional<Pointer>& pointer,
              bool /*dragging*/) const override
    {
        if (const PlanPoint end = pointer ? lengthEndAt(context, pointer->pixel) : PlanPoint(); end.underlay)
            drawSpan(overlay, continues(end) ? m_start->point : end.point, end.point);
    }

private:
    struct Start {
        Id underlay;
        dvec3 point;
    };

    class Stretching : public Drag {
    public:
        Stretching(KnownLengthTool& tool, const ToolContext& context, const Pointer& press)
            : m_tool(tool), m_context(context), m_press(press.pixel), m_now(press.pixel)
        {
        }

        QString move(const Pointer& pointer) override
        {
            m_now = pointer.pixel;
            return {};
        }

        void click(const Pointer& /*pointer*/) override { m_tool.mark(lengthEndAt(m_context, m_press)); }

        void finish() override
        {
            m_tool.restart();
            for (const dvec2& pixel : {m_press, m_now})
                m_tool.mark(lengthEndAt(m_context, pixel));
        }

        void draw(Overlay& overlay) const override
        {
            if (const PlanPoint end = lengthEndAt(m_context, m_now); end.underlay)
                drawSpan(overlay, lengthEndAt(m_context, m_press).point, end.point);
        }

    private:
        KnownLengthTool& m_tool;
        ToolContext m_context;
        dvec2 m_press;
        dvec2 m_now;
    };

    static void drawSpan(Overlay& overlay, const dvec3& from, const dvec3& to)
    {
        overlay.stroke(Path{from, to}, {theme::accent, 1.5});
        for (const dvec3& end : {from, to})
            if (const std::optional<dvec2> pixel = overlay.projection().pixelOf(end))
                overlay.ring(*pixel, 4, {theme::accent});
    }

    bool continues(const PlanPoint& end) const { return m_start && m_start->underlay == end.underlay->id; }

    void mark(const PlanPoint& end)
    {
        if (!end.underlay)
            return;
        if (!continues(end) || m_start->point == end.point) {
            m_start = {end.underlay->id, end.point};
            return;
        }
        // Later, so that the dialog does not open within the release.
        QTimer::singleShot(0, &m_workbench, [&workbench = m_workbench, start = *m_start, to = end.point] {
            scaleByTypedLength(workbench, start.underlay, start.point, to);
        });
        restart();
    }

    Workbench& m_workbench;
    std::optional<Start> m_start;
};

} // namespace

QAction* addKnownLengthTool(Workbench& workbench)
{
    auto tool = std::make_unique<KnownLengthTool>(workbench);
    KnownLengthTool* added = tool.get();
    QAction* action =
        workbench.viewport().addTool(std::move(tool), "Scale by a Known Length", icon("known-length"), {});
    action->setStatusTip("Click two points of a plan, and type how far apart they are.");
    QObject::connect(action, &QAction::toggled, action, [added] { added->restart(); });
    return action;
}

} // namespace lampwright
