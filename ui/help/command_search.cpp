#include "ui/help/command_search.h"

#include "ui/theme.h"
#include "ui/widgets/small_parts.h"
#include "ui/window/workbench.h"

#include <QApplication>
#include <QDialog>
#include <QHeaderView>
#include <QKeyEvent>
#include <QMenuBar>
#include <QPointer>
#include <QTreeWidget>

namespace lampwright {
namespace {

struct FoundCommand {
    QPointer<QAction> action;
    QString name;
    QString place;
    QString help;

    /// Lower is better; nothing where a word is missing.
    std::optional<int> rankFor(const QStringList& words) const
    {
        int rank = action->isEnabled() ? 0 : 100;
        for (const QString& word : words) {
            const std::array matches{
                name.startsWith(word, Qt::CaseInsensitive), name.contains(word, Qt::CaseInsensitive),
                place.contains(word, Qt::CaseInsensitive), help.contains(word, Qt::CaseInsensitive)};
            const auto best = std::ranges::find(matches, true) - matches.begin();
            if (best == std::ssize(matches))
                return {};
            rank += static_cast<int>(best);
        }
        return rank;
    }
};

void gatherCommands(const QList<QAction*>& actions, const QString& place, std::vector<FoundCommand>& commands)
{
    for (QAction* action : actions) {
        const QString name = action->text().replace("&&", "\n").remove('&').replace('\n', '&');
        if (QMenu* menu = action->menu()) {
            emit menu->aboutToShow(); // Some fill themselves only then.
            gatherCommands(menu->actions(), place.isEmpty() ? name : place + " ▸ " + name, commands);
        } else if (!action->isSeparator() && action->isVisible()) {
            commands.push_back(
                {action, name, place, (action->statusTip() + ' ' + action->toolTip().section('\n', 1)).trimmed()});
        }
    }
}

class CommandSearch : public QDialog {
public:
    explicit CommandSearch(Workbench& workbench) : QDialog(&workbench)
    {
        setWindowTitle("Find a Command");
        gatherCommands(workbench.menuBar()->actions(), {}, m_commands);
        m_field->setPlaceholderText("What do you want to do?");
        m_list->setObjectName("commands");
        m_list->setAccessibleName("Commands");
        m_list->setColumnCount(3);
        m_list->setHeaderHidden(true);
        m_list->setRootIsDecorated(false);
        m_list->setFocusPolicy(Qt::NoFocus);
        m_list->header()->resizeSection(0, 250);
        m_list->header()->resizeSection(1, 190);
        m_help->setMinimumHeight(2 * fontMetrics().lineSpacing());
        auto* column = new QVBoxLayout(this);
        for (QWidget* part : std::initializer_list<QWidget*>{m_field, m_list, m_help})
            column->addWidget(part);
        resize(580, 440);
        connect(m_field, &QLineEdit::textChanged, this, &CommandSearch::narrow);
        connect(m_field, &QLineEdit::returnPressed, this, &QDialog::accept);
        connect(m_list, &QTreeWidget::itemClicked, this, &QDialog::accept);
        connect(m_list, &QTreeWidget::currentItemChanged, this,
                [this] { m_help->setText(chosen() ? chosen()->help : QString()); });
        narrow();
    }

    const FoundCommand* chosen() const
    {
        const QTreeWidgetItem* item = m_list->currentItem();
        return item ? &m_commands[item->data(0, Qt::UserRole).toInt()] : nullptr;
    }

protected:
    void keyPressEvent(QKeyEvent* event) override
    {
        const int step = event->key() == Qt::Key_Down ? 1 : event->key() == Qt::Key_Up ? -1 : 0;
        if (step == 0)
            QDialog::keyPressEvent(event);
        else if (QTreeWidgetItem* next = m_list->topLevelItem(m_list->currentIndex().row() + step))
            m_list->setCurrentItem(next);
    }

private:
    void narrow()
    {
        const QStringList words = m_field->text().split(' ', Qt::SkipEmptyParts);
        std::vector<std::pair<int, int>> ranked;
        for (int i = 0; i < std::ssize(m_commands); ++i)
            if (const std::optional<int> rank = m_commands[i].action ? m_commands[i].rankFor(words) : std::nullopt)
                ranked.emplace_back(*rank, i);
        std::ranges::sort(ranked);
        m_list->clear();
        for (const auto& [rank, index] : ranked) {
            const FoundCommand& command = m_commands[index];
            auto* item = new QTreeWidgetItem(
                m_list, {command.name, command.place, command.action->shortcut().toString(QKeySequence::NativeText)});
            item->setData(0, Qt::UserRole, index);
            item->setForeground(0, command.action->isEnabled() ? theme::text : theme::disabledText);
            item->setForeground(1, theme::mutedText);
        }
        m_list->setCurrentItem(m_list->topLevelItem(0));
    }

    std::vector<FoundCommand> m_commands;
    QLineEdit* m_field = filterField("search", "Words of a command");
    QTreeWidget* m_list = new QTreeWidget;
    QLabel* m_help = wrappedNote("help", "muted");
};

} // namespace

void searchCommands(Workbench& workbench)
{
    CommandSearch search(workbench);
    const FoundCommand* command = search.exec() == QDialog::Accepted ? search.chosen() : nullptr;
    if (!command || !command->action)
        return;
    if (command->action->isEnabled())
        QMetaObject::invokeMethod(command->action, &QAction::trigger, Qt::QueuedConnection);
    else
        workbench.say(command->name + " has nothing to work on now.");
}

} // namespace lampwright
