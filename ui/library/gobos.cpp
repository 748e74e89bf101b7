#include "ui/library/gobos.h"

#include "render/design/aiming.h"
#include "render/formats/links.h"
#include "render/lights/traits.h"
#include "ui/widgets/file_types.h"
#include "ui/window/workbench.h"

#include <QFileInfo>

namespace lampwright {
namespace {

void putOnSelectedSpots(Workbench& workbench, const QString& path)
{
    Document& document = workbench.document();
    const QSet<Id> selected(document.selection().begin(), document.selection().end());
    const auto isTaker = [selected](const Light& light) {
        return (traitsOf(light).hasCone || traitsOf(light).isResizable()) && selected.contains(light.id);
    };
    if (std::ranges::none_of(document.scene().lights, isTaker)) {
        workbench.say(
            "Select a spot light first: a dropped image becomes its gobo. On an area light it covers the face.");
        return;
    }
    workbench.jobs().runForScene(
        "Reading " + QFileInfo(path).fileName(), [path](const Progress&) { return linkImage(path); },
        [&document, isTaker](const FileLink& image) {
            document.edit("Change Gobo", [&](Scene& scene) {
                for (Light& light : scene.lights) {
                    if (isTaker(light) && traitsOf(light).hasCone)
                        setGobo(light, image);
                    else if (isTaker(light))
                        light.image = image;
                }
            });
        });
}

} // namespace

void installGoboDrop(Workbench& workbench)
{
    workbench.addFileHandler(imageFileType(), [&workbench](const QString& path, const std::optional<dvec3>&) {
        putOnSelectedSpots(workbench, path);
    });
}

} // namespace lampwright
