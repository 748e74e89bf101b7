#include "ui/window/view_commands.h"

#include "ui/viewport/viewport.h"
#include "ui/window/workbench.h"

#include <QActionGroup>

namespace lampwright {
namespace {

void addViewportActions(Workbench& workbench, const QList<QAction*>& actions, MenuSection menu, ToolBarSection bar)
{
    for (QAction* action : actions) {
        workbench.addToMenu(menu, action);
        if (action && !action->icon().isNull())
            workbench.addToToolBar(bar, action);
    }
}

void addShadingChoice(Workbench& workbench, QActionGroup& group, Shading shading, const MenuEntry& entry)
{
    Document& document = workbench.document();
    QAction* action = workbench.addCommand(MenuSection::ViewPicture, entry, [&document, shading] {
        document.edit("Change Shading", [shading](Scene& scene) { scene.shading = shading; });
    });
    action->setCheckable(true);
    action->setIconText(action->objectName().section(' ', 0, 0));
    group.addAction(action);
    workbench.addToToolBar(ToolBarSection::Picture, action)->setProperty("role", "switch");
    const auto follow = [&document, action, shading] { action->setChecked(document.scene().shading == shading); };
    QObject::connect(&document, &Document::sceneChanged, action, follow);
    follow();
}

} // namespace

void installViewCommands(Workbench& workbench)
{
    const Viewport& viewport = workbench.viewport();
    const QList<QAction*> tools = viewport.toolActions();
    const qsizetype gizmoCount = std::ranges::find(tools, nullptr) - tools.begin();
    addViewportActions(workbench, tools.first(gizmoCount), MenuSection::ToolsGizmos, ToolBarSection::Gizmos);
    addViewportActions(workbench, tools.sliced(gizmoCount), MenuSection::ToolsDesign, ToolBarSection::Design);
    addViewportActions(workbench, viewport.viewActions(), MenuSection::ViewCamera, ToolBarSection::Camera);

    auto* group = new QActionGroup(&workbench);
    addShadingChoice(workbench, *group, Shading::Physical,
                     {.text = "&Physical Shading", .help = "glTF materials, with area lights integrated exactly."});
    addShadingChoice(workbench, *group, Shading::Classic,
                     {.text = "&Classic Shading", .help = "The textbook Phong model."});
}

} // namespace lampwright
