#include "ui/layouts/starter_rigs.h"

#include "render/scene/names.h"
#include "render/scene/rigs.h"
#include "render/scene/rounding.h"
#include "ui/editing/items.h"
#include "ui/editing/placement.h"
#include "ui/theme.h"
#include "ui/viewport/tool_context.h"
#include "ui/viewport/viewport.h"
#include "ui/window/workbench.h"

#include <QMenu>

namespace lampwright {
namespace {

/// Brings a light in front of any wall, floor or backdrop behind which it would stand, as a scale model of itself that
/// gives the subject the same lux.
void bringIntoTheOpen(Light& light, const Box& subject, const PickSurfaces& surfaces)
{
    const dvec3 centre = subject.centre();
    const double reach = distance(centre, light.position);
    const dvec3 outwards = (light.position - centre) / reach;
    // From where the way to the light leaves the subject's bounds.
    const dvec3 exits = subject.size() / 2.0 / max(abs(outwards), 1e-9);
    const double clear = 1.01 * std::min({exits.x, exits.y, exits.z});
    const std::optional<Pick> wall = surfaces.between(centre + clear * outwards, light.position);
    if (!wall)
        return;
    const double scale = glm::mix(clear, distance(centre, wall->position), 0.85) / reach;
    light.position = centre + scale * reach * outwards;
    if (light.type == LightType::Area) {
        light.size = scale * sizeOf(light);
        light.flux = scale * scale * lumensOf(light);
    } else {
        light.intensity *= scale * scale;
        light.cone = glm::degrees(std::atan(std::tan(glm::radians(light.cone)) / scale));
    }
}

/// Whole figures read better in the panel and in the file.
void roundFigures(Light& light, double size)
{
    light.position = roundedToStep(light.position, powerOfTenBelow(size / 100));
    light.direction = roundedToStep(light.direction, 1e-4);
    light.across = roundedToStep(*light.across, 1e-4);
    light.intensity = roundedToDigits(light.intensity, 3);
    light.cone = roundedToDigits(light.cone, 3);
    light.radius = roundedToDigits(light.radius, 2);
    if (light.type == LightType::Area) {
        light.flux = roundedToDigits(lumensOf(light), 3);
        light.size = dvec2(roundedToDigits(sizeOf(light).x, 2), roundedToDigits(sizeOf(light).y, 2));
    }
}

void addStarterRig(Workbench& workbench, Rig rig, const QString& name)
{
    Document& document = workbench.document();
    const Box subject = boundsOf(partsOf(extractItems(document.scene(), document.selection()).objects));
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
    const Scene& scene = document.scene();
    const Viewport& viewport = workbench.viewport();
    QSet<QString> groups;
    for (const Light& light : scene.lights)
        groups << light.group;
    Scene items{.lights = starterRig(rig, subject, scene.camera, exposureForNewLights(viewport))};
    for (Light& light : items.lights) {
        light.group = uniqueName(name, groups);
        bringIntoTheOpen(light, subject, viewport.toolContext().surfaces);
        roundFigures(light, subject.radius());
    }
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
