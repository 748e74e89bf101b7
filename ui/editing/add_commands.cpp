#include "ui/editing/add_commands.h"

#include "render/design/new_items.h"
#include "render/scene/item_kinds.h"
#include "render/scene/property.h"
#include "render/scene/words.h"
#include "ui/item_edits.h"
#include "ui/theme.h"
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
    const Scene& scene = workbench.document().scene();
    const Viewport& viewport = workbench.viewport();
    const Projection projection(scene.camera, {1, 1});
    const auto heightAt = [&](const dvec3& point) { return projection.pixelSize(distance(point, projection.eye)); };

    Focus focus{.point = subject.centre(), .clearance = subject.radius()};
    if (subject.isEmpty() || 2 * focus.clearance > heightAt(focus.point))
        focus = {.point = viewport.pointAt(QRectF(viewport.rect()).center())};
    focus.viewHeight = heightAt(focus.point);
    focus.exposure = viewport.exposureForNewLights();
    return focus;
}

void addNewLight(Workbench& workbench, LightType type)
{
    Document& document = workbench.document();
    const Box subject = boundsOf(partsOf(extractItems(document.scene(), document.selection()).objects));
    const ToolContext view = workbench.viewport().toolContext();
    addItems(document, "Add Light",
             {.lights = {newLight(type, view.scene, view.surfaces, focusOf(workbench, subject))}});
}

void addNewShape(Workbench& workbench, Shape shape, const QString& name)
{
    Focus focus = focusOf(workbench);
    if (shape == Shape::Plane || shape == Shape::Backdrop || shape == Shape::Room) {
        // These go under what is there, not on top of it.
        const Box bounds = boundsOf(partsOf(workbench.document().scene().objects));
        focus.point = {bounds.centre().x, bounds.isEmpty() ? 0 : bounds.min.y, bounds.centre().z};
    }
    Object object = newShape(shape, focus);
    object.name = name;
    addItems(workbench.document(), "Add Shape", {.objects = {object}});
}

} // namespace

void installAddCommands(Workbench& workbench)
{
    const auto addLightCommand = [&workbench](LightType type, const QString& text, const char* keys, const char* help) {
        QAction* action = workbench.addCommand(MenuSection::AddLights, {text, typeName(type), {keys}, help},
                                               [&workbench, type] { addNewLight(workbench, type); });
        action->setIconText(capitalised(typeName(type)));
        qobject_cast<QToolButton*>(workbench.addToToolBar(ToolBarSection::Add, action))
            ->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    };
    addLightCommand(LightType::Sun, "S&un", "Ctrl+1", "Adds parallel light that is equally strong everywhere.");
    addLightCommand(LightType::Point, "&Point Light", "Ctrl+2", "Adds a bulb that shines every way.");
    addLightCommand(LightType::Spot, "&Spot Light", "Ctrl+3",
                    "Adds a cone of light, aimed at what you are looking at.");
    addLightCommand(LightType::Area, "&Area Light", "Ctrl+4", "Adds a glowing rectangle, like a softbox or a panel.");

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
