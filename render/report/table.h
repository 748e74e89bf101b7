#pragma once

#include "render/report/sheet.h"

namespace lampwright {

struct Table {
    struct Column {
        QString title;
        Qt::Alignment alignment = Qt::AlignRight; ///< Those set left hold words, and wrap if they must.
    };

    struct Cell {
        Cell(QString words = {}, const QColor& textColor = {}, const QColor& swatchColor = {})
            : text(std::move(words)), color(textColor), swatch(swatchColor)
        {
        }

        QString text;
        QColor color;  ///< Invalid for the usual.
        QColor swatch; ///< A patch before the text, if valid.
    };

    struct Note {
        QString topic;
        QString text;
    };

    using Row = std::vector<Cell>;

    std::vector<Column> columns;
    std::vector<Row> rows;
    std::vector<Row> totals;
    std::vector<Note> notes; ///< Below the last row.
};

/// For a table without notes that shares a page with other things.
double heightOf(const Table& table, double width);
void drawTable(Flow& flow, const Table& table);

/// As many pages as the table needs, each with the columns' titles. Columns with nothing in them are left out.
Pages pagesOf(const Table& table, const QString& section, const QSizeF& paper, const QString& subject = {});

} // namespace lampwright
