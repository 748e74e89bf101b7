#include "ui/properties/properties_panel.h"

#include "ui/properties/companion.h"
#include "ui/properties/file_button.h"
#include "ui/properties/pages.h"
#include "ui/properties/variant_choice.h"
#include "ui/widgets/property_editor.h"
#include "ui/widgets/small_parts.h"
#include "ui/window/workbench.h"

#include <QApplication>
#include <QGridLayout>
#include <QLabel>
#include <QScrollArea>
#include <QScrollBar>
#include <QTabBar>

namespace lampwright {
namespace {

/// Builds its rows when the selection or their kinds change. Any other edit only refreshes their values.
class PropertiesPanel : public QWidget {
public:
    explicit PropertiesPanel(Workbench& workbench);

    QSize sizeHint() const override { return {316, 400}; }

protected:
    void showEvent(QShowEvent* /*event*/) override { follow(); }

private:
    enum Tab { SelectionTab, SceneTab };

    void follow();
    void followSelection();
    void refresh();
    void rebuild();
    void addSection(QGridLayout& grid, const Section& section);

    Workbench& m_workbench;
    Document& m_document;
    QTabBar* m_tabs = new QTabBar;
    QScrollArea* m_scroller = new QScrollArea;
    std::vector<PropertyEditor*> m_editors;
    std::vector<Companion*> m_companions;
    std::vector<std::uint64_t> m_shape;
    QTimer m_pause;
    bool m_isBehind = false;
};

PropertiesPanel::PropertiesPanel(Workbench& workbench) : m_workbench(workbench), m_document(workbench.document())
{
    setMinimumWidth(270);
    m_tabs->setObjectName("propertiesTabs");
    m_tabs->setExpanding(false);
    m_tabs->addTab("Selection");
    m_tabs->addTab("Camera and Scene");
    m_tabs->setCurrentIndex(SceneTab);
    m_scroller->setWidgetResizable(true);
    m_scroller->setFocusPolicy(Qt::NoFocus);
    m_scroller->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(m_tabs, 0, Qt::AlignLeft);
    column->addWidget(m_scroller);

    m_pause.setSingleShot(true);
    m_pause.setInterval(100);
    connect(&m_pause, &QTimer::timeout, this, [this] {
        if (m_isBehind)
            follow();
    });
    connect(m_tabs, &QTabBar::currentChanged, this, &PropertiesPanel::rebuild);
    connect(&m_document, &Document::sceneChanged, this, &PropertiesPanel::follow);
    connect(&m_document, &Document::gestureChanged, this, &PropertiesPanel::follow);
    connect(&m_document, &Document::selectionChanged, this, &PropertiesPanel::followSelection);
}

void PropertiesPanel::follow()
{
    // Comparing many subjects' values is the one cost here that grows, so it does not run for every move of a drag.
    constexpr size_t manySubjects = 16;
    const bool hasMany = m_document.selection().size() > manySubjects;
    m_isBehind = !isVisible() || (hasMany && m_pause.isActive());
    if (m_isBehind)
        return;
    if (!m_document.inGesture() && pageShape(m_document) != m_shape)
        rebuild();
    else
        refresh();
    if (hasMany)
        m_pause.start();
}

void PropertiesPanel::followSelection()
{
    // Scrubbing a layout's count takes selected lights away, and must go on.
    if (m_document.inGesture() && m_tabs->currentIndex() == SelectionTab)
        return;
    m_tabs->setCurrentIndex(m_document.selection().empty() ? SceneTab : SelectionTab);
    if (isVisible() && pageShape(m_document) != m_shape)
        rebuild();
}

void PropertiesPanel::refresh()
{
    for (PropertyEditor* editor : m_editors)
        editor->refresh();
    for (Companion* companion : m_companions)
        companion->refresh();
}

void PropertiesPanel::rebuild()
{
    // What was being typed belongs to the old subjects. Applying it comes back here, so the shape is noted first.
    m_shape = pageShape(m_document);
    const QWidget* focused = QApplication::focusWidget();
    const QString focusName = m_scroller->isAncestorOf(focused) ? focused->objectName() : QString();
    if (!focusName.isEmpty())
        QApplication::focusWidget()->clearFocus();

    const int scrolled = m_scroller->verticalScrollBar()->value();
    m_editors.clear();
    m_companions.clear();
    if (QWidget* old = m_scroller->takeWidget()) {
        // One of its controls may be what set this off.
        old->hide();
        old->deleteLater();
    }

    auto* page = new QWidget;
    auto* grid = new QGridLayout(page);
    grid->setContentsMargins(10, 8, 10, 10);
    grid->setHorizontalSpacing(6);
    grid->setVerticalSpacing(3);
    grid->setColumnMinimumWidth(0, 78);
    grid->setColumnStretch(1, 1);
    const std::vector<Section> sections = m_tabs->currentIndex() == SceneTab
                                              ? scenePage(m_document, m_workbench.viewport())
                                              : selectionPage(m_document, m_workbench.viewport());
    for (const Section& section : sections)
        addSection(*grid, section);
    if (sections.empty()) {
        QLabel* hint = plainLabel("Click a light or an object, in the viewport or the outliner, to edit it.", "muted");
        hint->setWordWrap(true);
        grid->addWidget(hint, 0, 0, 1, 2);
    }
    grid->setRowStretch(grid->rowCount(), 1);
    m_scroller->setWidget(page);
    m_scroller->verticalScrollBar()->setValue(scrolled);
    if (auto* successor = focusName.isEmpty() ? nullptr : page->findChild<QWidget*>(focusName))
        successor->setFocus();
}

void PropertiesPanel::addSection(QGridLayout& grid, const Section& section)
{
    QString heading;
    const auto startGroup = [&](const QString& text) {
        if (text.isEmpty() || std::exchange(heading, text) == text)
            return;
        QLabel* label = plainLabel(text, "heading");
        label->setIndent(0);
        label->setContentsMargins(0, m_editors.empty() ? 0 : 7, 0, 2);
        grid.addWidget(label, grid.rowCount(), 0, 1, 2);
    };
    startGroup(section.title);
    for (const Binding& binding : section.bindings) {
        startGroup(binding.heading);
        QLabel* label = plainLabel(binding.info.label, "muted");
        label->setToolTip(binding.info.help);
        const int row = grid.rowCount();
        grid.addWidget(label, row, 0);
        PropertyEditor* editor = m_editors.emplace_back(new PropertyEditor(m_document, binding));
        if (isFileKind(binding.info.kind))
            editor->addField(new FileButton(m_workbench, editor->binding()));
        grid.addWidget(editor, row, 1);
        if (binding.info.kind == PropertyKind::Profile) {
            QLabel* variant = plainLabel("Variant", "muted");
            grid.addWidget(variant, row + 1, 0);
            grid.addWidget(m_companions.emplace_back(newVariantChoice(m_workbench, binding, *variant)), row + 1, 1);
            m_companions.back()->refresh();
        }
        if (Companion* companion = companionFor(m_document, binding))
            grid.addWidget(m_companions.emplace_back(companion), grid.rowCount(), 0, 1, 2);
    }
}

} // namespace

void installProperties(Workbench& workbench)
{
    workbench.addDock("Properties", new PropertiesPanel(workbench), Qt::RightDockWidgetArea);
}

} // namespace lampwright
