#include "ui/explain/explain.h"

#include "ui/explain/explain_overlay.h"
#include "ui/explain/explain_panel.h"
#include "ui/explain/live_explanation.h"
#include "ui/theme.h"
#include "ui/viewport/gizmos/gizmo_tool.h"
#include "ui/viewport/picking.h"
#include "ui/viewport/viewport.h"
#include "ui/widgets/small_parts.h"
#include "ui/window/workbench.h"

#include <QAction>

namespace lampwright {
namespace {

class ExplainDrag : public Drag {
public:
    ExplainDrag(LiveExplanation& live, const Projection& projection) : m_live(live), m_projection(projection) {}

    QString move(const Pointer& pointer) override
    {
        m_live.lookAlong(m_projection.sightThrough(pointer.pixel));
        return {};
    }

private:
    LiveExplanation& m_live;
    Projection m_projection;
};

/// The move gizmo, so that lights can be dragged meanwhile; a press on a surface moves the point instead of selecting.
class ExplainTool : public GizmoTool {
public:
    explicit ExplainTool(LiveExplanation& live) : GizmoTool(moveHandles), m_live(live) {}

    QString advice() const override
    {
        return "Click or drag on a surface to explain it. Drag a light to see it change.";
    }

    std::unique_ptr<Drag> press(const ToolContext& context, const Pointer& pointer) override
    {
        if (std::unique_ptr<Drag> drag = GizmoTool::press(context, pointer))
            return drag;
        if (markerAt(context, pointer.pixel) || !context.surfaceAt(pointer.pixel))
            return {};
        return std::make_unique<ExplainDrag>(m_live, context.projection);
    }

private:
    LiveExplanation& m_live;
};

} // namespace

void installExplain(Workbench& workbench)
{
    Viewport& viewport = workbench.viewport();
    auto* live = new LiveExplanation(workbench);
    QDockWidget* dock = workbench.addDock("Explain", makeExplainPanel(workbench, *live), Qt::LeftDockWidgetArea);
    dock->hide();

    QAction* tool =
        viewport.addTool(std::make_unique<ExplainTool>(*live), "Explain", icon("explain"), QKeySequence("X"));
    tool->setObjectName("Explain a Point");
    tool->setText("Explain a Point");
    tool->setStatusTip("Click a surface to see why it is as bright as it is.");
    workbench.addToMenu(MenuSection::ToolsDesign, tool);
    workbench.addToToolBar(ToolBarSection::Design, tool);
    QObject::connect(tool, &QAction::toggled, dock, [dock](bool isOn) {
        if (isOn)
            bringForward(dock);
    });
    QObject::connect(dock, &QDockWidget::visibilityChanged, live, [live, tool, &viewport](bool isInFront) {
        live->setWanted(isInFront);
        if (isInFront)
            tool->setChecked(true);
        else if (tool->isChecked())
            viewport.leaveTool();
    });
    QObject::connect(live, &LiveExplanation::changed, &viewport, [&viewport] { viewport.update(); });
    QObject::connect(&viewport, &Viewport::aboutToPaint, live, [live, &viewport](Overlay& overlay) {
        if (const Explanation* explanation = live->explanation())
            drawExplanation(overlay, viewport.toolContext(), *explanation, live->chosen());
    });
}

} // namespace lampwright
