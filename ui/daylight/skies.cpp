#include "ui/daylight/skies.h"

#include "render/design/daylighting.h"
#include "render/formats/links.h"
#include "ui/viewport/viewport.h"
#include "ui/widgets/file_types.h"
#include "ui/window/workbench.h"

#include <QFileInfo>
#include <QToolButton>

namespace lampwright {
namespace {

/// Makes one undo step of it, and selects the sky that `change` returns.
void editSky(Document& document, const QString& text, const std::function<Id(Scene&)>& change)
{
    Id sky = 0;
    document.edit(text, [&](Scene& scene) { sky = change(scene); });
    document.select({sky});
}

void takeSkyFile(Workbench& workbench, const QString& path, PropertyKind kind)
{
    workbench.jobs().runForScene(
        "Reading " + QFileInfo(path).fileName(),
        [path, kind](const Progress& progress) { return linkFile(path, kind, progress); },
        [&workbench](const FileLink& file) {
            const double exposure = workbench.viewport().exposureForNewLights();
            editSky(workbench.document(), file.weather ? "Change Weather" : "Change Surroundings", [&](Scene& scene) {
                return file.weather ? useWeather(scene, file) : useSurroundings(scene, file, exposure);
            });
        });
}

} // namespace

void installSkies(Workbench& workbench)
{
    QAction* daylight =
        workbench.addCommand(MenuSection::AddLights,
                             {"Da&ylight", "sky", {"Ctrl+7"}, "Adds the sky and the sun of a place and a time of day."},
                             [&workbench] { editSky(workbench.document(), "Add Daylight", addDaylight); });
    qobject_cast<QToolButton*>(workbench.addToToolBar(ToolBarSection::Add, daylight))
        ->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);

    const auto addFileCommand = [&workbench](const MenuEntry& entry, const FileType& type, PropertyKind kind) {
        const auto take = [&workbench, kind](const QString& path, const std::optional<dvec3>& /*place*/) {
            takeSkyFile(workbench, path, kind);
        };
        workbench.addFileHandler(type, take);
        workbench.addCommand(MenuSection::AddLights, entry, [&workbench, type, take] {
            if (const QString path = askOpenPath(&workbench, "Choose " + type.name, {type}); !path.isEmpty())
                take(path, {});
        });
    };
    addFileCommand({"HDR Surroundings…", "sky", {}, "Lights the scene with a picture of all directions."},
                   skyImageFileType(), PropertyKind::SkyImage);
    addFileCommand({"&Weather…", "sky", {}, "Makes the sky follow an EPW weather file."}, weatherFileType(),
                   PropertyKind::WeatherFile);
}

} // namespace lampwright
