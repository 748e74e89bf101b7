#include "ui/window/workbench.h"

#include "render/scene/item_kinds.h"
#include "ui/theme.h"
#include "ui/viewport/viewport.h"
#include "ui/window/notice_bar.h"
#include "ui/window/status_line.h"

#include <QDockWidget>
#include <QDropEvent>
#include <QGridLayout>
#include <QGuiApplication>
#include <QMenuBar>
#include <QMimeData>
#include <QTimer>
#include <QToolBar>
#include <QToolButton>

namespace lampwright {
namespace {

/// Drops the words beside its icons before it would push any button out of sight.
class FittingToolBar : public QToolBar {
public:
    void fit()
    {
        const auto setStyles = [this](Qt::ToolButtonStyle style) {
            for (QToolButton* button : m_worded)
                button->setToolButtonStyle(style);
            layout()->invalidate();
        };
        for (QToolButton* button : findChildren<QToolButton*>())
            if (button->toolButtonStyle() == Qt::ToolButtonTextBesideIcon)
                m_worded.insert(button);
        setStyles(Qt::ToolButtonTextBesideIcon);
        if (sizeHint().width() > width())
            setStyles(Qt::ToolButtonIconOnly);
    }

protected:
    void resizeEvent(QResizeEvent* event) override
    {
        fit();
        QToolBar::resizeEvent(event);
    }

private:
    QSet<QToolButton*> m_worded;
};

/// Looks and acts as `command` does, but can be hidden without taking that out of its menu.
QAction* standInOf(QAction* command, QObject* parent)
{
    auto* standIn = new QAction(parent);
    standIn->setSeparator(command->isSeparator());
    standIn->setMenu(command->menu());
    const auto follow = [command, standIn] {
        for (const char* property :
             {"text", "iconText", "icon", "toolTip", "statusTip", "checkable", "checked", "enabled"})
            standIn->setProperty(property, command->property(property));
    };
    QObject::connect(command, &QAction::changed, standIn, follow);
    QObject::connect(standIn, &QAction::triggered, command, [command, follow] {
        command->trigger();
        follow();
    });
    follow();
    return standIn;
}

} // namespace

Workbench::Workbench(Document& document)
    : m_document(document),
      m_viewport(new Viewport(document)),
      m_jobs(new Jobs(document, this)),
      m_banners(new QVBoxLayout),
      m_notices(new NoticeBar),
      m_statusLine(new StatusLine(document, *m_viewport, *m_jobs)),
      m_toolBar(new FittingToolBar),
      m_toolStrip(new QToolBar("Tools"))
{
    auto* centre = new QWidget;
    auto* grid = new QGridLayout(centre);
    grid->setContentsMargins({});
    grid->setSpacing(0);
    grid->addWidget(m_toolStrip, 0, 0, 2, 1);
    grid->addLayout(m_banners, 0, 1);
    m_banners->setSpacing(1);
    addBanner(m_notices);
    grid->addWidget(m_viewport, 1, 1);
    grid->setRowStretch(1, 1);
    grid->setColumnStretch(1, 1);
    centre->setFocusProxy(m_viewport);
    setCentralWidget(centre);
    setStatusBar(m_statusLine);
    setAcceptDrops(true);
    setDockOptions(AllowNestedDocks | AllowTabbedDocks);
    setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);
    setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    buildMenus();
    buildToolBars();
    m_viewport->setFocus();

    connect(&document, &Document::aboutToAnnounceStep, this, &Workbench::expectWait);
    connect(&document, &Document::editRefused, this, [this](const QString& reason) {
        m_statusLine->say("Not changed: " + reason + '.', StatusLine::Tone::Refusal);
    });
    connect(m_jobs, &Jobs::failed, this,
            [this](const QString& title, const QString& message) { showError(this, title + " failed.", message); });
}

