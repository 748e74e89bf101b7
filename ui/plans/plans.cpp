#include "ui/plans/plans.h"

#include "render/design/room_finding.h"
#include "render/lights/traits.h"
#include "render/scene/words.h"
#include "ui/item_edits.h"
#include "ui/plans/find_room_tool.h"
#include "ui/plans/known_length_tool.h"
#include "ui/plans/underlay_overlay.h"
#include "ui/theme.h"
#include "ui/viewport/viewport.h"
#include "ui/widgets/file_types.h"
#include "ui/widgets/plan_dialogs.h"
#include "ui/window/workbench.h"

#include <QAction>
#include <QFileInfo>

namespace lampwright {
namespace {

/// `notes` stay on show beside any that the search adds.
void addAllRoomsOf(Workbench& workbench, const Scene& searched, const QStringList& notes = {})
{
    workbench.jobs().runForScene(
        "Finding rooms", [searched](const Progress& progress) { return newRoomsIn(searched, progress); },
        [&workbench, notes](const FoundRooms& found) {
            if (!found.warnings.isEmpty())
                workbench.showWarnings(notes + found.warnings);
            if (found.rooms.empty()) {
                workbench.say("No new rooms were found in DXF plans or IFC spaces. Click in one with Find Room, or "
                              "draw it.");
                return;
            }
            addItems(workbench.document(), "Find All Rooms", {.rooms = found.rooms});
            workbench.say(QString("Found %1.").arg(counted(found.rooms.size(), "room")));
        });
}

void addImportedPlan(Workbench& workbench, const ImportedPlan& plan, QAction* scaleTool)
{
    Document& document = workbench.document();
    const Viewport& viewport = workbench.viewport();
    addItems(document, "Import Plan", {.underlays = {plan.underlay}});
    workbench.showWarnings(plan.warnings);
    document.navigate(cameraOver(plan.underlay, document.scene().camera, 1.0 * viewport.width() / viewport.height()));
    showPlanView(workbench);
    if (plan.underlay.file.drawing) {
        addAllRoomsOf(workbench, {.rooms = document.scene().rooms, .underlays = {plan.underlay}}, plan.warnings);
        return;
    }
    scaleTool->setChecked(true);
    workbench.say("A picture has no scale: click the two ends of a length that you know.");
}

void startPlanImport(Workbench& workbench, const QString& path, QAction* scaleTool)
{
    workbench.jobs().runForScene(
        "Importing " + QFileInfo(path).fileName(),
        [path](const Progress& progress) { return importPlan(path, {}, progress); },
        [&workbench, scaleTool](const ImportedPlan& read) {
            if (const std::optional<ImportedPlan> plan = withKnownUnit(&workbench, read))
                addImportedPlan(workbench, *plan, scaleTool);
        });
}

bool hasSpotSelected(const Document& document)
{
    return std::ranges::any_of(document.scene().lights, [&](const Light& light) {
        return document.isSelected(light.id) && traitsOf(light).hasCone;
    });
}

} // namespace

void installPlans(Workbench& workbench)
{
    Viewport& viewport = workbench.viewport();
    QObject::connect(&viewport, &Viewport::aboutToPaint, &viewport, [&workbench](Overlay& overlay) {
        const Document& document = workbench.document();
        for (const Underlay& underlay : document.scene().underlays)
            drawUnderlay(overlay, underlay, document.scene().rooms, document.isSelected(underlay.id));
    });

    QAction* findRoom = viewport.addTool(makeFindRoomTool(workbench), "Find Room", icon("find-room"), {});
    findRoom->setStatusTip("Click inside a room of a DXF plan or a model.");
    workbench.addToMenu(MenuSection::ToolsDesign, findRoom);
    workbench.addCommand(MenuSection::ToolsDesign,
                         {"Find All Rooms", "", {}, "Adds every room of the DXF plans and IFC buildings."},
                         [&workbench] { addAllRoomsOf(workbench, workbench.document().scene()); });
    QAction* scaleTool = addKnownLengthTool(workbench);
    workbench.addToMenu(MenuSection::ToolsDesign, scaleTool);
    workbench.addToMenu(MenuSection::ToolsDesign, nullptr);

    const MenuEntry entry{"Import Plan…", "floor-plan", {}, "Lays a DXF drawing or a picture down to trace over."};
    workbench.addCommand(MenuSection::FileImport, entry, [&workbench, scaleTool] {
        if (const QString path = askOpenPath(&workbench, "Import Plan", {planFileType()}); !path.isEmpty())
            startPlanImport(workbench, path, scaleTool);
    });
    const FileHandler take = [&workbench, scaleTool](const QString& path, const std::optional<dvec3>&) {
        startPlanImport(workbench, path, scaleTool);
    };
    workbench.addFileHandler({{}, {"dxf", "pdf"}}, take);
    // With a spot selected, a picture is its gobo.
    workbench.addFileHandler(planFileType(), take, [&workbench] { return !hasSpotSelected(workbench.document()); });
}

} // namespace lampwright
