#include "ui/layouts/starter_rig_menu.h"

#include "render/design/starter_rigs.h"
#include "render/scene/item_kinds.h"
#include "ui/theme.h"
#include "ui/viewport/tool_context.h"
#include "ui/viewport/viewport.h"
#include "ui/window/workbench.h"

#include <QMenu>

namespace lampwright {
namespace {

void addStarterRig(Workbench& workbench, Rig rig, const QString& name)
{
    Document& document = workbench.document();
    const std::vector<Object> objects = extractItems(document.scene(), document.selection()).objects;
    const Box subject = boundsOf(partsOf(objects));
    if (subject.radius() == 0) {
        workbench.say("Select the object to light first.");
        return;
    }
    const size_t lit = std::ranges::count_if(document.baseScene().lights, &Light::enabled);
    QMessageBox::ButtonRole answer = QMessageBox::NoRole;
    if (lit > 0)
        answer = ask(&workbench, "Switch off the other lights?",
                     "A starter rig is balanced to work alone. Lights that are switched off stay in the project.",
                     {{"Switch Off", QMessageBox::YesRole},
                      {"Keep On", QMessageBox::NoRole},
                      {"Cancel", QMessageBox::RejectRole}});
    if (answer == QMessageBox::RejectRole)
        return;

    document.showBase();
    const Viewport& viewport = workbench.viewport();
    Scene items{.lights = fittedRig(rig, name, subject, document.scene(), viewport.toolContext().surfaces,
                                    viewport.exposureForNewLights())};
    for (Light& light : items.lights)
        light.follows = objects.front().name;
    std::vector<Id> added;
    const auto change = [&](Scene& edited) {
        for (Light& light : edited.lights)
            light.enabled = light.enabled && answer == QMessageBox::NoRole;
        added = insertItems(edited, items);
    };
    if (document.edit("Add " + name + " Rig", change))
        document.select({added.front()});
}

} // namespace

void addStarterRigMenu(Workbench& workbench)
{
    QMenu* menu = workbench.addSubmenu(MenuSection::AddLights, "Starter &Rig");
    menu->setIcon(icon("rig"));
    menu->setToolTipsVisible(true);
    const auto add = [&](Rig rig, const QString& name, const QString& help) {
        QAction* action =
            menu->addAction(name, &workbench, [&workbench, rig, name] { addStarterRig(workbench, rig, name); });
        action->setObjectName(name);
        action->setToolTip(help);
    };
    add(Rig::ThreePoint, "Three-point", "A key to one side, a fill at a quarter of it, and a rim from behind.");
    add(Rig::Rembrandt, "Rembrandt", "A high side key that leaves a triangle of light on the far cheek.");
    add(Rig::Butterfly, "Butterfly", "A key above the lens, a lift from below, and a hair light.");
    add(Rig::Product, "Product", "A broad top light, two strips for the edges, and a soft front fill.");
}

} // namespace lampwright
