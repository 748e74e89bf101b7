#include "ui/window/help_commands.h"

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
            new QTreeWidgetItem(&parent, {action->text().remove('&').remove("…"),
                                          action->shortcut().toString(QKeySequence::NativeText)});
    }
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
    for (const QAction* title : workbench.menuBar()->actions()) {
        auto* group = new QTreeWidgetItem(tree, {title->text().remove('&')});
        group->setForeground(0, theme::accent);
        listShortcuts(*title->menu(), *group);
        group->setHidden(group->childCount() == 0);
    }
    tree->expandAll();
    tree->header()->resizeSection(0, 260);
    (new QVBoxLayout(&dialog))->addWidget(tree);
    dialog.resize(440, 600);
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
    workbench.addCommand(MenuSection::Help, {.text = "&Keyboard Shortcuts", .shortcut = Qt::Key_F1},
                         [&workbench] { showShortcuts(workbench); });
    workbench.addCommand(MenuSection::Help, {"&About Lampwright"}, [&workbench] { showAbout(workbench); })
        ->setMenuRole(QAction::AboutRole);
}

} // namespace lampwright
