#include "ui/outliner/outliner.h"

#include "render/scene/item_kinds.h"
#include "ui/outliner/outliner_model.h"
#include "ui/theme.h"
#include "ui/widgets/small_parts.h"
#include "ui/window/workbench.h"

#include <QBoxLayout>
#include <QDockWidget>
#include <QLineEdit>
#include <QMenu>
#include <QMouseEvent>
#include <QScopedValueRollback>
#include <QToolButton>
#include <QTreeView>

namespace lampwright {
namespace {

/// The tree, with its selection and the document's kept the same.
class OutlinerTree : public QTreeView {
public:
    explicit OutlinerTree(Document& document);

    void setFilter(const QString& text) { m_model->setFilter(text); }
    /// Of the item picked last; invalid if the filter hides it.
    QModelIndex activeIndex() const;

    QSize sizeHint() const override { return {220, 200}; }

protected:
    void selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) override;
    QItemSelectionModel::SelectionFlags selectionCommand(const QModelIndex& index, const QEvent* event) const override;
    void paintEvent(QPaintEvent* event) override;

private:
    void restoreGroups();
    void showSelection();

    Document& m_document;
    OutlinerModel* m_model;
    QSet<int> m_collapsedGroups;
    bool m_syncing = false;
};

OutlinerTree::OutlinerTree(Document& document) : m_document(document), m_model(new OutlinerModel(document, this))
{
    setObjectName("outlinerTree");
    setAccessibleName("Lights, objects and meters");
    setModel(m_model);
    setHeaderHidden(true);
    setUniformRowHeights(true);
    setIndentation(14);
    setIconSize({16, 16});
    setSelectionMode(ExtendedSelection);
    setEditTriggers(DoubleClicked);
    setContextMenuPolicy(Qt::CustomContextMenu);
    connect(this, &QTreeView::collapsed, this, [this](const QModelIndex& group) { m_collapsedGroups << group.row(); });
    connect(this, &QTreeView::expanded, this,
            [this](const QModelIndex& group) { m_collapsedGroups.remove(group.row()); });
    connect(m_model, &QAbstractItemModel::modelReset, this, &OutlinerTree::restoreGroups);
    connect(&document, &Document::selectionChanged, this, &OutlinerTree::showSelection);
    restoreGroups();
}

QModelIndex OutlinerTree::activeIndex() const
{
    const std::vector<Id>& ids = m_document.selection();
    return ids.empty() ? QModelIndex() : m_model->rowsOf({ids.back()}).indexes().value(0);
}

void OutlinerTree::selectionChanged(const QItemSelection& selected, const QItemSelection& deselected)
{
    QTreeView::selectionChanged(selected, deselected);
    if (m_syncing)
        return;
    std::vector<Id> ids;
    for (const QModelIndex& index : selectedIndexes())
        ids.push_back(m_model->idAt(index));
    // Those that stay selected keep their order, ahead of the new ones.
    QHash<Id, size_t> places;
    for (const Id id : m_document.selection())
        places.insert(id, places.size());
    std::ranges::stable_sort(ids, {}, [&](Id id) { return places.value(id, places.size()); });
    const QScopedValueRollback guard(m_syncing, true);
    m_document.select(ids);
}

QItemSelectionModel::SelectionFlags OutlinerTree::selectionCommand(const QModelIndex& index, const QEvent* event) const
{
    // Switching a light to see its effect must not drop the one being worked on.
    if (const auto* mouse = dynamic_cast<const QMouseEvent*>(event);
        mouse && index.data(Qt::CheckStateRole).isValid()) {
        QStyleOptionViewItem option;
        initViewItemOption(&option);
        option.rect = visualRect(index);
        option.features |= QStyleOptionViewItem::HasCheckIndicator;
        if (style()->subElementRect(QStyle::SE_ItemViewItemCheckIndicator, &option, this).contains(mouse->pos()))
            return QItemSelectionModel::NoUpdate;
    }
    return QTreeView::selectionCommand(index, event);
}

void OutlinerTree::paintEvent(QPaintEvent* event)
{
    QTreeView::paintEvent(event);
    if (indexAt({1, 1}).isValid())
        return;
    const bool isBlank = selectableCount(m_document.scene()) == 0;
    paintEmptyNote(*this, isBlank ? "Drop a model on the window, or add a shape and a light from the toolbar."
                                  : "Nothing matches the filter.");
}

void OutlinerTree::restoreGroups()
{
    for (int group = 0; group < m_model->rowCount(); ++group) {
        const QModelIndex index = m_model->index(group, 0);
        setRowHidden(group, {}, m_model->rowCount(index) == 0);
        setExpanded(index, !m_collapsedGroups.contains(group));
    }
    showSelection();
}

void OutlinerTree::showSelection()
{
    if (m_syncing)
        return;
    const QScopedValueRollback guard(m_syncing, true);
    selectionModel()->select(m_model->rowsOf(m_document.selection()), QItemSelectionModel::ClearAndSelect);
    if (const QModelIndex active = activeIndex(); active.isValid())
        selectionModel()->setCurrentIndex(active, QItemSelectionModel::NoUpdate);
}

QHBoxLayout* outlinerHeader(QLineEdit* filter, QMenu* addMenu)
{
    auto* add = new QToolButton;
    add->setText("Add");
    add->setToolTip("Add a light or an object");
    add->setIcon(icon("add"));
    add->setMenu(addMenu);
    add->setPopupMode(QToolButton::InstantPopup);

    auto* row = new QHBoxLayout;
    row->setContentsMargins(8, 2, 6, 0);
    row->addWidget(filter);
    row->addWidget(add);
    return row;
}

} // namespace

void installOutliner(Workbench& workbench)
{
    QLineEdit* filter = filterField("outlinerFilter", "Filter by name, type or group");
    auto* tree = new OutlinerTree(workbench.document());
    auto* panel = new QWidget;
    auto* column = new QVBoxLayout(panel);
    column->setContentsMargins({});
    column->setSpacing(4);
    column->addLayout(outlinerHeader(filter, workbench.menuOf(MenuSection::AddLights)));
    column->addWidget(tree);
    QDockWidget* dock = workbench.addDock("Outliner", panel, Qt::LeftDockWidgetArea);

    QObject::connect(filter, &QLineEdit::textChanged, tree, &OutlinerTree::setFilter);
    QObject::connect(&workbench.document(), &Document::sceneReset, filter, &QLineEdit::clear);
    QObject::connect(tree, &QWidget::customContextMenuRequested, tree, [&workbench, tree](const QPoint& position) {
        const MenuSection section = tree->indexAt(position).isValid() ? MenuSection::EditItems : MenuSection::AddLights;
        workbench.menuOf(section)->popup(tree->viewport()->mapToGlobal(position));
    });

    const auto reveal = [dock] {
        bringForward(dock);
        dock->activateWindow();
    };
    workbench.addSelectionCommand(MenuSection::EditItems, {"Rena&me", "", Qt::Key_F2}, [=] {
        reveal();
        if (!tree->activeIndex().isValid())
            filter->clear();
        tree->scrollTo(tree->activeIndex());
        tree->edit(tree->activeIndex());
    });
    workbench.addCommand(MenuSection::EditSelection, {"&Find", "search", QKeySequence::Find}, [=] {
        reveal();
        filter->setFocus();
        filter->selectAll();
    });
}

} // namespace lampwright
