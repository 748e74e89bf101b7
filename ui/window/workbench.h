#pragma once

#include "ui/document.h"
#include "ui/widgets/dialogs.h"
#include "ui/window/jobs.h"

#include <QMainWindow>

#include <map>

class QBoxLayout;

namespace lampwright {

class NoticeBar;
class StatusLine;
class Viewport;

/// The stretches of the menus, in order. Separators stand between those that have entries.
enum class MenuSection {
    FileOpen,
    FileSave,
    FileImport,
    FileExport,
    FileQuit,
    EditHistory,
    EditClipboard,
    EditItems,
    EditSelection,
    AddLights,
    AddObjects,
    AddMeters,
    ViewCamera,
    ViewPicture,
    ToolsGizmos,
    ToolsDesign,
    WindowDocks,
    WindowLayout,
    Help,
};

/// The stretches of the toolbar, from the left; `Picture` stands at its right end. The last two make up the strip of
/// tools beside the viewport.
enum class ToolBarSection { File, History, Add, Camera, Picture, Gizmos, Design };

/// How a command shows in menus and on the toolbar.
struct MenuEntry {
    QString text; ///< Without its & and …, also the action's object name.
    QString icon;
    QKeySequence shortcut;
    QString help;
};

/// Takes a file that was dropped on the window. `place` is the point under the cursor, if that was in the viewport.
using FileHandler = std::function<void(const QString& path, const std::optional<dvec3>& place)>;

/// The bare window round the viewport. Every feature plugs into it through a function `installX(Workbench&)`.
class Workbench : public QMainWindow {
public:
    /// `document` must outlive the window.
    explicit Workbench(Document& document);

    Document& document() const { return m_document; }
    Viewport& viewport() const { return *m_viewport; }
    Jobs& jobs() const { return *m_jobs; }

    QAction* addCommand(MenuSection section, const MenuEntry& entry, const std::function<void()>& run);
    QAction* addCommand(QMenu* submenu, const MenuEntry& entry, const std::function<void()>& run);
    /// The same, enabled only while something is selected and nothing is being dragged.
    QAction* addSelectionCommand(MenuSection section, const MenuEntry& entry, const std::function<void()>& run);
    /// A null action is a separator.
    void addToMenu(MenuSection section, QAction* action);
    QMenu* addSubmenu(MenuSection section, const QString& title);
    QMenu* menuOf(MenuSection section) const;
    /// Returns the button.
    QWidget* addToToolBar(ToolBarSection section, QAction* action);
    /// Takes the buttons of the commands with these names out of sight, and brings all others back.
    void hideButtons(const QSet<QString>& commands);

    /// Adds its entry to the Window menu too. A dock becomes a tab behind any that is already in `area`.
    QDockWidget* addDock(const QString& title, QWidget* content, Qt::DockWidgetArea area);
    /// A file goes to the first handler of its type that `isWanted` at the time.
    void addFileHandler(const FileType& type, const FileHandler& handler, const std::function<bool()>& isWanted = {});

    /// Above the viewport. It shows and hides itself.
    void addBanner(QWidget* banner);
    /// A passing message in the status bar.
    void say(const QString& message);
    /// Shown above the viewport until dismissed or replaced.
    void showWarnings(const QStringList& warnings);
    /// Drops those that mention `text`, once their cause is mended.
    void dismissWarningsAbout(const QString& text);

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    QAction* makeCommand(const MenuEntry& entry, const std::function<void()>& run);
    void buildMenus();
    void buildToolBars();
    /// In a scene so large that a step can be felt, shows the busy pointer until events are handled again.
    void expectWait() const;
    const FileHandler* handlerFor(const QUrl& url) const;

    Document& m_document;
    Viewport* m_viewport;
    Jobs* m_jobs;
    QBoxLayout* m_banners;
    NoticeBar* m_notices;
    StatusLine* m_statusLine;
    QToolBar* m_toolBar;
    QToolBar* m_toolStrip;
    std::map<MenuSection, QAction*> m_menuEnds;
    std::map<ToolBarSection, QAction*> m_toolBarEnds;
    std::vector<std::pair<QAction*, QAction*>> m_buttons; ///< Each command, and what stands for it on a toolbar.
    std::vector<std::tuple<FileType, FileHandler, std::function<bool()>>> m_fileHandlers;
};

} // namespace lampwright
