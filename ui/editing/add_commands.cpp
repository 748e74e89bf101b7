#include "ui/editing/add_commands.h"

#include "render/design/new_items.h"
#include "render/lights/traits.h"
#include "render/scene/item_kinds.h"
#include "render/scene/property.h"
#include "render/scene/rounding.h"
#include "render/scene/subject.h"
#include "render/scene/surfaces.h"
#include "render/scene/words.h"
#include "ui/item_edits.h"
#include "ui/theme.h"
#include "ui/viewport/plan.h"
#include "ui/viewport/tool_context.h"
#include "ui/viewport/viewport.h"
#include "ui/window/workbench.h"

#include <QMenu>
#include <QToolButton>

namespace lampwright {
namespace {

/// The middle of `subject` or, if that is empty or larger than the view, the surface in the middle of the view.
Focus focusOf(const Workbench& workbench, const Box& subject = {})
{
    const Viewport& viewport = workbench.viewport();
    const Projection projection(
        viewport.viewedCamera() ? viewport.toolContext().camera : workbench.document().scene().camera, {1, 1});
    const auto heightAt = [&](const dvec3& point) { return projection.pixelSize(distance(point, projection.eye)); };

    Focus focus{.point = subject.centre(), .clearance = subject.radius()};
    if (subject.isEmpty() || 2 * focus.clearance > heightAt(focus.point))
        focus = {.point = viewport.pointAt(QRectF(viewport.rect()).center())};
    focus.viewHeight = heightAt(focus.point);
    focus.exposure = viewport.exposureForNewLights();
    return focus;
}

void addNewLight(Workbench& workbench, LightType type, AreaShape shape)
{
    Document& document = workbench.document();
    const std::vector<Object> objects = extractItems(document.scene(), document.selection()).objects;
    const Box subject = boundsOf(partsOf(objects));
    const ToolContext view = workbench.viewport().toolContext();
    const Focus focus = focusOf(workbench, subject);
    const Room* room = isPlan(view.camera) ? roomAt(view.scene.rooms, focus.point) : nullptr;
    const bool isOnCeiling = room && type != LightType::Sun;
    Light light = isOnCeiling ? newCeilingLight(type, shape, *room, onPlan(focus.point))
                              : newLight(type, view.scene, view.surfaces, focus, shape);
    const std::optional<Pick> middle = view.surfaceAt(view.projection.size / 2.0);
    const QString aimedAt =
        focus.clearance > 0 ? objects.front().name : objectName(view.scene, middle ? middle->object : 0);
    if (!isOnCeiling && !aimedAt.isEmpty() && traitsOf(light).hasAim && traitsOf(light).hasPosition) {
        lockOn(light, roundedToStep(focus.point, powerOfTenBelow(focus.viewHeight / 1000)), aimedAt);
        faceSubject(light);
        light.across = acrossAtRoll(light.direction, 0);
    }
    addItems(document, "Add Light", {.lights = {light}});
}

void addNewShape(Workbench& workbench, Shape shape, const QString& name)
{
    Object object = newShape(shape, focusOf(workbench), boundsOf(partsOf(surfacesOf(workbench.document().scene()))));
    object.name = name;
    addItems(workbench.document(), "Add Shape", {.objects = {object}});
}

/// Nothing for a type that is added in another way.
std::optional<MenuEntry> menuEntryFor(LightType type)
{
    const QString iconName = typeName(type);
    switch (type) {
    case LightType::Sun:
        return {{"S&un", iconName, {"Ctrl+1"}, "Adds parallel light that is equally strong everywhere."}};
    case LightType::Point:
        return {{"&Point Light", iconName, {"Ctrl+2"}, "Adds a bulb that shines every way."}};
    case LightType::Spot:
        return {{"&Spot Light", iconName, {"Ctrl+3"}, "Adds a cone of light, aimed at what you are looking at."}};
    case LightType::Area:
        return {{"&Area Light", iconName, {"Ctrl+4"}, "Adds a glowing rectangle, like a softbox or a panel."}};
    case LightType::Luminaire:
    case LightType::Sky:
        break;
    }
    return {};
}

void addLightCommands(Workbench& workbench)
{
    const auto add = [&workbench](const MenuEntry& entry, LightType type, AreaShape shape = AreaShape::Rectangle) {
        return workbench.addCommand(MenuSection::AddLights, entry,
                                    [=, &workbench] { addNewLight(workbench, type, shape); });
    };
    for (int i = 0; i < findProperty(Light(), "type")->choices.size(); ++i) {
        const auto type = static_cast<LightType>(i);
        if (const std::optional<MenuEntry> entry = menuEntryFor(type)) {
            QAction* action = add(*entry, type);
            action->setIconText(capitalised(typeName(type)));
            qobject_cast<QToolButton*>(workbench.addToToolBar(ToolBarSection::Add, action))
                ->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        }
    }
    add({"&Disc Light", "disc", {}, "Adds a round area light, like a beauty dish."}, LightType::Area, AreaShape::Disc);
    add({"&Tube Light", "tube", {}, "Adds a tube that shines all round."}, LightType::Area, AreaShape::Tube);
}

} // namespace

void installAddCommands(Workbench& workbench)
{
    addLightCommands(workbench);

    QMenu* shapes = workbench.addSubmenu(MenuSection::AddObjects, "S&hape");
    shapes->setIcon(icon("shape"));
    shapes->menuAction()->setToolTip("Add a shape");
    const QStringList names = findProperty(Object(), "shape")->choices;
    for (int i = 0; i < names.size(); ++i)
        shapes->addAction(capitalised(names[i]), &workbench, [&workbench, i, name = capitalised(names[i])] {
            addNewShape(workbench, static_cast<Shape>(i), name);
        });
    auto* button = qobject_cast<QToolButton*>(workbench.addToToolBar(ToolBarSection::Add, shapes->menuAction()));
    button->setPopupMode(QToolButton::InstantPopup);
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
}

} // namespace lampwright
