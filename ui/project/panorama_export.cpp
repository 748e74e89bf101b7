#include "ui/project/panorama_export.h"

#include "render/formats/skies/panorama_file.h"
#include "render/trace/panorama/baking.h"
#include "ui/project/project.h"
#include "ui/widgets/options_dialog.h"
#include "ui/widgets/small_parts.h"
#include "ui/window/workbench.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDir>
#include <QDoubleSpinBox>
#include <QFileInfo>
#include <QHBoxLayout>
#include <QLabel>

namespace lampwright {
namespace {

/// Switches off in `scene` what the user leaves out.
std::optional<PanoramaOptions> askForPanorama(Workbench& workbench, Scene& scene)
{
    OptionsDialog dialog(&workbench, "Export Panorama", "Export…");
    auto* row = new QHBoxLayout;
    std::array<QDoubleSpinBox*, 3> fields{};
    for (int axis = 0; const char* name : {"X", "Y", "Z"}) {
        auto* field = fields[axis] = new QDoubleSpinBox;
        field->setObjectName(name);
        field->setAccessibleName(name);
        field->setRange(-1e7, 1e7);
        field->setDecimals(3);
        field->setSuffix(" m");
        field->setButtonSymbols(QAbstractSpinBox::NoButtons);
        field->setValue(scene.camera.target[axis++]);
        row->addWidget(field);
    }
    dialog.form().addRow("Seen from", row);
    auto* size = new QComboBox;
    size->setObjectName("size");
    for (const int width : {512, 1024, 2048, 4096})
        size->addItem(QString("%1 × %2").arg(width).arg(width / 2), width);
    size->setCurrentIndex(size->findData(PanoramaOptions().size.x));
    dialog.form().addRow("&Size", size);

    const auto isSelected = [&](const Object& object) { return workbench.document().isSelected(object.id); };
    auto* leavesOut = new QCheckBox("&Leave out the selected objects");
    leavesOut->setObjectName("leaveOut");
    leavesOut->setEnabled(std::ranges::any_of(scene.objects, isSelected));
    leavesOut->setChecked(leavesOut->isEnabled());
    dialog.form().addRow(QString(), leavesOut);
    dialog.form().addRow(plainLabel("The scene and its lights all round, in cd/m², to light another scene with.\n"
                                    "To bake the light on a subject, select it and leave it out.",
                                    "muted"));
    if (dialog.exec() != QDialog::Accepted)
        return {};
    for (Object& object : scene.objects)
        object.enabled = object.enabled && !(leavesOut->isChecked() && isSelected(object));
    const int width = size->currentData().toInt();
    return PanoramaOptions{{fields[0]->value(), fields[1]->value(), fields[2]->value()}, {width, width / 2}};
}

void exportPanorama(Workbench& workbench, const Project& project)
{
    Scene shown = workbench.document().scene();
    const std::optional<PanoramaOptions> options = askForPanorama(workbench, shown);
    const std::optional<Scene> agreed = options ? project.agreedScene(shown, Taking::Images) : std::nullopt;
    if (!agreed)
        return;
    const QString path = askSavePath(&workbench, "Export Panorama", {{"OpenEXR", {"exr"}}, {"Radiance", {"hdr"}}},
                                     project.suggestedPath());
    if (path.isEmpty())
        return;
    workbench.jobs().runExport(
        "Exporting " + QFileInfo(path).fileName(),
        [scene = *agreed, how = *options, path](const Progress& progress) {
            requireUnused(scene, path);
            const Picture picture = bakedPanorama(scene, how, progress);
            progress.report(1);
            writePanorama(path, picture);
            return std::ranges::all_of(picture.pixels, [](const vec3& pixel) { return pixel == vec3(0); });
        },
        [&workbench, path](bool isBlack) {
            workbench.say("Exported " + QDir::toNativeSeparators(path));
            if (isBlack)
                workbench.showWarnings(
                    {"The panorama is black: no light reaches its point. Is that inside an object?"});
        });
}

} // namespace

void installPanoramaExport(Workbench& workbench, const Project& project)
{
    workbench.addCommand(MenuSection::FileExport,
                         {"E&xport Panorama…", {}, {}, "Bakes the rig into an HDR image that lights any scene."},
                         [&workbench, &project] { exportPanorama(workbench, project); });
}

} // namespace lampwright
