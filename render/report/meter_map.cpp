#include "render/report/meter_map.h"

#include "render/report/bands.h"
#include "render/report/isolines.h"
#include "render/report/numbers.h"
#include "render/scene/meter_grid.h"

#include <QPainterPath>

namespace lampwright {
namespace {

/// As many of the readings as there is room for.
void drawMapValues(QPainter& painter, const QRectF& area, const ivec2& cells, const Bands& bands,
                   const MeterReading& reading, int decimals)
{
    TextStyle style{7.5};
    const dvec2 pitch = dvec2(area.width(), area.height()) / dvec2(cells);
    const dvec2 needed(style.widthOf(fixedFigure(reading.max, decimals)) + 4 * mm, 7 * mm);
    const ivec2 stride = min(ivec2(ceil(needed / pitch)), cells);
    const ivec2 first = (cells - 1) % stride / 2;
    for (int y = first.y; y < cells.y; y += stride.y) {
        for (int x = first.x; x < cells.x; x += stride.x) {
            const QPointF at = area.topLeft() + pointOf((dvec2(x, y) + 0.5) * pitch);
            const PointReading& point = reading.points[static_cast<size_t>(y) * cells.x + x];
            const dvec2 edge(std::min(at.x() - area.left(), area.right() - at.x()),
                             std::min(at.y() - area.top(), area.bottom() - at.y()));
            if (!point.counts() || (stride.x > 1 && edge.x < needed.x / 2 - 1.5 * mm) ||
                (stride.y > 1 && edge.y < 1.5 * mm))
                continue;
            style.color = bands.bandOf(point.lux) + 0.5 < 0.6 * bands.count() ? ink::white : ink::text;
            style.weight = point.lux == reading.min || point.lux == reading.max ? QFont::Bold : QFont::Normal;
            drawLine(painter, at, fixedFigure(point.lux, decimals), style, Qt::AlignHCenter);
        }
    }
}

/// With each eye's UGR in the place of its lux, and 0 where it sees no light.
MeterReading glareAsLux(MeterReading reading)
{
    for (PointReading& point : reading.points)
        point.lux = std::max(point.ugr.value_or(0), 0.0);
    return readingOf({}, std::move(reading.points));
}

} // namespace

void drawMeterMap(QPainter& painter, const QRectF& room, const Meter& meter, const MeterReading& reading)
{
    constexpr double legendRoom = 18 * mm;
    const dvec2 size = max(*meter.size, 1e-9);
    const QSizeF most = room.size() - QSizeF(0, legendRoom);
    const QRectF area(room.topLeft(),
                      QSizeF(size.x, size.y).scaled(most, Qt::KeepAspectRatio).expandedTo({12 * mm, 8 * mm}));
    const bool isGlare = meter.kind == MeterKind::Glare;
    const MeterReading shown = isGlare ? glareAsLux(reading) : reading;
    const Bands bands = isGlare ? Bands{{0, 10, 13, 16, 19, 22, 25, 28, 31}, "UGR"} : evenBands(shown.max);
    const BandMap map(cellsOf(meter), filledLux(meter, shown), {area.width(), 0, 0, area.height(), area.x(), area.y()});
    painter.save();
    painter.setClipRect(area);
    map.fill(painter, bands);
    painter.restore();
    QPainterPath unread;
    for (size_t i = 0; i < shown.points.size(); ++i)
        if (!shown.points[i].counts())
            unread.addPolygon(map.outlineOf(i));
    painter.fillPath(unread, ink::rule);
    painter.setPen(penOf(ink::text, 0.2));
    painter.drawRect(area);
    drawMapValues(painter, area, cellsOf(meter), bands, shown, shown.max >= 50 ? 0 : shown.max >= 5 ? 1 : 2);
    drawBandLegend(painter, {area.left(), area.bottom() + 5 * mm, std::max(area.width(), 110 * mm) - 8 * mm, 3 * mm},
                   bands);
    if (!unread.isEmpty())
        drawLine(painter, area.bottomLeft() + QPointF(0, 16 * mm),
                 "Grey cells are outside the room or inside furniture, and do not count.", noteStyle);
}

} // namespace lampwright
