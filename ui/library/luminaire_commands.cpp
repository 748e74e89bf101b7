#include "ui/library/luminaire_commands.h"

#include "render/design/hanging.h"
#include "render/formats/links.h"
#include "render/formats/profiles/profile.h"
#include "render/scene/words.h"
#include "ui/item_edits.h"
#include "ui/library/swap_dialog.h"
#include "ui/viewport/tool_context.h"
#include "ui/viewport/viewport.h"
#include "ui/widgets/file_types.h"

#include <QFileInfo>

namespace lampwright {
namespace {

/// A file that the scene holds already is shared, so that a ceiling full of one luminaire needs one table.
FileLink sharedWith(const Scene& scene, const FileLink& profile)
{
    for (const Light& light : scene.lights) {
        const FileLink& held = light.profile;
        if (held.path == profile.path && held.variant == profile.variant && held.photometry && held.bytes &&
            *held.bytes == *profile.bytes)
            return held;
    }
    return profile;
}

/// In a room that is the camera's target, and not the wall behind it.
dvec3 middleOfView(const Workbench& workbench)
{
    const Camera& camera = workbench.document().scene().camera;
    const dvec3 surface = workbench.viewport().pointAt(QRectF(workbench.viewport().rect()).center());
    return camera.orthographic || distance(camera.position, surface) < distance(camera.position, camera.target)
               ? surface
               : camera.target;
}

/// The surface that shows at that point; in thin air, an imagined floor.
Pick surfaceShownAt(const ToolContext& view, const dvec3& point)
{
    const std::optional<dvec2> pixel = view.projection.pixelOf(point);
    const std::optional<Pick> surface = pixel ? view.surfaceAt(*pixel) : std::nullopt;
    const bool isOnSurface = surface && distance(surface->position, point) < view.pixelSizeAt(point);
    return isOnSurface ? *surface : Pick{.position = point, .faceNormal = {0, 1, 0}};
}

void readProfileThen(Workbench& workbench, const QString& path, const std::function<void(const FileLink&)>& use)
{
    workbench.jobs().runForScene(
        "Reading " + QFileInfo(splitVariant(path).file).fileName(),
        [path](const Progress&) { return linkProfile(readableVariantOf(path)); },
        [&workbench, use](const FileLink& profile) { use(sharedWith(workbench.document().scene(), profile)); });
}

} // namespace

void addLuminaire(Workbench& workbench, const QString& path, const std::optional<dvec3>& place)
{
    const dvec3 point = place ? *place : middleOfView(workbench);
    readProfileThen(workbench, path, [&workbench, point, path](const FileLink& profile) {
        const ToolContext view = workbench.viewport().toolContext();
        const Light light = luminaireFor(view.scene, view.surfaces, profile, surfaceShownAt(view, point),
                                         view.pixelSizeAt(point) * view.projection.size.y);
        addItems(workbench.document(), "Add Luminaire", {.lights = {light}});
        if (!profile.variant.isEmpty() && splitVariant(path).variant.isEmpty())
            workbench.say(QString("That file has %L1 variants. Choose among them in Properties.")
                              .arg(profile.photometry->variants.size()));
    });
}

void swapSelectedLights(Workbench& workbench, const QString& path)
{
    Document& document = workbench.document();
    readProfileThen(workbench, path, [&workbench, &document, ids = document.selection()](const FileLink& profile) {
        const ToolContext view = workbench.viewport().toolContext();
        document.edit("Swap Luminaire", [&](Scene& scene) { swapLuminaires(scene, view.surfaces, ids, profile); });
    });
}

void swapEverywhere(Workbench& workbench, const QString& path)
{
    Document& document = workbench.document();
    readProfileThen(workbench, path, [&workbench, &document, picked = document.selection()](const FileLink& profile) {
        const ToolContext view = workbench.viewport().toolContext();
        const std::vector<Id> ids = lightsLike(document.baseScene(), picked);
        if (document.edit("Swap Everywhere", [&](Scene& scene) { swapLuminaires(scene, view.surfaces, ids, profile); }))
            workbench.say(QString("Swapped %1 for “%2”.").arg(counted(ids.size(), "light"), luminaireName(profile)));
    });
}

void installLuminaires(Workbench& workbench)
{
    const MenuEntry entry{"&Luminaire from File…",
                          "luminaire",
                          {"Ctrl+Shift+I"},
                          "Hangs a maker's IES, EULUMDAT or GLDF file in the scene."};
    workbench.addCommand(MenuSection::AddLights, entry, [&workbench] {
        if (const QString path = askOpenPath(&workbench, "Add Luminaire", {profileFileType()}); !path.isEmpty())
            addLuminaire(workbench, path);
    });
    const MenuEntry swap{
        "Swap Ever&ywhere…", "", {}, "Puts another luminaire in the place of all that are like the selected one."};
    workbench.addSelectionCommand(MenuSection::EditItems, swap, [&workbench] {
        const Document& document = workbench.document();
        if (const size_t count = lightsLike(document.baseScene(), document.selection()).size(); count == 0)
            workbench.say("Select a luminaire of the type to replace.");
        else if (const QString path = askForReplacement(&workbench, count); !path.isEmpty())
            swapEverywhere(workbench, path);
    });
    workbench.addFileHandler(profileFileType(), std::bind_front(addLuminaire, std::ref(workbench)));
}

} // namespace lampwright
