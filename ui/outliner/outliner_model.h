#pragma once

#include "ui/document.h"

#include <QAbstractItemModel>
#include <QItemSelection>

namespace lampwright {

/// A group for each selectable kind, and the items in it that pass the filter. An edit that adds or removes no
/// row signals only the rows whose looks it changes, so a drag signals nothing.
class OutlinerModel : public QAbstractItemModel {
public:
    OutlinerModel(Document& document, QObject* parent);

    /// Keeps the items whose name, type or group holds `text`.
    void setFilter(const QString& text);
    /// 0 for a group.
    Id idAt(const QModelIndex& index) const;
    QItemSelection rowsOf(const std::vector<Id>& ids) const;

    QModelIndex index(int row, int column, const QModelIndex& parent = {}) const override;
    QModelIndex parent(const QModelIndex& child) const override;
    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

    /// All that a row shows.
    struct Row {
        Id id = 0;
        QString name;
        QString kind; ///< The name of its icon.
        QString group;
        QString missingFile;
        std::optional<bool> enabled;
        QString type; ///< For the filter, where `kind` is narrower.

        bool operator==(const Row&) const = default;
    };

private:
    void update();
    const Row* rowAt(const QModelIndex& index) const;
    QVariant groupData(int group, int role) const;

    Document& m_document;
    QString m_filter;
    std::vector<std::vector<Row>> m_groups;
};

} // namespace lampwright
