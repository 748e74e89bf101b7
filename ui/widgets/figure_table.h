#pragma once

#include <QTreeView>

#include <functional>
#include <optional>

namespace lampwright {

/// A name and a few figures in each row. Only the rows in sight are ever worded, however many there are.
class FigureTable : public QTreeView {
public:
    struct Column {
        QString title;
        int width = 0; ///< The first column takes what is left.
    };

    struct Row {
        QStringList cells;
        QColor verdict; ///< Of the last cell, if valid.
        bool muted = false;
        std::optional<bool> checked; ///< Adds a checkbox to the name.
    };

    FigureTable(const QString& name, const std::vector<Column>& columns);

    /// `rowAt` must hold until the next call.
    void setRows(size_t count, std::function<Row(size_t)> rowAt);
    /// Makes it as tall as its rows, up to that many.
    void fitRows(int most);

    std::function<void(size_t row, bool checked)> onChecked;

private:
    class Rows;
    Rows* m_rows;
};

} // namespace lampwright
