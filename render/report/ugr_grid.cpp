#include "render/report/ugr_grid.h"

#include "render/design/ugr_table.h"
#include "render/report/numbers.h"
#include "render/trace/glare.h"

namespace lampwright {
namespace {

/// Below it the formula means nothing, and nobody feels glare.
constexpr double leastUgr = 10;

QString ugrGridNote(const Light& light)
{
    QString note =
        QString(
            "After CIE 190, for new luminaires of %1 that stand 1 H apart. H is their height above the "
            "eye, 2 m. The eye looks along Y from the middle of a wall, and the worse of the two ends "
            "counts. Under 10, glare is not felt; a dash stands for none at all. Catalogues often take a spacing of "
            "0.25 H, which gives other values.")
            .arg(quantity(lumensOf(light), "lm"));
    if (isSmallSource(emitterOf(light)))
        note += " This light is under 50 cm² or states no size, and counts as 50 cm².";
    return note;
}

} // namespace

void drawUgrGrid(Flow& flow, const Light& light)
{
    constexpr TextStyle titleStyle{7.5, QFont::DemiBold, ink::muted};
    constexpr double rowHeight = 5.3 * mm;
    constexpr double stubWidth = 26 * mm;
    constexpr double gap = 6 * mm;
    constexpr size_t sets = ugrTableReflectances.size();
    const double pitch = (flow.room.width() - stubWidth - gap - 2 * mm) / (2 * sets);
    const UgrTable table = ugrTableOf(light);
    const std::array views{&table.crosswise, &table.endwise};
    const auto put = [&](double x, const QString& text, const TextStyle& style, Qt::Alignment alignment) {
        drawLine(flow.painter, flow.room.topLeft() + QPointF(x, rowHeight / 2), text, style, alignment);
    };
    const auto endOf = [&](size_t column) {
        return stubWidth + static_cast<double>(column + 1) * pitch + (column < sets ? 0 : gap);
    };
    const auto rule = [&](const QColor& color, double width) {
        flow.painter.setPen(penOf(color, width));
        flow.painter.drawLine(flow.room.topLeft(), flow.room.topRight());
    };

    for (size_t view = 0; view < views.size(); ++view)
        put(endOf(view * sets + sets - 1),
            QString("Viewed %1, in C%2–%3")
                .arg(view == 0 ? "crosswise" : "endwise")
                .arg(views[view]->plane)
                .arg(views[view]->plane + 180),
            strongStyle, Qt::AlignRight);
    flow.skip(rowHeight);
    for (int surface = 0; const char* name : {"Ceiling %", "Walls %", "Floor %"}) {
        put(2 * mm, name, titleStyle, Qt::AlignLeft);
        for (size_t column = 0; column < 2 * sets; ++column)
            put(endOf(column), fixedFigure(100 * ugrTableReflectances[column % sets][surface], 0), titleStyle,
                Qt::AlignRight);
        flow.skip(0.8 * rowHeight);
        ++surface;
    }
    put(2 * mm, "Room X × Y", titleStyle, Qt::AlignLeft);
    flow.skip(rowHeight);
    for (size_t row = 0; row < ugrTableRooms.size(); ++row) {
        const ivec2& room = ugrTableRooms[row];
        if (row % 2 == 1)
            flow.painter.fillRect(QRectF(flow.room.topLeft(), QSizeF(flow.room.width(), rowHeight)), ink::wash);
        if (row == 0 || room.x != ugrTableRooms[row - 1].x)
            rule(row == 0 ? ink::text : ink::rule, 0.25);
        put(2 * mm, QString("%1H × %2H").arg(room.x).arg(room.y), {8}, Qt::AlignLeft);
        for (size_t column = 0; column < 2 * sets; ++column) {
            const std::optional<double> ugr = views[column / sets]->ugr[row][column % sets];
            put(endOf(column), ugr > 0 ? fixedFigure(*ugr, 1) : "–",
                {8, QFont::Normal, ugr >= leastUgr ? ink::text : ink::muted}, Qt::AlignRight);
        }
        flow.skip(rowHeight);
    }
    rule(ink::rule, 0.25);
    flow.skip(4 * mm);
    flow.paragraph(ugrGridNote(light), noteStyle);
}

} // namespace lampwright
