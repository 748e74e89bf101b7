#include "ui/project/pack.h"

#include "render/formats/links.h"
#include "ui/project/project.h"
#include "ui/window/workbench.h"

#include <QDir>
#include <QLocale>

namespace lampwright {
namespace {

void packProject(Workbench& workbench, const Project& project)
{
    finishTyping();
    const std::optional<Scene> agreed = project.agreedScene(workbench.document().baseScene(), Taking::All);
    if (!agreed)
        return;
    const QString path = askSavePath(&workbench, "Pack", {projectFileType}, project.suggestedPath() + " packed");
    if (path.isEmpty())
        return;
    workbench.jobs().runExport(
        "Packing " + QFileInfo(path).fileName(),
        [scene = *agreed, path](const Progress& progress) {
            const LoadedScene packed = withModelsEmbedded(scene, progress);
            progress.report(1);
            requireUnused(scene, path);
            writeProject(packed.scene, path);
            return packed.warnings;
        },
        [&workbench, path](const QStringList& warnings) {
            if (!warnings.isEmpty())
                workbench.showWarnings(warnings);
            workbench.say(
                QString("Packed %1 (%2)")
                    .arg(QDir::toNativeSeparators(path), QLocale().formattedDataSize(QFileInfo(path).size())));
        });
}

} // namespace

void installPack(Workbench& workbench, const Project& project)
{
    workbench.addCommand(MenuSection::FileSave,
                         {"&Pack…", "", {}, "Saves a copy that carries its models, as one file."},
                         [&workbench, &project] { packProject(workbench, project); });
}

} // namespace lampwright
