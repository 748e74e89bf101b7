#include "ui/library/luminaire_commands.h"

#include "render/formats/links.h"
#include "render/formats/profiles/profile.h"
#include "ui/editing/items.h"
#include "ui/library/hanging.h"
#include "ui/viewport/viewport.h"

#include <QFileInfo>

namespace lampwright {
namespace {

/// A file that the scene holds already is shared, so that a ceiling full of one luminaire needs one table.
FileLink sharedWith(const Scene& scene, const FileLink& profile)
{
    for (const Light& light : scene.lights) {
        const FileLink& held = light.profile;
        if (held.path == profile.path && held.photometry && held.bytes && *held.bytes == *profile.bytes)
            return held;
    }
    return profile;
}

/// In a room that is the camera's target, and not the wall behind it.
dvec3 middleOfView(const Workbench& workbench)
{
    const Camera& camera = workbench.document().scene().camera;
    const dvec3 surface = workbench.viewport().pointAt(QRectF(workbench.viewport().rect()).center());
    return distance(camera.position, surface) < distance(camera.position, camera.target) ? surface : camera.target;
}

void readProfileThen(Workbench& workbench, const QString& path, const std::function<void(const FileLink&)>& use)
{
    workbench.jobs().runForScene(
        "Reading " + QFileInfo(path).fileName(), [path](const Progress&) { return linkProfile(path); },
        [&workbench, use](const FileLink& profile) { use(sharedWith(workbench.document().scene(), profile)); });
}

} // namespace

FileType profileFileType()
{
    return {"IES and EULUMDAT files", profileSuffixes()};
}

void addLuminaire(Workbench& workbench, const QString& path, const std::optional<dvec3>& place)
{
    const dvec3 point = place ? *place : middleOfView(workbench);
    readProfileThen(workbench, path, [&workbench, point](const FileLink& profile) {
        addItems(workbench.document(), "Add Luminaire",
                 {.lights = {luminaireFor(workbench.viewport().toolContext(), profile, point)}});
    });
}

void swapSelectedLights(Workbench& workbench, const QString& path)
{
    Document& document = workbench.document();
    readProfileThen(workbench, path, [&document, ids = document.selection()](const FileLink& profile) {
        document.edit("Swap Luminaire", [&](Scene& scene) { swapLuminaires(scene, ids, profile); });
    });
}

void installLuminaires(Workbench& workbench)
{
    const MenuEntry entry{
        "&Luminaire from File…", "luminaire", {"Ctrl+Shift+I"}, "Hangs a maker's IES or EULUMDAT file in the scene."};
    workbench.addCommand(MenuSection::AddLights, entry, [&workbench] {
        if (const QString path = askOpenPath(&workbench, "Add Luminaire", {profileFileType()}); !path.isEmpty())
            addLuminaire(workbench, path);
    });
    workbench.addFileHandler(profileFileType(), std::bind_front(addLuminaire, std::ref(workbench)));
}

} // namespace lampwright
