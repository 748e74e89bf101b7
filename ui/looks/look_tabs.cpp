#include "ui/looks/look_tabs.h"

#include "render/scene/looks.h"
#include "render/scene/names.h"
#include "ui/looks/name_dialog.h"
#include "ui/widgets/small_parts.h"

#include <QBoxLayout>
#include <QMenu>
#include <QTabBar>
#include <QToolButton>

namespace lampwright {

LookTabs::LookTabs(Workbench& workbench) : m_workbench(workbench), m_document(workbench.document()), m_tabs(new QTabBar)
{
    QMenu* menu = workbench.addSubmenu(MenuSection::ToolsDesign, "Loo&ks");
    QAction* add = workbench.addCommand(
        menu, {"&New Look…", "add", {}, "Names the lights as they are now, to come back to in one click."},
        [this] { addLook(); });
    m_needLook << workbench.addCommand(menu, {"&Rename Look…"}, [this] { renameLook(); })
               << workbench.addCommand(menu, {"&Delete Look", "delete"}, [this] { deleteLook(); });

    m_tabs->setObjectName("lookTabs");
    m_tabs->setAccessibleName("Look on show");
    m_tabs->setExpanding(false);
    m_tabs->setContextMenuPolicy(Qt::CustomContextMenu);
    auto* addButton = new QToolButton;
    addButton->setDefaultAction(add);
    addButton->setObjectName("newLook");
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->addWidget(plainLabel("Look:", "muted"));
    row->addWidget(m_tabs);
    row->addWidget(addButton);
    row->addStretch();

    // The first tab is current while a cue is on show, and a click on it leaves the cue.
    connect(m_tabs, &QTabBar::tabBarClicked, this, &LookTabs::showTab);
    connect(m_tabs, &QTabBar::currentChanged, this, &LookTabs::showTab);
    connect(m_tabs, &QTabBar::tabBarDoubleClicked, this, &LookTabs::renameLook, Qt::QueuedConnection);
    connect(m_tabs, &QWidget::customContextMenuRequested, this,
            [this, menu](const QPoint& position) { menu->popup(m_tabs->mapToGlobal(position)); });
    connect(&m_document, &Document::playheadMoved, this, &LookTabs::refresh);
    refresh();
}

void LookTabs::refresh()
{
    const std::vector<Look>& looks = m_document.scene().looks;
    const QSignalBlocker quiet(m_tabs);
    while (m_tabs->count() > std::ssize(looks) + 1)
        m_tabs->removeTab(m_tabs->count() - 1);
    for (int tab = 0; tab <= std::ssize(looks); ++tab) {
        constexpr int widest = 160;
        const QString name = tab > 0 ? looks[tab - 1].name : m_document.editedCue() ? "Cues" : "Base";
        const QString text = fontMetrics().elidedText(name, Qt::ElideRight, widest).replace('&', "&&");
        if (tab == m_tabs->count())
            m_tabs->addTab(text);
        else if (m_tabs->tabText(tab) != text)
            m_tabs->setTabText(tab, text);
        m_tabs->setTabToolTip(tab, tab == 0 ? "The lights as listed." : "While it is on show, edits change only it.");
        if (m_document.shownLook() == (tab == 0 ? 0 : looks[tab - 1].id))
            m_tabs->setCurrentIndex(tab);
    }
    for (QAction* action : std::as_const(m_needLook))
        action->setEnabled(m_document.shownLook() != 0);
}

void LookTabs::showTab(int tab)
{
    if (tab >= 0)
        m_document.showLook(tab == 0 ? 0 : m_document.scene().looks.at(tab - 1).id);
}

void LookTabs::addLook()
{
    const QString name =
        askForName(&m_workbench, "New Look", "Add", uniqueName("Look 1", namesOf(m_document.scene().looks)));
    if (name.isEmpty())
        return;
    const Look look = lookOf(m_document.baseScene(), m_document.scene().lights, name);
    if (!m_document.edit("New Look", [&](Scene& scene) { scene.looks.push_back(look); }))
        return;
    m_document.showLook(look.id);
    m_workbench.say(QString("Edits to lights now change only “%1”.").arg(look.name));
}

void LookTabs::renameLook()
{
    const Id shown = m_document.shownLook();
    const QString name = shown ? askForName(&m_workbench, "Rename Look", "Rename", m_document.shownLookName()) : "";
    if (name.isEmpty())
        return;
    m_document.edit("Rename Look", [&](Scene& scene) {
        if (Look* look = findById(scene.looks, shown); look && look->name != name)
            look->name = uniqueName(name, namesOf(scene.looks));
    });
}

void LookTabs::deleteLook()
{
    m_document.edit("Delete Look", [shown = m_document.shownLook()](Scene& scene) {
        std::erase_if(scene.looks, [shown](const Look& look) { return look.id == shown; });
    });
}

} // namespace lampwright