QAction* Workbench::makeCommand(const MenuEntry& entry, const std::function<void()>& run)
{
    auto* action = new QAction(entry.icon.isEmpty() ? QIcon() : icon(entry.icon), entry.text, this);
    action->setObjectName(QString(entry.text).remove('&').remove("…"));
    action->setShortcut(entry.shortcut);
    QString tip = action->objectName();
    if (!entry.shortcut.isEmpty())
        tip += "  (" + entry.shortcut.toString(QKeySequence::NativeText) + ')';
    action->setToolTip(entry.help.isEmpty() ? tip : tip + '\n' + entry.help);
    connect(action, &QAction::triggered, this, [this, run] {
        finishTyping();
        expectWait();
        run();
    });
    return action;
}

QAction* Workbench::addCommand(MenuSection section, const MenuEntry& entry, const std::function<void()>& run)
{
    QAction* action = makeCommand(entry, run);
    addToMenu(section, action);
    return action;
}

QAction* Workbench::addCommand(QMenu* submenu, const MenuEntry& entry, const std::function<void()>& run)
{
    QAction* action = makeCommand(entry, run);
    submenu->addAction(action);
    return action;
}

QAction* Workbench::addSelectionCommand(MenuSection section, const MenuEntry& entry, const std::function<void()>& run)
{
    QAction* action = addCommand(section, entry, run);
    const auto follow = [this, action] {
        action->setEnabled(!m_document.selection().empty() && !m_document.inGesture());
    };
    connect(&m_document, &Document::selectionChanged, action, follow);
    connect(&m_document, &Document::gestureChanged, action, follow);
    follow();
    return action;
}

void Workbench::addToMenu(MenuSection section, QAction* action)
{
    if (action)
        menuOf(section)->insertAction(m_menuEnds.at(section), action);
    else
        menuOf(section)->insertSeparator(m_menuEnds.at(section));
}

QMenu* Workbench::addSubmenu(MenuSection section, const QString& title)
{
    auto* menu = new QMenu(title, this);
    menu->setObjectName(QString(title).remove('&'));
    addToMenu(section, menu->menuAction());
    return menu;
}

QMenu* Workbench::menuOf(MenuSection section) const
{
    return qobject_cast<QMenu*>(m_menuEnds.at(section)->parent());
}

QWidget* Workbench::addToToolBar(ToolBarSection section, QAction* action)
{
    QAction* end = m_toolBarEnds.at(section);
    auto* bar = qobject_cast<QToolBar*>(end->parent());
    end->setVisible(section != ToolBarSection::Camera && section != ToolBarSection::Picture &&
                    section != ToolBarSection::Design);
    QAction* button = standInOf(action, bar);
    m_buttons.emplace_back(action, button);
    bar->insertAction(end, button);
    QWidget* widget = bar->widgetForAction(button);
    widget->setObjectName("button." + action->objectName());
    return widget;
}

void Workbench::hideButtons(const QSet<QString>& commands)
{
    for (const auto& [command, button] : m_buttons)
        button->setVisible(!commands.contains(command->menu() ? command->menu()->objectName() : command->objectName()));
    static_cast<FittingToolBar*>(m_toolBar)->fit();
}

QDockWidget* Workbench::addDock(const QString& title, QWidget* content, Qt::DockWidgetArea area)
{
    // In the menu's order, since raising a dock reorders the window's children.
    QList<QDockWidget*> others;
    for (const QAction* action : menuOf(MenuSection::WindowDocks)->actions())
        if (auto* other = qobject_cast<QDockWidget*>(action->parent()))
            others << other;
    const auto neighbour = std::ranges::find(others, area, [this](QDockWidget* dock) { return dockWidgetArea(dock); });
    auto* dock = new QDockWidget(title, this);
    dock->setObjectName(title);
    dock->setWidget(content);
    addDockWidget(area, dock);
    if (neighbour != others.end()) {
        tabifyDockWidget(*neighbour, dock);
        (*neighbour)->raise();
    }
    addToMenu(MenuSection::WindowDocks, dock->toggleViewAction());
    return dock;
}

