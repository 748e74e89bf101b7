#include "render/report/plot_symbols.h"

#include "render/lights/outline.h"
#include "render/lights/traits.h"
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
    const dvec2 level = onPlan(aim.direction);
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

void shapeSun(PlotSymbol& symbol)
{
    symbol.body.addEllipse({}, 1.1 * symbolRadius, 1.1 * symbolRadius);
    addRays(symbol.marks, 12, 1.4 * symbolRadius, 1.9 * symbolRadius);
}

void shapeBulb(PlotSymbol& symbol)
{
    symbol.body.addEllipse({}, 0.75 * symbolRadius, 0.75 * symbolRadius);
    addRays(symbol.marks, 4, 0.75 * symbolRadius, 1.4 * symbolRadius);
}

void shapeDownlight(PlotSymbol& symbol)
{
    symbol.body.addEllipse({}, symbolRadius, symbolRadius);
    addRays(symbol.marks, 4, 0, symbolRadius);
}

/// The outline of its body from above, at `size` on the paper or else just large enough to see.
void shapeBody(PlotSymbol& symbol, Light light, dvec2 size)
{
    size = max(size * std::max(1.0, 2 * symbolRadius / std::max(size.x, size.y)), 1.0 * mm);
    light.position = dvec3(0);
    light.size = size;
    const Emitter emitter = emitterOf(light);
    QPolygonF outline;
    for (const dvec3& point : outlineOf(emitter, {0, 1, 0}))
        outline << pointOf(onPlan(point));
    symbol.body.addPolygon(outline);
    symbol.body.closeSubpath();

    // A luminaire is crossed, through `diagonal` of the corners of its bounds.
    const auto shapeFace = [&](double diagonal) {
        if (std::abs(emitter.aim.direction.y) * std::min(size.x, size.y) < 0.8 * mm) {
            // Seen edge on, it would be a bare line.
            symbol.body = QPainterPathStroker(QPen(Qt::black, 0.8 * mm)).createStroke(symbol.body).united(symbol.body);
        } else if (traitsOf(light).hasProfile) {
            const QPolygonF corners = rectangleInPlan(emitter.aim, diagonal * size);
            addStroke(symbol.marks, corners[0], corners[2]);
            addStroke(symbol.marks, corners[1], corners[3]);
        }
    };
    match(
        emitter.body, [](const body::Distant&) {}, [](const body::Sphere&) {},
        [&](const body::Rectangle&) { shapeFace(1); }, [&](const body::Disc&) { shapeFace(std::sqrt(0.5)); },
        [&](const body::Tube& tube) {
            // Its axis, with a pin at each end.
            const QPointF end = pointOf(onPlan((tube.halfLength + 0.7 * mm) * emitter.aim.across));
            addStroke(symbol.marks, -end, end);
            if (QLineF(-end, end).length() < 2 * symbolRadius) // Upright, it would be a mere dot.
                symbol.marks.addEllipse({}, 0.75 * symbolRadius, 0.75 * symbolRadius);
        });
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
    const LightTraits traits = traitsOf(light);
    const dvec2 size = sizeOf(light) * unitsPerMetre;
    if (!traits.hasPosition)
        shapeSun(symbol);
    else if (traits.hasCone)
        shapeSpot(symbol, aimOf(light.direction, light.across));
    else if (!traits.hasSize)
        shapeBulb(symbol);
    else if (traits.hasProfile && std::max(size.x, size.y) <= 2 * symbolRadius)
        shapeDownlight(symbol);
    else
        shapeBody(symbol, light, size);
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
        corners << pointOf(onPlan(corner.x * size.x * aim.across + corner.y * size.y * aim.up));
    return corners;
}

} // namespace lampwright
