#include "ui/project/model_import.h"

#include "render/design/room_finding.h"
#include "render/formats/unread_formats.h"
#include "render/scene/item_kinds.h"
#include "render/scene/rig_insertion.h"
#include "ui/project/first_scene.h"
#include "ui/project/import_dialog.h"
#include "ui/viewport/viewport.h"
#include "ui/widgets/file_types.h"
#include "ui/window/workbench.h"

#include <QFileInfo>

namespace lampwright {
namespace {

void standItemsOn(Scene& items, const dvec3& place)
{
    const Box bounds = boundsOf(partsOf(items.objects));
    if (bounds.isEmpty())
        return;
    const dvec3 shift = place - dvec3(bounds.centre().x, bounds.min.y, bounds.centre().z);
    visitItems(items, [&](auto& item) { moveTo(item, positionOf(item) + shift); });
    for (Layout& layout : items.layouts) {
        layout.position += shift;
        if (layout.target)
            *layout.target += shift;
    }
}

void bringIntoView(Workbench& workbench, const Box& bounds)
{
    const Camera& camera = workbench.document().scene().camera;
    const dvec2 size(workbench.viewport().width(), workbench.viewport().height());
    const Projection projection(camera, size);
    const bool inView =
        std::ranges::all_of(bounds.corners(), [&](const dvec3& corner) { return projection.shows(corner); });
    if (!inView && !bounds.isEmpty())
        workbench.document().navigate(framed(camera, bounds, size.x / size.y));
}

/// Gives a blank scene the camera and lights that the model would get if it were opened by itself.
void furnishBlankScene(Workbench& workbench, const ImportedModel& model)
{
    workbench.jobs().runForScene(
        "Importing " + model.object.name, [model](const Progress& progress) { return firstSceneOf(model, progress); },
        [&workbench, warnings = model.warnings](const LoadedScene& loaded) {
            const Scene& around = loaded.scene;
            workbench.showWarnings(warnings + loaded.warnings);
            workbench.document().edit("Import Model", [&](Scene& scene) {
                insertRig(scene, around);
                scene.shading = around.shading;
                scene.attenuation = around.attenuation;
                scene.camera = around.camera;
                scene.ambient = around.ambient;
            });
        });
}

void addModelItems(Workbench& workbench, const Scene& items)
{
    Document& document = workbench.document();
    std::vector<Id> ids;
    if (document.edit("Import Model", [&](Scene& scene) { ids = insertRig(scene, items); }))
        document.select(ids);
    bringIntoView(workbench, boundsOf(partsOf(items.objects)));
}

void addImportedModel(Workbench& workbench, const ImportedModel& model, const std::optional<dvec3>& place)
{
    Document& document = workbench.document();
    workbench.showWarnings(model.warnings);
    if (selectableIds(document.scene()).empty()) {
        furnishBlankScene(workbench, model);
        return;
    }
    Scene items = sceneOf(model);
    if (place)
        standItemsOn(items, *place);
    if (!statesRooms(model)) {
        addModelItems(workbench, items);
        return;
    }
    workbench.jobs().runForScene(
        "Importing " + model.object.name, [items](const Progress& progress) { return newRoomsIn(items, progress); },
        [&workbench, items, warnings = model.warnings](const FoundRooms& found) {
            Scene building = items;
            building.rooms = found.rooms;
            addModelItems(workbench, building);
            workbench.showWarnings(warnings + found.warnings);
        });
}

void startModelImport(Workbench& workbench, const QString& path, const std::optional<dvec3>& place)
{
    workbench.jobs().runForScene(
        "Importing " + QFileInfo(path).fileName(),
        [path](const Progress& progress) { return readForDialog(path, progress); },
        [&workbench, place](const ImportedModel& read) {
            // Lights alone have no size by which to check their unit.
            if (const auto model = partsOf(read.object).empty() ? read : askHowToImport(&workbench, read))
                addImportedModel(workbench, *model, place);
        });
}

} // namespace

void installModelImport(Workbench& workbench)
{
    const MenuEntry entry{"&Import Model…", "import", {"Ctrl+I"}, "Adds a model file and its lights to this scene."};
    QAction* action = workbench.addCommand(MenuSection::FileImport, entry, [&workbench] {
        if (const QString path = askOpenPath(&workbench, "Import Model", {modelFileType()}); !path.isEmpty())
            startModelImport(workbench, path, {});
    });
    workbench.addToMenu(MenuSection::AddObjects, action);
    workbench.addToToolBar(ToolBarSection::File, action);
    workbench.addFileHandler(modelFileType(), std::bind_front(startModelImport, std::ref(workbench)));
    // Taken only to say what can be read in their place.
    workbench.addFileHandler({{}, unreadSuffixes()}, std::bind_front(startModelImport, std::ref(workbench)));
}

} // namespace lampwright
