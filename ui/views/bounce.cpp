#include "ui/views/bounce.h"

#include "ui/viewport/viewport.h"
#include "ui/window/workbench.h"

#include <QAction>

namespace lampwright {

void installBounce(Workbench& workbench)
{
    Viewport& viewport = workbench.viewport();
    QAction* action = workbench.addCommand(
        MenuSection::ViewPicture,
        {"&Bounce", {}, {"B"}, "Shows bounced light and reflections. Classic shading has neither."},
        [&viewport] { viewport.refresh(); });
    action->setCheckable(true);
    action->setChecked(true);
    workbench.addToToolBar(ToolBarSection::Picture, action)->setProperty("role", "switch");
    QObject::connect(&viewport, &Viewport::aboutToRequest, action,
                     [action](FrameRequest& request) { request.bounce = action->isChecked(); });
}

} // namespace lampwright
