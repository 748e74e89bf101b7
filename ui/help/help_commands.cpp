#include "ui/help/help_commands.h"

#include "ui/help/command_search.h"
#include "ui/help/manual_window.h"
#include "ui/theme.h"
#include "ui/window/workbench.h"

#include <QBoxLayout>
#include <QCoreApplication>
#include <QHeaderView>
#include <QMenuBar>
#include <QTreeWidget>

namespace lampwright {
namespace {

void listShortcuts(const QMenu& menu, QTreeWidgetItem& parent)
{
    for (const QAction* action : menu.actions()) {
        if (const QMenu* submenu = action->menu())
            listShortcuts(*submenu, parent);
        else if (!action->shortcut().isEmpty())
            new QTreeWidgetItem(&parent, {action->objectName(), action->shortcut().toString(QKeySequence::NativeText)});
    }
}

QTreeWidgetItem* addShortcutGroup(QTreeWidget& tree, const QString& title)
{
    auto* group = new QTreeWidgetItem(&tree, {title});
    group->setForeground(0, theme::accent);
    return group;
}

void listMouseMoves(QTreeWidgetItem& parent)
{
    for (const auto& [does, how] : {std::pair{"Orbit", "Right-drag, or Alt-drag"},
                                    {"Pan", "The same with Shift"},
                                    {"Turn on the spot", "The same with Shift and Ctrl"},
                                    {"Zoom", "Wheel"},
                                    {"Add to the selection", "Shift-click, or Shift-drag"},
                                    {"Snap while dragging", "Ctrl"},
                                    {"Cancel a drag", "Esc"}})
        new QTreeWidgetItem(&parent, {does, how});
}

void showShortcuts(Workbench& workbench)
{
    QDialog dialog(&workbench);
    dialog.setWindowTitle("Keyboard Shortcuts");
    auto* tree = new QTreeWidget;
    tree->setColumnCount(2);
    tree->setHeaderHidden(true);
    tree->setUniformRowHeights(true);
    tree->setSelectionMode(QAbstractItemView::NoSelection);
    listMouseMoves(*addShortcutGroup(*tree, "Mouse"));
    for (const QAction* title : workbench.menuBar()->actions()) {
        QTreeWidgetItem* group = addShortcutGroup(*tree, title->text().remove('&'));
        listShortcuts(*title->menu(), *group);
        group->setHidden(group->childCount() == 0);
    }
    tree->expandAll();
    tree->header()->resizeSection(0, 230);
    (new QVBoxLayout(&dialog))->addWidget(tree);
    dialog.resize(470, 600);
    dialog.exec();
}

void showAbout(Workbench& workbench)
{
    QMessageBox box(QMessageBox::NoIcon, "About Lampwright",
                    QString("<h2>Lampwright %1</h2><p>A lighting editor with numbers you can trust.</p>"
                            "<p>Free software under the MIT licence. Running on Qt %2.</p>")
                        .arg(QCoreApplication::applicationVersion(), qVersion()),
                    QMessageBox::Close, &workbench);
    box.setIconPixmap(icon("lampwright").pixmap(72));
    box.exec();
}

} // namespace

void installHelpCommands(Workbench& workbench)
{
    workbench.addCommand(MenuSection::Help, {"&Manual", "manual", Qt::Key_F1}, [&workbench] { showManual(workbench); });
    workbench.addToToolBar(ToolBarSection::History,
                           workbench.addCommand(MenuSection::Help,
                                                {"&Find a Command…", "search", {"Ctrl+K"}, "Searches all the menus."},
                                                [&workbench] { searchCommands(workbench); }));
    workbench.addCommand(MenuSection::Help, {.text = "&Keyboard Shortcuts", .shortcut = {"Shift+F1"}},
                         [&workbench] { showShortcuts(workbench); });
    workbench.addCommand(MenuSection::Help, {"&About Lampwright"}, [&workbench] { showAbout(workbench); })
        ->setMenuRole(QAction::AboutRole);
}

} // namespace lampwright
