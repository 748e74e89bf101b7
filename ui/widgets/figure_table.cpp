#include "ui/widgets/figure_table.h"

#include "ui/theme.h"

#include <QHeaderView>

namespace lampwright {

class FigureTable::Rows : public QAbstractTableModel {
public:
    Rows(FigureTable& table, std::vector<Column> columns)
        : QAbstractTableModel(&table), m_table(table), m_columns(std::move(columns))
    {
    }

    void replace(int count, std::function<Row(size_t)> rowAt)
    {
        m_rowAt = std::move(rowAt);
        if (count != m_count) {
            // Shortened first, since views read the old rows as a reset begins.
            m_count = std::min(count, m_count);
            beginResetModel();
            m_count = count;
            endResetModel();
        }
        m_table.viewport()->update();
    }

    int rowCount(const QModelIndex& parent) const override { return parent.isValid() ? 0 : m_count; }
    int columnCount(const QModelIndex& /*parent*/) const override { return static_cast<int>(m_columns.size()); }

    Qt::ItemFlags flags(const QModelIndex& index) const override
    {
        return QAbstractTableModel::flags(index) | Qt::ItemIsUserCheckable;
    }

    QVariant headerData(int column, Qt::Orientation /*orientation*/, int role) const override
    {
        return role == Qt::DisplayRole         ? m_columns[column].title
               : role == Qt::TextAlignmentRole ? alignmentOf(column)
                                               : QVariant();
    }

    QVariant data(const QModelIndex& index, int role) const override
    {
        if (role == Qt::TextAlignmentRole)
            return alignmentOf(index.column());
        if (index.row() >= m_count ||
            (role != Qt::DisplayRole && role != Qt::ForegroundRole && role != Qt::CheckStateRole))
            return {};
        const Row row = m_rowAt(index.row());
        if (role == Qt::DisplayRole)
            return row.cells.value(index.column());
        if (role == Qt::CheckStateRole)
            return row.checked && index.column() == 0 ? QVariant(*row.checked ? Qt::Checked : Qt::Unchecked)
                                                      : QVariant();
        if (row.verdict.isValid() && index.column() + 1 == columnCount({}))
            return row.verdict;
        return row.muted ? theme::mutedText : theme::text;
    }

    bool setData(const QModelIndex& index, const QVariant& value, int /*role*/) override
    {
        m_table.onChecked(index.row(), value.toInt() == Qt::Checked);
        return true;
    }

private:
    static QVariant alignmentOf(int column)
    {
        return (Qt::AlignVCenter | (column == 0 ? Qt::AlignLeft : Qt::AlignRight)).toInt();
    }

    FigureTable& m_table;
    std::vector<Column> m_columns;
    int m_count = 0;
    std::function<Row(size_t)> m_rowAt;
};

FigureTable::FigureTable(const QString& name, const std::vector<Column>& columns) : m_rows(new Rows(*this, columns))
{
    setObjectName(name);
    setModel(m_rows);
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setSelectionMode(NoSelection);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setStyleSheet("QHeaderView::section { padding: 3px; }");
    header()->setStretchLastSection(false);
    header()->setSectionsMovable(false);
    header()->setSectionResizeMode(QHeaderView::Fixed);
    header()->setSectionResizeMode(0, QHeaderView::Stretch);
    for (int column = 1; column < std::ssize(columns); ++column)
        setColumnWidth(column, columns[column].width);
}

void FigureTable::setRows(size_t count, std::function<Row(size_t)> rowAt)
{
    m_rows->replace(static_cast<int>(count), std::move(rowAt));
}

void FigureTable::fitRows(int most)
{
    setFixedHeight(header()->sizeHint().height() + std::min(m_rows->rowCount({}), most) * sizeHintForRow(0) + 2);
}

} // namespace lampwright
