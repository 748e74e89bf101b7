#include "ui/views/false_color.h"

#include "ui/viewport/overlay/legend.h"
#include "ui/viewport/viewport.h"
#include "ui/window/workbench.h"

#include <QActionGroup>

namespace lampwright {

void installFalseColor(Workbench& workbench)
{
    Viewport& viewport = workbench.viewport();
    auto* group = new QActionGroup(&workbench);
    const auto addView = [&](View view, const QString& brief, const MenuEntry& entry) {
        QAction* action = group->addAction(
            workbench.addCommand(MenuSection::ViewPicture, entry, [&viewport] { viewport.refresh(); }));
        action->setCheckable(true);
        action->setChecked(view == View::Lit);
        action->setData(static_cast<int>(view));
        action->setIconText(brief);
        workbench.addToToolBar(ToolBarSection::Picture, action)->setProperty("role", "switch");
    };
    auto* separator = new QAction(&workbench);
    separator->setSeparator(true);
    workbench.addToMenu(MenuSection::ViewPicture, separator);
    workbench.addToToolBar(ToolBarSection::Picture, separator);
    addView(View::Lit, "Lit", {"&Lit Picture", {}, {"8"}, "As a camera sees it."});
    addView(View::Lux, "lx", {"False Colour in Lu&x", {}, {"9"}, "The light that falls on each surface."});
    addView(View::Luminance, "cd/m²", {"False Colour in c&d/m²", {}, {"0"}, "How bright each surface looks."});
    workbench.addToMenu(MenuSection::ViewPicture, nullptr);

    QObject::connect(&viewport, &Viewport::aboutToRequest, group, [group](FrameRequest& request) {
        request.view = static_cast<View>(group->checkedAction()->data().toInt());
    });
    QObject::connect(&viewport, &Viewport::aboutToPaint, group,
                     [&viewport, legend = Legend()](Overlay& overlay) mutable {
                         legend.draw(overlay, viewport.frame().display, viewport.showsBounce());
                     });
}

} // namespace lampwright