void Workbench::addFileHandler(const FileType& type, const FileHandler& handler, const std::function<bool()>& isWanted)
{
    m_fileHandlers.emplace_back(type, handler, isWanted);
}

void Workbench::expectWait() const
{
    constexpr size_t mostItemsWithoutWait = 2000;
    if (selectableCount(m_document.scene()) <= mostItemsWithoutWait)
        return;
    QGuiApplication::setOverrideCursor(Qt::WaitCursor);
    QTimer::singleShot(0, &QGuiApplication::restoreOverrideCursor);
}

void Workbench::say(const QString& message)
{
    m_statusLine->say(message);
}

void Workbench::addBanner(QWidget* banner)
{
    m_banners->addWidget(banner);
}

void Workbench::showWarnings(const QStringList& warnings)
{
    m_notices->showWarnings(warnings);
}

void Workbench::dismissWarningsAbout(const QString& text)
{
    m_notices->dismissWarningsAbout(text);
}

void Workbench::dragEnterEvent(QDragEnterEvent* event)
{
    if (std::ranges::any_of(event->mimeData()->urls(), [this](const QUrl& url) { return handlerFor(url); })) {
        // Never a move, after which a file manager would delete the original.
        event->setDropAction(Qt::CopyAction);
        event->accept();
    }
}

void Workbench::dropEvent(QDropEvent* event)
{
    const QPointF inViewport = m_viewport->mapFrom(this, event->position());
    std::optional<dvec3> place;
    if (m_viewport->rect().contains(inViewport.toPoint()))
        place = m_viewport->pointAt(inViewport);
    for (const QUrl& url : event->mimeData()->urls()) {
        // Later, so that a handler's dialog does not hold up the program that the file came from.
        if (const FileHandler* handler = handlerFor(url))
            QTimer::singleShot(0, this, [take = *handler, url, place] { take(url.toLocalFile(), place); });
    }
    event->setDropAction(Qt::CopyAction);
    event->accept();
}

void Workbench::buildMenus()
{
    using enum MenuSection;
    const std::map<MenuSection, QString> titles{
        {FileOpen, "&File"},     {EditHistory, "&Edit"},   {AddLights, "&Add"}, {ViewCamera, "&View"},
        {ToolsGizmos, "&Tools"}, {WindowDocks, "&Window"}, {Help, "&Help"}};
    QMenu* menu = nullptr;
    for (int i = 0; i <= static_cast<int>(Help); ++i) {
        const auto section = static_cast<MenuSection>(i);
        if (titles.contains(section))
            menu = menuBar()->addMenu(titles.at(section));
        m_menuEnds[section] = menu->addSeparator();
    }
}

void Workbench::buildToolBars()
{
    addToolBar(m_toolBar);
    m_toolBar->setObjectName("toolBar");
    m_toolBar->setMovable(false);
    m_toolBar->toggleViewAction()->setVisible(false);
    m_toolStrip->setOrientation(Qt::Vertical);
    for (QToolBar* bar : {m_toolBar, m_toolStrip})
        bar->setIconSize({20, 20});
    for (int i = 0; i <= static_cast<int>(ToolBarSection::Design); ++i) {
        const auto section = static_cast<ToolBarSection>(i);
        if (section == ToolBarSection::Picture) {
            auto* gap = new QWidget;
            gap->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
            m_toolBar->addWidget(gap);
        }
        m_toolBarEnds[section] = (section < ToolBarSection::Gizmos ? m_toolBar : m_toolStrip)->addSeparator();
        m_toolBarEnds[section]->setVisible(false);
    }
}

const FileHandler* Workbench::handlerFor(const QUrl& url) const
{
    for (const auto& [type, handler, isWanted] : m_fileHandlers)
        if (url.isLocalFile() && type.matches(url.toLocalFile()) && (!isWanted || isWanted()))
            return &handler;
    return nullptr;
}

} // namespace lampwright
