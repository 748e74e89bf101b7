#pragma once

#include "ui/document.h"
#include "ui/outliner/grouping.h"

#include <QAbstractItemModel>
#include <QItemSelection>

namespace lampwright {

/// The selectable items that pass the filter, by room and layout. An edit that adds, removes or regroups no row signals
/// only the rows whose looks it changes, so a drag signals nothing.
class OutlinerModel : public QAbstractItemModel {
public:
    OutlinerModel(Document& document, QObject* parent);

    /// Keeps the items whose name, type or group holds `text`, or whose room's or layout's name does.
    void setFilter(const QString& text);
    bool isFiltered() const { return !m_filter.isEmpty(); }
    const OutlinerRow& rowAt(const QModelIndex& index) const { return nodeAt(index).row; }
    /// The row's item, a layout's lights, or nothing for a heading.
    std::vector<Id> itemsAt(const QModelIndex& index) const;
    /// A layout's row stands for all of its lights where `standsForLights` says so.
    QItemSelection rowsOf(const QSet<Id>& ids, const std::function<bool(const QModelIndex&)>& standsForLights) const;
    /// Those that have others in them.
    QModelIndexList branches() const;

    QModelIndex index(int row, int column, const QModelIndex& parent = {}) const override;
    QModelIndex parent(const QModelIndex& child) const override;
    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

private:
    void update();
    /// Takes the rows of a tree of the same shape.
    void takeRows(OutlinerNode& node, OutlinerNode& fresh);
    const OutlinerNode& nodeAt(const QModelIndex& index) const;
    QModelIndex indexOf(const OutlinerNode& node) const;

    Document& m_document;
    QString m_filter;
    OutlinerGrouping m_grouping;
    OutlinerNode m_root;
};

} // namespace lampwright
