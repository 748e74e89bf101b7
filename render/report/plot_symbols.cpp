#include "render/report/plot_symbols.h"

#include "render/report/plan.h"
#include "render/report/schedule.h"

namespace lampwright {
namespace {

constexpr double symbolRadius = 1.7 * mm;

void addStroke(QPainterPath& path, const QPointF& from, const QPointF& to)
{
    path.moveTo(from);
    path.lineTo(to);
}

void addRays(QPainterPath& path, int count, double inner, double outer)
{
    for (int i = 0; i < count; ++i) {
        const QPointF way = QLineF::fromPolar(1, 45 + 360.0 * i / count).p2();
        addStroke(path, inner * way, outer * way);
    }
}

/// A lantern that points along its aim, or rings where it points nearly straight up or down.
void shapeSpot(PlotSymbol& symbol, const Aim& aim)
{
    const dvec2 level = inPlan(aim.direction);
    if (length(level) < 0.1) {
        symbol.body.addEllipse({}, symbolRadius, symbolRadius);
        symbol.marks.addEllipse({}, symbolRadius / 2, symbolRadius / 2);
        return;
    }
    const QTransform turn = QTransform().rotateRadians(std::atan2(level.y, level.x)).scale(symbolRadius, symbolRadius);
    symbol.body.addPolygon(turn.map(QPolygonF(
        {{-1.2, -0.4}, {-0.9, -0.7}, {0.3, -0.7}, {1.2, -1}, {1.2, 1}, {0.3, 0.7}, {-0.9, 0.7}, {-1.2, 0.4}})));
    symbol.body.closeSubpath();
    addStroke(symbol.marks, turn.map(QPointF(0.3, -0.7)), turn.map(QPointF(0.3, 0.7)));
}

void shapePanel(PlotSymbol& symbol, const Aim& aim, dvec2 size, bool isCrossed)
{
    size = max(size * std::max(1.0, 2 * symbolRadius / std::max(size.x, size.y)), 1.0 * mm);
    const QPolygonF corners = rectangleInPlan(aim, size);
    symbol.body.addPolygon(corners);
    symbol.body.closeSubpath();
    if (std::abs(aim.direction.y) * std::min(size.x, size.y) < 0.8 * mm) { // Seen edge on, it would be a bare line.
        symbol.body = QPainterPathStroker(QPen(Qt::black, 0.8 * mm)).createStroke(symbol.body).united(symbol.body);
    } else if (isCrossed) {
        addStroke(symbol.marks, corners[0], corners[2]);
        addStroke(symbol.marks, corners[1], corners[3]);
    }
}

} // namespace

void PlotSymbol::draw(QPainter& painter, const QPointF& at) const
{
    painter.setPen(penOf(isOn ? ink::text : ink::muted, isOn ? 0.22 : 0.13));
    painter.setBrush(QColor(fill.red(), fill.green(), fill.blue(), isWide() ? 130 : 255));
    painter.drawPath(body.translated(at));
    if (!marks.isEmpty())
        painter.strokePath(marks.translated(at), penOf(painter.pen().color(), 0.15));
}

PlotSymbol plotSymbolOf(const Light& light, double unitsPerMetre)
{
    // White light is drawn as pale yellow, so that a light that is on stands out from the paper.
    const QColor tint = paperColorOf(light);
    PlotSymbol symbol{.fill = !light.enabled            ? ink::rule
                              : light.color == dvec3(1) ? QColor(0xff, 0xdf, 0x8e)
                                                        : tint,
                      .isOn = light.enabled};
    const Aim aim = aimOf(directionOf(light), light.across);
    const dvec2 size = sizeOf(light) * unitsPerMetre;
    if (light.type == LightType::Sun) {
        symbol.body.addEllipse({}, 1.1 * symbolRadius, 1.1 * symbolRadius);
        addRays(symbol.marks, 12, 1.4 * symbolRadius, 1.9 * symbolRadius);
    } else if (light.type == LightType::Point) {
        symbol.body.addEllipse({}, 0.75 * symbolRadius, 0.75 * symbolRadius);
        addRays(symbol.marks, 4, 0.75 * symbolRadius, 1.4 * symbolRadius);
    } else if (light.type == LightType::Spot) {
        shapeSpot(symbol, aim);
    } else if (light.type == LightType::Area || std::max(size.x, size.y) > 2 * symbolRadius) {
        shapePanel(symbol, aim, size, light.type == LightType::Luminaire);
    } else {
        symbol.body.addEllipse({}, symbolRadius, symbolRadius);
        addRays(symbol.marks, 4, 0, symbolRadius);
    }
    return symbol;
}

void drawAim(QPainter& painter, const QLineF& line)
{
    painter.setPen(penOf(ink::accent, 0.15, Qt::DashLine));
    painter.drawLine(line);
    const auto barb = [&](double turn) { return line.p2() - QLineF::fromPolar(1.6 * mm, line.angle() + turn).p2(); };
    painter.setPen(Qt::NoPen);
    painter.setBrush(ink::accent);
    painter.drawPolygon(QPolygonF({line.p2(), barb(20), barb(-20)}));
}

QPolygonF rectangleInPlan(const Aim& aim, const dvec2& size)
{
    QPolygonF corners;
    for (const dvec2& corner : {dvec2(-0.5, -0.5), {0.5, -0.5}, {0.5, 0.5}, {-0.5, 0.5}})
        corners << pointOf(inPlan(corner.x * size.x * aim.across + corner.y * size.y * aim.up));
    return corners;
}

} // namespace lampwright
