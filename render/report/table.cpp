#include "render/report/table.h"

#include <numeric>

namespace lampwright {
namespace {

constexpr TextStyle cellStyle{8};
constexpr TextStyle totalStyle{8, QFont::DemiBold};
constexpr TextStyle columnTitleStyle{7.5, QFont::DemiBold, ink::muted};
constexpr double cellInset = 1.6 * mm;
constexpr double rowPadding = 0.9 * mm;
constexpr double swatchRoom = 4.2 * mm;
constexpr double titlesHeight = 7 * mm;
constexpr double noteGap = 6 * mm;
constexpr double noteIndent = 24 * mm;
constexpr double noteWidth = 170 * mm;
constexpr double noteSpacing = 1.2 * mm;
constexpr TextStyle tableNoteStyle{8, QFont::Normal, ink::muted};

double indentOf(const Table::Cell& cell)
{
    return cell.swatch.isValid() ? swatchRoom : 0;
}

/// Each column as wide as its contents. Where room is short, the widest of the
/// columns of words give way.
std::vector<double> columnWidths(const Table& table, double room)
{
    std::vector<double> widths(table.columns.size());
    for (size_t i = 0; i < widths.size(); ++i) {
        for (const auto& [rows, style] : {std::pair(&table.rows, cellStyle), {&table.totals, totalStyle}})
            for (const Table::Row& row : *rows)
                widths[i] = std::max(widths[i], indentOf(row[i]) + style.widthOf(row[i].text));
        if (widths[i] > 0)
            widths[i] = std::max(widths[i], columnTitleStyle.widthOf(table.columns[i].title)) + 2 * cellInset + 1;
    }
    const auto spare = [&] { return room - std::accumulate(widths.begin(), widths.end(), 0.0); };
    for (double cap = room; spare() < 0; cap *= 0.97)
        for (size_t i = 0; i < widths.size(); ++i)
            if (table.columns[i].alignment == Qt::AlignLeft || cap < 20 * mm)
                widths[i] = std::min(widths[i], cap);
    return widths;
}

/// A row, broken into lines.
struct SetRow {
    Table::Row cells;
    TextStyle style;
    std::vector<QStringList> lines;
    double height = 0;
};

SetRow setRow(const Table::Row& cells, const TextStyle& style, const std::vector<double>& widths)
{
    SetRow row{cells, style};
    for (size_t i = 0; i < cells.size(); ++i) {
        const double room = widths[i] - 2 * cellInset - indentOf(cells[i]);
        row.lines.push_back(widths[i] > 0 ? style.wrapped(cells[i].text, room) : QStringList());
        row.height = std::max(row.height, static_cast<double>(row.lines[i].size()) * style.lineHeight());
    }
    row.height += 2 * rowPadding;
    return row;
}

/// The part of a table that stands on one page.
struct TablePart {
    std::vector<Table::Column> columns;
    std::vector<double> widths;
    SetRow titles;
    std::vector<SetRow> rows;
    std::vector<SetRow> totals;
    std::vector<Table::Note> notes;

    void operator()(QPainter& painter, const QRectF& body) const
    {
        Flow flow{painter, body};
        const auto rule = [&](const QColor& color, double width) {
            painter.setPen(penOf(color, width));
            painter.drawLine(flow.room.topLeft(), flow.room.topRight());
        };
        drawRow(flow, titles);
        flow.room.setTop(body.top() + titlesHeight - mm);
        rule(ink::text, 0.25);
        flow.skip(mm / 2);
        for (size_t i = 0; i < rows.size(); ++i) {
            if (i % 2 == 1)
                painter.fillRect(QRectF(flow.room.topLeft(), QSizeF(body.width(), rows[i].height)), ink::wash);
            drawRow(flow, rows[i]);
        }
        flow.skip(mm / 2);
        rule(totals.empty() ? ink::rule : ink::text, 0.25);
        for (const SetRow& row : totals)
            drawRow(flow, row);
        flow.skip(noteGap);
        flow.room.setLeft(body.left() + cellInset + noteIndent);
        flow.room.setWidth(noteWidth);
        for (const auto& [topic, text] : notes) {
            drawLine(painter, flow.room.topLeft() + QPointF(-noteIndent, totalStyle.lineHeight() / 2), topic,
                     totalStyle);
            flow.paragraph(text, tableNoteStyle);
            flow.skip(noteSpacing);
        }
    }

