#include "ui/meters/meters.h"

#include "ui/meters/fill_dialog.h"
#include "ui/meters/live_meters.h"
#include "ui/meters/meter_overlay.h"
#include "ui/meters/meter_tools.h"
#include "ui/meters/meters_panel.h"
#include "ui/meters/solve_dialog.h"
#include "ui/viewport/tool_context.h"
#include "ui/viewport/viewport.h"
#include "ui/widgets/small_parts.h"
#include "ui/window/workbench.h"

#include <QDockWidget>

namespace lampwright {
namespace {

void showReadingsInViewport(Workbench& workbench, const LiveMeters& meters)
{
    Viewport& viewport = workbench.viewport();
    QAction* shown = workbench.addCommand(MenuSection::ViewPicture,
                                          {"Meter &Readings", {}, {"Shift+C"}, "Each meter's values and isolines."},
                                          [&viewport] { viewport.update(); });
    shown->setCheckable(true);
    shown->setChecked(true);
    QObject::connect(&viewport, &Viewport::aboutToPaint, &meters, [&viewport, &meters, shown](Overlay& overlay) {
        if (shown->isChecked() && !meters.report().readings.empty())
            drawReadings(overlay, viewport.toolContext(), meters, viewport.request().interacting);
    });
    QObject::connect(&meters, &LiveMeters::changed, &viewport, [&viewport, shown] {
        // A frame that is on its way brings its own repaint.
        if (shown->isChecked() && viewport.isCurrent())
            viewport.update();
    });
}

} // namespace

void installMeters(Workbench& workbench)
{
    Document& document = workbench.document();
    auto* meters = new LiveMeters(document, workbench.viewport(), &workbench);
    showReadingsInViewport(workbench, *meters);

    const QList<QAction*> tools = addMeterTools(workbench);
    workbench.addToMenu(MenuSection::ToolsDesign, nullptr);
    const QList<QAction*> commands{
        workbench.addCommand(
            MenuSection::ToolsDesign,
            {"&Fill Room…", "fill-room", {}, "Hangs the fewest luminaires that meet a room's targets."},
            [&workbench] { askToFillRoom(workbench); }),
        workbench.addCommand(
            MenuSection::ToolsDesign,
            {"Sol&ve…", "solve", {}, "Sets the dimmers that meet every target at the least power, or a ratio."},
            [&workbench, meters] { askToSolve(workbench, meters->report()); })};
    QDockWidget* dock =
        workbench.addDock("Meters", makeMetersPanel(workbench, *meters, tools, commands), Qt::LeftDockWidgetArea);

    for (QAction* action : tools.first(1) + commands)
        workbench.addToToolBar(ToolBarSection::Design, action);
    for (const QAction* tool : tools)
        QObject::connect(tool, &QAction::triggered, dock, [dock] { bringForward(dock); });
}

} // namespace lampwright
