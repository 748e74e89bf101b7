#include "ui/start/start.h"

#include "ui/start/samples.h"
#include "ui/start/start_page.h"
#include "ui/widgets/small_parts.h"
#include "ui/window/workbench.h"

#include <QActionGroup>
#include <QMenu>
#include <QPushButton>
#include <QSettings>

namespace lampwright {
namespace {

constexpr const char* tradeKey = "window/trade";

class Start : public QObject {
public:
    Start(Workbench& workbench, ProjectAccess project)
        : QObject(&workbench), m_workbench(workbench), m_project(std::move(project))
    {
        addTradeMenu();
        addSampleMenu();
        addLessonBar();
        addStartPage();
        connect(&workbench.document(), &Document::sceneReset, this, &Start::followScene);
    }

private:
    void trigger(const char* command) { m_workbench.findChild<QAction*>(command)->trigger(); }

    void takeUp(Trade trade) { m_trades->actions()[static_cast<int>(trade)]->trigger(); }

    /// The window changes only once the sample has opened, since the user may yet keep their own work.
    void open(const Sample& sample)
    {
        m_opening = &sample;
        m_project.open(sample.path());
    }

    void followScene()
    {
        const QString name = m_project.openName();
        const Sample* opened = std::exchange(m_opening, nullptr);
        const bool isSample = opened && name == opened->name;
        if (isSample)
            takeUp(opened->trade);
        if (isSample && opened->wantedSwitch && !m_workbench.findChild<QAction*>(opened->wantedSwitch)->isChecked())
            QMetaObject::invokeMethod(this, [this, opened] { trigger(opened->wantedSwitch); }, Qt::QueuedConnection);
        const std::span<const Sample> all = lessons();
        m_lesson =
            std::ranges::find(all, name, [](const Sample& lesson) { return QString(lesson.name); }) - all.begin();
        const bool isLesson = isSample && m_lesson < std::ssize(all);
        m_lessonBar->setVisible(isLesson);
        if (!isLesson)
            return;
        m_lessonTitle->setText(QString("%1 of %2: %3").arg(m_lesson + 1).arg(all.size()).arg(all[m_lesson].title));
        m_lessonText->setText(all[m_lesson].text);
        m_back->setEnabled(m_lesson > 0);
        m_next->setEnabled(m_lesson + 1 < std::ssize(all));
    }

    void addTradeMenu()
    {
        QMenu* menu = m_workbench.addSubmenu(MenuSection::WindowLayout, "&Tools For");
        const int last = QSettings().value(tradeKey).toInt();
        for (int i = 0; i <= static_cast<int>(Trade::Learning); ++i) {
            const auto trade = static_cast<Trade>(i);
            QAction* action = m_trades->addAction(menu->addAction(toolsOf(trade).title, this, [this, trade, i] {
                QSettings().setValue(tradeKey, i);
                showButtonsOf(m_workbench, trade);
                showDocksOf(m_workbench, trade);
            }));
            action->setCheckable(true);
            action->setChecked(i == last);
            if (i == last)
                showButtonsOf(m_workbench, trade);
        }
    }

    void addSampleMenu()
    {
        QMenu* menu = m_workbench.addSubmenu(MenuSection::FileOpen, "Sa&mples");
        for (const Sample& sample : startingSamples().first(startingSamples().size() - 1))
            menu->addAction(sample.title, this, [this, &sample] { open(sample); });
        menu->addSeparator();
        for (int number = 1; const Sample& lesson : lessons())
            menu->addAction(QString("Lesson &%1: %2").arg(number++).arg(lesson.title), this,
                            [this, &lesson] { open(lesson); });
    }

    void addLessonBar()
    {
        m_lessonBar->setObjectName("lesson");
        auto* grid = new QGridLayout(m_lessonBar);
        grid->setContentsMargins(2, 6, 8, 8);
        grid->setVerticalSpacing(2);
        grid->addWidget(m_lessonTitle, 0, 0);
        grid->addWidget(m_lessonText, 1, 0);
        grid->setColumnStretch(0, 1);
        for (const auto& [button, step] : {std::pair(m_back, -1), {m_next, 1}}) {
            button->setObjectName("lesson." + button->text());
            grid->addWidget(button, 0, grid->columnCount(), 2, 1);
            connect(button, &QPushButton::clicked, this, [this, by = step] { open(lessons()[m_lesson + by]); });
            button->setFocusPolicy(Qt::TabFocus);
        }
        m_workbench.addBanner(m_lessonBar);
        m_lessonBar->hide();
    }

    void addStartPage()
    {
        auto* page = new StartPage(m_workbench, [this](const Sample& sample) { open(sample); });
        page->addLink("Open a project, model or floor plan…", "open", [this] { trigger("Open"); });
        page->addLink("Draw a room", "room", [this, page] {
            trigger("New");
            if (!page->isHidden())
                return;
            takeUp(Trade::Rooms);
            trigger("Draw Room");
        });
        page->addLink("An empty scene", "new", [this] { trigger("New"); });
        page->addLink("Read the manual", "manual", [this] { trigger("Manual"); });
        m_workbench.addCommand(MenuSection::FileOpen, {"Start Page"},
                               [this, page] { page->showWith(m_project.recentFiles(), m_project.open); });
    }

    Workbench& m_workbench;
    ProjectAccess m_project;
    const Sample* m_opening = nullptr;
    std::ptrdiff_t m_lesson = 0;
    QActionGroup* m_trades = new QActionGroup(this);
    QFrame* m_lessonBar = new QFrame;
    QLabel* m_lessonTitle = wrappedNote("lesson.title", "heading");
    QLabel* m_lessonText = wrappedNote("lesson.text", "");
    QPushButton* m_back = new QPushButton("Back");
    QPushButton* m_next = new QPushButton("Next");
};

} // namespace

void installStart(Workbench& workbench, const ProjectAccess& project)
{
    new Start(workbench, project);
}

} // namespace lampwright
