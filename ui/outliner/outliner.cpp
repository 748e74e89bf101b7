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
#include <QScrollBar>
#include <QToolButton>
#include <QTreeView>

namespace lampwright {
namespace {

/// The tree, with its selection and the document's kept the same.
class OutlinerTree : public QTreeView {
public:
    explicit OutlinerTree(Document& document);

    void setFilter(const QString& text);
    /// Of the item picked last, or of its layout if all of that is selected; invalid if the filter hides it.
    QModelIndex activeIndex() const;

    QSize sizeHint() const override { return {220, 200}; }

protected:
    void selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) override;
    QItemSelectionModel::SelectionFlags selectionCommand(const QModelIndex& index, const QEvent* event) const override;
    void paintEvent(QPaintEvent* event) override;

private:
    /// What tells a row from the others through edits.
    QString keyOf(const QModelIndex& index) const;
    void rememberExpansion(const QModelIndex& index);
    void restoreExpansion();
    /// A closed layout's row stands for its lights. In an open one they are marked themselves, and so can be dropped
    /// one by one.
    void selectRows();
    void showSelection();
    void revealSelection();

    Document& m_document;
    OutlinerModel* m_model;
    QHash<QString, bool> m_expanded; ///< Where the user has chosen.
    int m_scrolled = 0;
    bool m_syncing = false;
    bool m_restoring = false;
};

OutlinerTree::OutlinerTree(Document& document) : m_document(document), m_model(new OutlinerModel(document, this))
{
    setObjectName("outlinerTree");
    setAccessibleName("Rooms, lights, objects and meters");
    setModel(m_model);
    setHeaderHidden(true);
    setUniformRowHeights(true);
    setIndentation(14);
    setIconSize({16, 16});
    setSelectionMode(ExtendedSelection);
    setEditTriggers(DoubleClicked);
    setContextMenuPolicy(Qt::CustomContextMenu);
    connect(this, &QTreeView::collapsed, this, &OutlinerTree::rememberExpansion);
    connect(this, &QTreeView::expanded, this, &OutlinerTree::rememberExpansion);
    connect(m_model, &QAbstractItemModel::modelAboutToBeReset, this,
            [this] { m_scrolled = verticalScrollBar()->value(); });
    connect(m_model, &QAbstractItemModel::modelReset, this, [this] {
        restoreExpansion();
        executeDelayedItemsLayout();
        verticalScrollBar()->setValue(m_scrolled);
    });
    connect(&document, &Document::selectionChanged, this, &OutlinerTree::revealSelection);
    restoreExpansion();
}

void OutlinerTree::setFilter(const QString& text)
{
    m_model->setFilter(text);
    restoreExpansion();
}

QModelIndex OutlinerTree::activeIndex() const
{
    const std::vector<Id>& ids = m_document.selection();
    if (ids.empty())
        return {};
    const QModelIndex own = m_model->rowsOf({ids.back()}, [](const QModelIndex&) { return false; }).indexes().value(0);
    const auto isSelected = [this](Id id) { return m_document.isSelected(id); };
    const bool isWholeLayout =
        m_model->rowAt(own.parent()).isLayout && std::ranges::all_of(m_model->itemsAt(own.parent()), isSelected);
    const bool isPickedAlone = own == currentIndex() && ids.size() == 1;
    return isWholeLayout && !isPickedAlone ? own.parent() : own;
}

void OutlinerTree::selectionChanged(const QItemSelection& selected, const QItemSelection& deselected)
{
    QTreeView::selectionChanged(selected, deselected);
    if (m_syncing)
        return;
    std::vector<Id> ids;
    bool hasOpenLayout = false;
    for (const QModelIndex& index : selectedIndexes()) {
        std::ranges::copy(m_model->itemsAt(index), std::back_inserter(ids));
        hasOpenLayout |= m_model->rowAt(index).isLayout && isExpanded(index);
    }
    // Those that stay selected keep their order, ahead of the new ones.
    QHash<Id, size_t> places;
    for (const Id id : m_document.selection())
        places.insert(id, places.size());
    std::ranges::stable_sort(ids, {}, [&](Id id) { return places.value(id, places.size()); });
    const QScopedValueRollback guard(m_syncing, true);
    m_document.select(ids);
    if (hasOpenLayout)
        selectRows();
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

QString OutlinerTree::keyOf(const QModelIndex& index) const
{
    const OutlinerRow& row = m_model->rowAt(index);
    return row.id ? QString::number(row.id) : row.name;
}

void OutlinerTree::rememberExpansion(const QModelIndex& index)
{
    if (m_restoring)
        return;
    if (!m_model->isFiltered())
        m_expanded[keyOf(index)] = isExpanded(index);
    if (m_model->rowAt(index).isLayout)
        showSelection();
}

void OutlinerTree::restoreExpansion()
{
    const QScopedValueRollback guard(m_restoring, true);
    scheduleDelayedItemsLayout(); // So that the rows are laid out once, and not for each branch.
    for (const QModelIndex& index : m_model->branches())
        setExpanded(index, m_model->isFiltered() || m_expanded.value(keyOf(index), !m_model->rowAt(index).isLayout));
    showSelection();
}

void OutlinerTree::selectRows()
{
    const std::vector<Id>& ids = m_document.selection();
    const auto isClosed = [this](const QModelIndex& layout) { return !isExpanded(layout); };
    selectionModel()->select(m_model->rowsOf({ids.begin(), ids.end()}, isClosed), QItemSelectionModel::ClearAndSelect);
}

void OutlinerTree::showSelection()
{
    if (m_syncing)
        return;
    const QScopedValueRollback guard(m_syncing, true);
    selectRows();
    if (const QModelIndex active = activeIndex(); active.isValid() && !currentIndex().isValid()) {
        setAutoScroll(false); // It would open what the user has closed.
        selectionModel()->setCurrentIndex(active, QItemSelectionModel::NoUpdate);
        setAutoScroll(true);
    }
}

void OutlinerTree::revealSelection()
{
    if (m_syncing)
        return;
    const QScopedValueRollback guard(m_syncing, true);
    if (const QModelIndex active = activeIndex(); active.isValid()) {
        selectionModel()->setCurrentIndex(active, QItemSelectionModel::NoUpdate);
        scrollTo(active);
    }
    selectRows();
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
