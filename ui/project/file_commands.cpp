#include "ui/project/file_commands.h"

#include "ui/project/project.h"
#include "ui/widgets/file_types.h"
#include "ui/window/workbench.h"

#include <QDir>
#include <QMenu>
#include <QSettings>

namespace lampwright {
namespace {

constexpr const char* recentFilesKey = "files/recent";
constexpr int recentFilesLimit = 10;

void rememberFile(const QString& path)
{
    QStringList paths = recentFiles();
    paths.removeAll(path);
    paths.prepend(path);
    QSettings().setValue(recentFilesKey, paths.mid(0, recentFilesLimit));
}

void listRecentFiles(QMenu& menu, Project& project)
{
    menu.clear();
    const QStringList paths = recentFiles();
    for (const QString& path : paths) {
        const QFileInfo file(path);
        QString text = QString("%1  —  %2").arg(file.fileName(), QDir::toNativeSeparators(file.path()));
        menu.addAction(text.replace('&', "&&"), &project, [&project, path] { project.open(path); });
    }
    menu.addSeparator();
    menu.addAction("&Clear List", [] { QSettings().remove(recentFilesKey); })->setEnabled(!paths.isEmpty());
}

void chooseFileToOpen(Workbench& workbench, Project& project)
{
    const FileType models = modelFileType();
    const FileType plans{"DXF plans", {"dxf"}};
    const FileType all{"Projects, models and plans", projectFileType.suffixes + models.suffixes + plans.suffixes};
    if (const QString path = askOpenPath(&workbench, "Open", {all, projectFileType, models, plans}); !path.isEmpty())
        project.open(path);
}

} // namespace

QStringList recentFiles()
{
    return QSettings().value(recentFilesKey).toStringList();
}

void installFileCommands(Workbench& workbench, Project& project)
{
    using enum MenuSection;
    workbench.addCommand(FileOpen, {"&New", "new", QKeySequence::New}, [&project] { project.startNew(); });
    QAction* open = workbench.addCommand(FileOpen, {"&Open…", "open", QKeySequence::Open},
                                         [&workbench, &project] { chooseFileToOpen(workbench, project); });

    QMenu* recent = workbench.addSubmenu(FileOpen, "Open &Recent");
    QObject::connect(recent, &QMenu::aboutToShow, &project, [recent, &project] { listRecentFiles(*recent, project); });
    QObject::connect(&project, &Project::fileUsed, &rememberFile);

    QAction* recover =
        workbench.addCommand(FileOpen, {"Recover &Unsaved Work…"}, [&project] { project.offerRecovery(); });
    QObject::connect(workbench.menuOf(FileOpen), &QMenu::aboutToShow, recover,
                     [recover] { recover->setEnabled(!Backup::abandoned().empty()); });

    QAction* save =
        workbench.addCommand(FileSave, {"&Save", "save", QKeySequence::Save}, [&project] { project.save(); });
    workbench.addCommand(FileSave, {"Save &As…", "", {"Ctrl+Shift+S"}}, [&project] { project.saveAs(); });
    workbench.addCommand(FileQuit, {"&Quit", "", {"Ctrl+Q"}}, [&workbench] { workbench.close(); })
        ->setMenuRole(QAction::QuitRole);

    workbench.addToToolBar(ToolBarSection::File, open);
    workbench.addToToolBar(ToolBarSection::File, save);
    workbench.addFileHandler(projectFileType,
                             [&project](const QString& path, const std::optional<dvec3>&) { project.open(path); });
}

} // namespace lampwright
