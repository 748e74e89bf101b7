#include "render/report/meter_map.h"

#include "render/report/contours.h"
#include "render/report/numbers.h"
#include "render/scene/formulas.h"
#include "render/scene/meter_grid.h"
#include "render/scene/rounding.h"

#include <QPainterPath>

namespace lampwright {
namespace {

/// Even steps of lux from 0, so that an evenly lit surface looks even.
struct LuxBands {
    explicit LuxBands(double most)
        : step(roundStep(std::max(most / 18, negligibleLux))), count(std::max(static_cast<int>(most / step) + 1, 7))
    {
    }

    double step;
    int count;

    double shadeOf(int band) const { return (band + 0.5) / count; }
    QColor colorOf(int band) const
    {
        const vec3 color = glsl::falseColorRamp(static_cast<float>(shadeOf(band)));
        return QColor::fromRgbF(color.r, color.g, color.b);
    }
};

/// The readings on paper.
struct LuxField {
    QRectF area;
    ivec2 cells;
    const std::vector<PointReading>& points;

    /// Any place outside the grid lies on its rim.
    QPointF placeOf(const dvec2& cell) const
    {
        const dvec2 part = clamp((cell + 0.5) / dvec2(cells), 0.0, 1.0);
        return area.topLeft() + QPointF(part.x * area.width(), part.y * area.height());
    }

    /// Outside the grid, the nearest reading.
    double luxAt(const ivec2& cell) const
    {
        const ivec2 inside = clamp(cell, ivec2(0), cells - 1);
        return points[static_cast<size_t>(inside.y) * cells.x + inside.x].lux;
    }
};

void fillBands(QPainter& painter, const LuxField& field, const LuxBands& bands, double least)
{
    // One ring of nodes carries the readings out to the rim, and a second, under every level, closes the contours.
    constexpr int rings = 2;
    const ivec2 nodes = field.cells + 2 * rings;
    const NodeGrid grid(nodes, [&](const ivec2& node) {
        return any(equal(node, ivec2(0))) || any(equal(node, nodes - 1)) ? -1 : field.luxAt(node - rings);
    });
    // Each band lies over those below it, so that no seams show between them.
    for (auto band = static_cast<int>(least / bands.step); band < bands.count; ++band) {
        QPainterPath region;
        for (const Contour& contour : grid.contoursAt(band * bands.step)) {
            QPolygonF outline;
            for (const dvec2& node : contour)
                outline << field.placeOf(node - dvec2(rings));
            region.addPolygon(outline);
        }
        painter.fillPath(region, bands.colorOf(band));
    }
}

/// As many of the readings as there is room for.
void drawMapValues(QPainter& painter, const LuxField& field, const LuxBands& bands, const MeterReading& reading)
{
    const int decimals = reading.max >= 50 ? 0 : reading.max >= 5 ? 1 : 2;
    TextStyle style{7.5};
    const dvec2 pitch = dvec2(field.area.width(), field.area.height()) / dvec2(field.cells);
    const dvec2 needed(style.widthOf(fixedFigure(reading.max, decimals)) + 4 * mm, 7 * mm);
    const ivec2 stride = min(ivec2(ceil(needed / pitch)), field.cells);
    const ivec2 first = (field.cells - 1) % stride / 2;
    for (int y = first.y; y < field.cells.y; y += stride.y) {
        for (int x = first.x; x < field.cells.x; x += stride.x) {
            const QPointF at = field.placeOf({x, y});
            const double lux = field.luxAt({x, y});
            const dvec2 edge(std::min(at.x() - field.area.left(), field.area.right() - at.x()),
                             std::min(at.y() - field.area.top(), field.area.bottom() - at.y()));
            if ((stride.x > 1 && edge.x < needed.x / 2 - 1.5 * mm) || (stride.y > 1 && edge.y < 1.5 * mm))
                continue;
            style.color = bands.shadeOf(static_cast<int>(lux / bands.step)) < 0.6 ? ink::white : ink::text;
            style.weight = lux == reading.min || lux == reading.max ? QFont::Bold : QFont::Normal;
            drawLine(painter, at, fixedFigure(lux, decimals), style, Qt::AlignHCenter);
        }
    }
}

void drawBandLegend(QPainter& painter, const QRectF& bar, const LuxBands& bands)
{
    const double width = bar.width() / bands.count;
    const int stride =
        static_cast<int>(std::ceil((noteStyle.widthOf(shortFigure(bands.count * bands.step)) + 2 * mm) / width));
    for (int band = 0; band <= bands.count; ++band) {
        const double left = bar.left() + band * width;
        if (band < bands.count)
            painter.fillRect(QRectF(QPointF(left, bar.top()), bar.bottomRight()), bands.colorOf(band));
        if (band % stride == 0)
            drawLine(painter, {left, bar.bottom() + 2.6 * mm}, shortFigure(band * bands.step), noteStyle,
                     band == 0 ? Qt::AlignLeft : Qt::AlignHCenter);
    }
    drawLine(painter, {bar.right() + 2 * mm, bar.center().y()}, "lx", noteStyle);
}

} // namespace

void drawMeterMap(QPainter& painter, const QRectF& room, const Meter& meter, const MeterReading& reading)
{
    constexpr double legendRoom = 14 * mm;
    const dvec2 size = max(*meter.size, 1e-9);
    const QSizeF most = room.size() - QSizeF(0, legendRoom);
    const QRectF area(room.topLeft(),
                      QSizeF(size.x, size.y).scaled(most, Qt::KeepAspectRatio).expandedTo({12 * mm, 8 * mm}));
    const LuxField field{area, cellsOf(meter), reading.points};
    const LuxBands bands(reading.max);
    fillBands(painter, field, bands, reading.min);
    painter.setPen(penOf(ink::text, 0.2));
    painter.drawRect(area);
    drawMapValues(painter, field, bands, reading);
    drawBandLegend(painter, {area.left(), area.bottom() + 5 * mm, std::max(area.width(), 110 * mm) - 6 * mm, 3 * mm},
                   bands);
}

} // namespace lampwright