    void drawRow(Flow& flow, const SetRow& row) const
    {
        const auto shown = static_cast<double>(std::ssize(widths) - std::ranges::count(widths, 0));
        const double gap =
            (flow.room.width() - std::accumulate(widths.begin(), widths.end(), 0.0)) / std::max(shown - 1, 1.0);
        double left = flow.room.left();
        for (size_t i = 0; i < columns.size(); left += widths[i] > 0 ? widths[i] + gap : 0, ++i) {
            const Table::Cell& cell = row.cells[i];
            TextStyle style = row.style;
            if (cell.color.isValid())
                style.color = cell.color;
            const bool isLeft = columns[i].alignment == Qt::AlignLeft;
            QPointF at(isLeft ? left + cellInset : left + widths[i] - cellInset,
                       flow.room.top() + rowPadding + style.lineHeight() / 2);
            if (cell.swatch.isValid()) {
                flow.painter.setPen(penOf(ink::muted, 0.1));
                flow.painter.setBrush(cell.swatch);
                flow.painter.drawEllipse(at + QPointF(1.3 * mm, 0), 1.3 * mm, 1.3 * mm);
                at.rx() += swatchRoom;
            }
            for (const QString& line : row.lines[i]) {
                drawLine(flow.painter, at, line, style, columns[i].alignment);
                at.ry() += style.lineHeight();
            }
        }
        flow.skip(row.height);
    }
};

TablePart titlesOf(const Table& table, double width)
{
    TablePart part{table.columns, columnWidths(table, width)};
    Table::Row titles;
    for (const Table::Column& column : table.columns)
        titles.emplace_back(column.title);
    part.titles = setRow(titles, columnTitleStyle, part.widths);
    return part;
}

TablePart wholeOf(const Table& table, double width)
{
    TablePart part = titlesOf(table, width);
    for (const Table::Row& cells : table.rows)
        part.rows.push_back(setRow(cells, cellStyle, part.widths));
    return part;
}

} // namespace

double heightOf(const Table& table, double width)
{
    double height = titlesHeight;
    for (const SetRow& row : wholeOf(table, width).rows)
        height += row.height;
    return height;
}

void drawTable(Flow& flow, const Table& table)
{
    wholeOf(table, flow.room.width())(flow.painter, flow.room);
    flow.skip(heightOf(table, flow.room.width()));
}

Pages pagesOf(const Table& table, const QString& section, const QSizeF& paper, const QString& subject)
{
    const QRectF body = bodyOf(paper);
    const TablePart blank = titlesOf(table, body.width());
    std::vector<SetRow> totals;
    double ending = noteGap;
    for (const Table::Note& note : table.notes)
        ending +=
            static_cast<double>(tableNoteStyle.wrapped(note.text, noteWidth).size()) * tableNoteStyle.lineHeight() +
            noteSpacing;
    for (const Table::Row& cells : table.totals)
        ending += totals.emplace_back(setRow(cells, totalStyle, blank.widths)).height;

    std::vector parts{blank};
    double used = titlesHeight;
    for (const Table::Row& cells : table.rows) {
        SetRow row = setRow(cells, cellStyle, blank.widths);
        // The totals never stand alone on a page.
        if (used + row.height + (&cells == &table.rows.back() ? ending : 0) > body.height()) {
            parts.push_back(blank);
            used = titlesHeight;
        }
        used += row.height;
        parts.back().rows.push_back(std::move(row));
    }
    parts.back().totals = std::move(totals);
    parts.back().notes = table.notes;

    Pages pages;
    for (TablePart& part : parts)
        pages.push_back({section, pages.empty() || !subject.isEmpty() ? subject : "continued", std::move(part)});
    return pages;
}

} // namespace lampwright
