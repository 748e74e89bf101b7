#include "render/report/plan_marks.h"

#include "render/report/numbers.h"
#include "render/scene/bearing.h"
#include "render/scene/rounding.h"

#include <QPainterPath>

namespace lampwright {
namespace {

void drawPlanLines(QPainter& painter, const QTransform& toPaper, std::span<const PlanLine> lines, const QPen& pen)
{
    constexpr size_t linesInPath = 2000; // XML readers limit the length of an attribute.
    for (size_t first = 0; first < lines.size(); first += linesInPath) {
        QPainterPath path;
        for (const auto& [from, to] : lines.subspan(first, std::min(linesInPath, lines.size() - first))) {
            path.moveTo(toPaper.map(pointOf(from)));
            path.lineTo(toPaper.map(pointOf(to)));
        }
        painter.strokePath(path, pen);
    }
}

} // namespace

double usualScale(double least)
{
    least = std::max(least, 1.0);
    const double decade = powerOfTenBelow(least);
    for (const double step : {1.0, 1.25, 1.5, 2.0, 2.5, 3.0, 4.0, 5.0, 6.0, 7.5})
        if (step * decade >= least && std::fmod(step * decade, 1) == 0)
            return step * decade;
    return 10 * decade;
}

void drawPlan(QPainter& painter, const QTransform& toPaper, const Plan& plan)
{
    drawPlanLines(painter, toPaper, plan.seen, penOf({0x7c, 0x82, 0x8d}, 0.15));
    drawPlanLines(painter, toPaper, plan.cut, penOf(ink::wall, 0.45));
}

void drawMeterOutline(QPainter& painter, const QPolygonF& outline)
{
    painter.setBrush(Qt::NoBrush);
    if (outline.size() > 1) {
        painter.setPen(penOf(ink::meter, 0.22, Qt::DashLine));
        painter.drawPolygon(outline);
    } else {
        painter.setPen(penOf(ink::meter, 0.22));
        painter.drawPolygon(QPolygonF({{-mm, 0}, {0, -mm}, {mm, 0}, {0, mm}}).translated(outline[0]));
    }
}

void drawScaleBar(Flow& flow, double unitsPerMetre)
{
    const double longest = flow.room.width() - 3 * mm;
    const double piece = roundStep(longest / 10 / unitsPerMetre);
    const double width = piece * unitsPerMetre;
    const int pieces = 8 * width > longest ? 4 : 8;
    for (int i = 0; i <= pieces; ++i) {
        const QPointF corner = flow.room.topLeft() + QPointF(i * width, 0);
        flow.painter.setPen(penOf(ink::text, 0.15));
        flow.painter.setBrush(i % 2 == 0 ? ink::text : ink::white);
        if (i < pieces)
            flow.painter.drawRect(QRectF(corner, QSizeF(width, 1.4 * mm)));
        if (i % (pieces / 2) == 0)
            drawLine(flow.painter, corner + QPointF(0, 3.8 * mm),
                     i == pieces ? quantity(i * piece, "m") : shortFigure(i * piece), noteStyle,
                     i == 0 ? Qt::AlignLeft : Qt::AlignHCenter);
    }
    flow.skip(8 * mm);
}

dvec2 northOf(const std::vector<Light>& lights)
{
    const auto sun = std::ranges::find_if(lights, isPlacedSun);
    return onPlan(vectorOf({sun == lights.end() ? 0 : sun->north}));
}

void drawNorth(QPainter& painter, const QPointF& at, const QTransform& toPaper, const dvec2& north)
{
    const QTransform turn = QTransform::fromTranslate(at.x(), at.y())
                                .rotate(-toPaper.map(QLineF({}, pointOf(north))).angle())
                                .scale(mm, mm);
    painter.setPen(penOf(ink::text, 0.15));
    painter.setBrush(Qt::NoBrush);
    painter.drawEllipse(at, 3 * mm, 3 * mm);
    painter.setBrush(ink::text);
    painter.drawPolygon(turn.map(QPolygonF({{3, 0}, {-2.2, 1.4}, {-1.2, 0}, {-2.2, -1.4}})));
    drawLine(painter, turn.map(QPointF(4.8, 0)), "N", {7.5, QFont::DemiBold}, Qt::AlignHCenter);
}

QPointF drawKeyEntry(Flow& flow, const QString& text, const TextStyle& style, size_t count)
{
    const double height = 1.6 * style.lineHeight();
    const QPointF at = flow.room.topLeft() + QPointF(0.6 * height, height / 2);
    drawLine(flow.painter, at + QPointF(height, 0), text, style);
    if (count > 0)
        drawLine(flow.painter, {flow.room.right(), at.y()}, QString::number(count), strongStyle, Qt::AlignRight);
    flow.skip(height);
    return at;
}

} // namespace lampwright
