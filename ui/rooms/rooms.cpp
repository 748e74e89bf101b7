#include "ui/rooms/rooms.h"

#include "ui/rooms/live_rooms.h"
#include "ui/rooms/opening_tool.h"
#include "ui/rooms/plan_views.h"
#include "ui/rooms/room_overlay.h"
#include "ui/rooms/room_tool.h"
#include "ui/rooms/rooms_panel.h"
#include "ui/theme.h"
#include "ui/viewport/plan.h"
#include "ui/viewport/viewport.h"
#include "ui/widgets/small_parts.h"
#include "ui/window/workbench.h"

#include <QAction>
#include <QMenu>

namespace lampwright {

void installRooms(Workbench& workbench)
{
    Viewport& viewport = workbench.viewport();
    installPlanViews(workbench);
    const auto addTool = [&](std::unique_ptr<Tool> tool, const QString& text, const char* iconName,
                             const QString& keys) {
        const QString advice = tool->advice();
        QAction* action = viewport.addTool(std::move(tool), text, icon(iconName), keys);
        action->setToolTip(action->toolTip() + '\n' + advice);
        return action;
    };
    QAction* draw = addTool(newRoomTool(), "Draw Room", "room", "Shift+R");
    draw->setIconText("Draw");
    workbench.addToMenu(MenuSection::AddObjects, draw);
    workbench.addToToolBar(ToolBarSection::Design, draw);
    const QList<QAction*> openings{addTool(newOpeningTool(OpeningType::Window), "Window", "window", "Shift+W"),
                                   addTool(newOpeningTool(OpeningType::Door), "Door", "door", "Shift+D"),
                                   addTool(newOpeningTool(OpeningType::Gap), "Gap", "gap", ""),
                                   addTool(newOpeningTool(OpeningType::RoofLight), "Roof Light", "roof-light", "")};
    workbench.addSubmenu(MenuSection::AddObjects, "&Opening")->addActions(openings);

    auto* rooms = new LiveRooms(workbench.document(), viewport, &workbench);
    QDockWidget* dock =
        workbench.addDock("Rooms", makeRoomsPanel(workbench, *rooms, draw, openings), Qt::LeftDockWidgetArea);
    QObject::connect(draw, &QAction::triggered, dock, [&workbench, dock] {
        bringForward(dock);
        if (!isPlan(workbench.document().scene().camera))
            showPlan(workbench.viewport().toolContext());
        workbench.viewport().setFocus();
    });
    QObject::connect(&viewport, &Viewport::aboutToPaint, rooms, [&workbench, &viewport, rooms](Overlay& overlay) {
        const auto* readings = workbench.findChild<QAction*>("Meter Readings", Qt::FindDirectChildrenOnly);
        drawRooms(overlay, viewport.toolContext(), viewport.request(),
                  !readings || readings->isChecked() ? rooms : nullptr);
    });
    QObject::connect(rooms, &LiveRooms::changed, &viewport, [&viewport] {
        if (viewport.isCurrent())
            viewport.update();
    });
}

} // namespace lampwright
