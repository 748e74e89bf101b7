#include "ui/project/rig_export.h"

#include "render/formats/export.h"
#include "render/formats/files.h"
#include "render/scene/limits.h"
#include "render/trace/traced_still.h"
#include "ui/project/project.h"
#include "ui/widgets/options_dialog.h"
#include "ui/widgets/small_parts.h"
#include "ui/window/workbench.h"

#include <QComboBox>
#include <QDir>
#include <QLabel>

namespace lampwright {
namespace {

/// Starts from `last`.
std::optional<ExportOptions> askExportOptions(QWidget* parent, const ExportOptions& last)
{
    OptionsDialog dialog(parent, "Export glTF", "Export…");
    auto* contents = new QComboBox;
    contents->setObjectName("contents");
    contents->addItems({"The whole scene", "The rig alone: lights and camera"});
    contents->setCurrentIndex(last.rigOnly ? 1 : 0);
    auto* units = new QComboBox;
    units->setObjectName("units");
    units->addItems({"Physical: candela and lux", "Unitless: Blender's convention"});
    units->setCurrentIndex(last.units == LightUnits::Unitless ? 1 : 0);
    QLabel* advice = plainLabel("Physical is what glTF specifies. Unitless is 683 times dimmer, for viewers without "
                                "exposure control. Either way, every light comes back to Lampwright exactly.",
                                "muted");
    advice->setWordWrap(true);
    dialog.form().addRow("&Contents", contents);
    dialog.form().addRow("&Units", units);
    dialog.form().addRow(advice);
    dialog.setMinimumWidth(420);
    if (dialog.exec() != QDialog::Accepted)
        return {};
    return ExportOptions{contents->currentIndex() == 1,
                         units->currentIndex() == 1 ? LightUnits::Unitless : LightUnits::Physical};
}

void tellOfExport(Workbench& workbench, const QString& path, const QStringList& notes)
{
    workbench.showWarnings(notes);
    workbench.say("Exported " + QDir::toNativeSeparators(path) +
                  (notes.isEmpty() ? " with nothing approximated or left out" : ""));
}

void startGltfExport(Workbench& workbench, const Project& project, const ExportOptions& options)
{
    const std::optional<Scene> agreed =
        project.agreedScene(workbench.document().baseScene(), options.rigOnly ? Taking::Rig : Taking::Scene);
    if (!agreed)
        return;
    const QString path = askSavePath(&workbench, "Export glTF", {{"Binary glTF", {"glb"}}, {"glTF as text", {"gltf"}}},
                                     project.suggestedPath() + (options.rigOnly ? " rig" : ""));
    if (path.isEmpty())
        return;
    workbench.jobs().runExport(
        "Exporting " + QFileInfo(path).fileName(),
        [scene = *agreed, path, options](const Progress& progress) {
            return exportGltf(scene, path, {options.rigOnly, options.units, firstExposureOf(scene, {progress.stop})},
                              progress);
        },
        [&workbench, path](const QStringList& notes) { tellOfExport(workbench, path, notes); });
}

void startUsdExport(Workbench& workbench, const Project& project)
{
    const std::optional<Scene> agreed = project.agreedScene(workbench.document().baseScene(), Taking::Rig);
    const QString path =
        agreed ? askSavePath(&workbench, "Export USD", {{"USD as text", {"usda"}}}, project.suggestedPath() + " rig")
               : QString();
    if (!agreed || path.isEmpty())
        return;
    workbench.jobs().runExport(
        "Exporting " + QFileInfo(path).fileName(),
        [scene = *agreed, path](const Progress& /*progress*/) { return exportUsd(scene, path); },
        [&workbench, path](const QStringList& notes) { tellOfExport(workbench, path, notes); });
}

void saveBlenderAddOn(Workbench& workbench)
{
    const QString path = askSavePath(&workbench, "Save Blender Add-on", {{"Blender add-on", {"py"}}},
                                     QDir::home().filePath("lampwright"));
    if (path.isEmpty())
        return;
    workbench.jobs().runExport(
        "Saving the add-on",
        [path](const Progress& /*progress*/) {
            writeFile(path, readFile(":/blender/lampwright.py", limits::profileBytes));
            return true;
        },
        [&workbench](bool /*isSaved*/) {
            workbench.say(
                "In Blender, install it under Edit ▸ Preferences ▸ Add-ons, then use File ▸ Import ▸ Lampwright");
        });
}

} // namespace

void installRigExport(Workbench& workbench, const Project& project)
{
    const MenuEntry entry{
        "Export &glTF…", "", {"Ctrl+Shift+E"}, "The scene or its rig, for Blender, three.js and others."};
    workbench.addCommand(MenuSection::FileExport, entry,
                         [&workbench, &project, last = std::make_shared<ExportOptions>()] {
                             if (const std::optional<ExportOptions> options = askExportOptions(&workbench, *last))
                                 startGltfExport(workbench, project, *last = *options);
                         });
    workbench.addCommand(MenuSection::FileExport, {"Export US&D…", {}, {}, "The lights and cameras, as UsdLux."},
                         [&workbench, &project] { startUsdExport(workbench, project); });
    workbench.addCommand(
        MenuSection::FileExport,
        {"Save &Blender Add-on…", {}, {}, "It gives Blender the true lights of an exported glTF file."},
        [&workbench] { saveBlenderAddOn(workbench); });
}

} // namespace lampwright
