#include "render/report/room_plan.h"

#include "render/report/dimensions.h"
#include "render/report/figure_cells.h"
#include "render/report/isolines.h"
#include "render/report/numbers.h"
#include "render/report/plan_marks.h"
#include "render/report/plot_symbols.h"
#include "render/scene/meter_grid.h"

namespace lampwright {
namespace {

constexpr double roomKeyWidth = 27 * mm;
constexpr double modelWallRoom = 0.4; // m
constexpr QColor isolineInk(0x5b, 0x3a, 0x52);
constexpr QColor eyeInk(0x17, 0x3f, 0xb5);
constexpr TextStyle roomKeyStyle{7, QFont::Normal, ink::muted};

QPainterPath closedPathOf(const QPolygonF& polygon)
{
    QPainterPath path;
    path.addPolygon(polygon);
    path.closeSubpath();
    return path;
}

/// A dot with a wedge, which opens along `sight` from its first end.
void drawEye(QPainter& painter, const QLineF& sight)
{
    const auto edge = [&](double turn) { return sight.p1() + QLineF::fromPolar(4 * mm, sight.angle() + turn).p2(); };
    painter.setPen(penOf(eyeInk, 0.2));
    painter.setBrush(QColor(255, 255, 255, 170));
    painter.drawPolygon(QPolygonF({sight.p1(), edge(25), edge(-25)}));
    painter.setBrush(eyeInk);
    painter.drawEllipse(sight.p1(), 0.7 * mm, 0.7 * mm);
}

} // namespace

double borderOfGrid(const Polygon& outline, const Meter& workPlane)
{
    return (PlanFrame(outline).size.x - workPlane.size->x) / 2;
}

RoomPlan::RoomPlan(const Room& room, WalledRoom walls, const RoomReading& reading, const Setting& setting,
                   const QRectF& area, const Progress& progress)
    : m_walls(std::move(walls)),
      m_reading(reading),
      m_bands(setting.bands),
      m_north(setting.north),
      m_area(area),
      m_frame(area.adjusted(roomKeyWidth + 2 * mm, 0, 0, 0)),
      m_rim(room.surfaces ? room.thickness : modelWallRoom)
{
    for (WalledRoom::Hole& hole : m_walls.holes)
        hole.depth = m_walls.thickness;
    for (const Light& light : setting.inventory.lightsIn(room.id))
        m_luminaires.push_back({light, setting.inventory.typeOf(light.id)->key});

    const PlanFrame frame(room.outline);
    const dvec2 paper = dvec2(m_frame.width(), m_frame.height()) - 2 * dimensionRoom(room.outline);
    const auto scaleFor = [&](const dvec2& size) {
        const dvec2 least = (size + 2 * m_rim) * (1000 * mm) / paper;
        return usualScale(std::max(least.x, least.y));
    };
    const double laidDown = scaleFor({frame.size.y, frame.size.x});
    const bool isLaidDown = 1.5 * laidDown < scaleFor(frame.size);
    m_scale = isLaidDown ? laidDown : scaleFor(frame.size);
    const dvec2 centre = frame.toPlan(frame.size / 2.0);
    m_toPaper.translate(m_frame.center().x(), m_frame.center().y())
        .scale(unitsPerMetre(), unitsPerMetre())
        .rotateRadians(-std::atan2(frame.axis.y, frame.axis.x) - (isLaidDown ? pi / 2 : 0))
        .translate(-centre.x, -centre.y);

    const Box bounds = boundsOf(room);
    m_section = planOf(setting.objects,
                       {onPlan(bounds.min) - 1.5 * m_rim, onPlan(bounds.max) + 1.5 * m_rim, room.floor - floorSlack},
                       cutHeightBetween(room.floor, room.ceiling()),
                       // A turned corridor's bounds are far larger than it is.
                       std::max(grainAt(unitsPerMetre()), 1e-4 * bounds.radius()), progress);
}

std::optional<BandMap> RoomPlan::bandMap() const
{
    const Meter& grid = m_reading.workPlane.meter;
    if (!grid.size)
        return {};
    const dvec2 axis = onPlan(aimOf(grid.direction, grid.across).across);
    const dvec2 along = grid.size->x * axis;
    const dvec2 down = grid.size->y * quarterTurned(axis);
    const dvec2 corner = onPlan(grid.position) - (along + down) / 2.0;
    return BandMap(cellsOf(grid), filledLux(grid, m_reading.workPlane.reading),
                   QTransform(along.x, along.y, down.x, down.y, corner.x, corner.y) * m_toPaper);
}

bool RoomPlan::drawLight(QPainter& painter, const BandMap& map) const
{
    const MeterReading& reading = m_reading.workPlane.reading;
    const double border = borderOfGrid(m_walls.outline, m_reading.workPlane.meter);
    const QPainterPath floor = closedPathOf(m_toPaper.map(polygonOf(m_walls.outline)));
    painter.save();
    painter.setClipPath(floor);
    map.fill(painter, m_bands);
    painter.setPen(penOf(isolineInk, 0.13));
    for (int band = m_bands.bandOf(reading.min) + 1; band <= m_bands.bandOf(reading.max); ++band)
        for (const QPolygonF& line : map.contoursAt(m_bands.edges[band]))
            painter.drawPolyline(line);
    const std::vector<dvec3> centres = pointsOf(m_reading.workPlane.meter);
    QPainterPath unread;
    for (size_t i = 0; i < reading.points.size(); ++i)
        if (!reading.points[i].counts() && depthIn(m_walls.outline, onPlan(centres[i])) > border)
            unread.addPolygon(map.outlineOf(i));
    painter.fillPath(unread, ink::rule);
    // Along the outline, a pen that is twice as wide as the border covers just that.
    if (border > 1e-3)
        painter.strokePath(floor, penOf(ink::white, 2 * border * unitsPerMetre() / mm));
    painter.restore();
    painter.strokePath(floor, penOf(m_walls.thickness > 0 ? ink::wall : ink::accent, 0.2));
    return !unread.isEmpty();
}

void RoomPlan::drawMarks(QPainter& painter, LabelPlacer& placer) const
{
    std::vector<PlanLabel> labels;
    for (const AreaReading& task : m_reading.tasks) {
        if (!task.meter.task) // A surround.
            continue;
        const Meter& meter = task.meter;
        const QPolygonF corners =
            meter.size ? rectangleInPlan(aimOf(meter.direction, meter.across), *meter.size) : QPolygonF(1);
        const QPolygonF outline = m_toPaper.map(corners.translated(pointOf(onPlan(meter.position))));
        drawMeterOutline(painter, outline);
        constexpr TextStyle style{6.5, QFont::DemiBold, ink::meter};
        labels.push_back({style.elided(meter.name, 35 * mm), {}, outline.boundingRect(), style});
    }
    const QTransform turn = QTransform().rotate(-m_toPaper.map(QLineF(0, 0, 1, 0)).angle());
    for (const auto& [light, key] : m_luminaires) {
        PlotSymbol symbol = plotSymbolOf(light, unitsPerMetre());
        symbol.body = turn.map(symbol.body);
        symbol.marks = turn.map(symbol.marks);
        if (light.enabled)
            symbol.fill = ink::white; // The usual yellow is that of a band.
        symbol.draw(painter, onPaper(light.position));
        labels.push_back({key, {}, symbol.bounds().translated(onPaper(light.position)), {5.5, QFont::DemiBold}});
        placer.mark(labels.back().symbol);
    }
    const std::vector<Figure> all = figuresOf(m_reading);
    if (const Figure* ugr = findFigure(all, figures::ugr)) {
        const QLineF sight(onPaper(m_reading.worstEye.origin), onPaper(m_reading.worstEye.at(1)));
        drawEye(painter, sight);
        const QPointF middle = sight.pointAt(1.7 * mm / sight.length());
        const QRectF symbol(middle - QPointF(2.2, 2.2) * mm, QSizeF(4.4, 4.4) * mm);
        labels.insert(labels.begin(), {"UGR " + printed(*ugr), {}, symbol, {6.5, QFont::DemiBold, eyeInk}});
        placer.mark(symbol);
    }
    for (PlanLabel& label : labels)
        label.area = placer.place(label.symbol, labelSizeOf(label.text, label.style), 4.5 * mm).value_or(QRectF());
    std::erase_if(labels, [](const PlanLabel& label) { return label.area.isNull(); });
    drawLabels(painter, labels, false);
}

void RoomPlan::labelIsolines(QPainter& painter, const BandMap& map, LabelPlacer& placer) const
{
    constexpr TextStyle style{6, QFont::DemiBold, isolineInk};
    const MeterReading& reading = m_reading.workPlane.reading;
    const QTransform toPlan = m_toPaper.inverted();
    const double leastDepth = borderOfGrid(m_walls.outline, m_reading.workPlane.meter) + 2 * mm / unitsPerMetre();
    constexpr double firstAfter = 3 * mm;
    constexpr double spacing = 70 * mm;
    for (int band = m_bands.bandOf(reading.min) + 1; band <= m_bands.bandOf(reading.max); ++band) {
        const QString text = shortFigure(m_bands.edges[band]);
        const QSizeF size = labelSizeOf(text, style);
        for (const QPolygonF& line : map.contoursAt(m_bands.edges[band])) {
            double toGo = firstAfter;
            for (qsizetype i = 1; i < line.size(); ++i) {
                const QPointF place = toPlan.map(line[i]);
                if (depthIn(m_walls.outline, {place.x(), place.y()}) < leastDepth)
                    continue;
                toGo -= QLineF(line[i - 1], line[i]).length();
                const QRectF area(line[i] - QPointF(size.width(), size.height()) / 2, size);
                if (toGo > 0 || !placer.take(area))
                    continue;
                painter.setPen(Qt::NoPen);
                painter.setBrush(m_bands.colorOf(band));
                painter.drawRoundedRect(area, mm, mm);
                drawLine(painter, line[i], text, style, Qt::AlignHCenter);
                toGo = spacing;
            }
        }
    }
}

void RoomPlan::drawValues(QPainter& painter, LabelPlacer& placer) const
{
    constexpr TextStyle style{5.5};
    const auto& [grid, reading] = m_reading.workPlane;
    const ivec2 cells = cellsOf(grid);
    const ivec2 stride = min(ivec2(ceil(13 * mm * dvec2(cells) / (*grid.size * unitsPerMetre()))), cells);
    const ivec2 first = (cells - 1) % stride / 2;
    for (int y = first.y; y < cells.y; y += stride.y) {
        for (int x = first.x; x < cells.x; x += stride.x) {
            const PointReading& point = reading.points[static_cast<size_t>(y) * cells.x + x];
            const QPointF at = onPaper(point.position);
            const QString text = printed({&figures::mean, point.lux});
            const QSizeF size = labelSizeOf(text, style) + QSizeF(0, mm);
            if (!point.counts() || !placer.take({at - QPointF(size.width() / 2, size.height() - 0.5 * mm), size}))
                continue;
            painter.setPen(penOf(ink::text, 0.45));
            painter.drawPoint(at);
            drawLine(painter, at - QPointF(0, 1.5 * mm), text, style, Qt::AlignHCenter);
        }
    }
}

void RoomPlan::drawKey(QPainter& painter, bool hasUnreadPoints, size_t unmeasuredWalls) const
{
    Flow key{painter, {m_area.topLeft(), QSizeF(roomKeyWidth, m_area.height())}};
    drawNorth(painter, key.room.topLeft() + QPointF(5.5, 5.5) * mm, m_toPaper, m_north);
    key.skip(13 * mm);
    key.paragraph("Scale 1:" + shortFigure(m_scale), {7.5, QFont::DemiBold});
    key.skip(mm);
    drawScaleBar(key, unitsPerMetre());
    drawOpeningsKey(key, {m_walls}, roomKeyStyle);
    const QRectF patch(-2.8 * mm, -1.4 * mm, 5.6 * mm, 2.8 * mm);
    if (!m_reading.tasks.empty())
        drawMeterOutline(painter, patch.translated(drawKeyEntry(key, "Task area", roomKeyStyle)));
    if (m_reading.ugr)
        drawEye(painter, QLineF(-2 * mm, 0, 0, 0).translated(drawKeyEntry(key, "Worst eye", roomKeyStyle)));
    if (hasUnreadPoints)
        painter.fillRect(patch.translated(drawKeyEntry(key, "Not counted", roomKeyStyle)), ink::rule);
    key.skip(mm);
    key.paragraph(unmeasuredWalls == 0 ? QString("Lengths in metres.")
                                       : QString("Lengths in metres; no room for %1 of them.").arg(unmeasuredWalls),
                  roomKeyStyle);
    key.skip(3 * mm);
    key.paragraph("Work plane", {7.5, QFont::DemiBold});
    key.skip(2.5 * mm);
    const double height = std::min(key.room.height() - 2 * mm, 4.5 * mm * m_bands.count());
    drawBandLegend(painter, {key.room.topLeft(), QSizeF(4 * mm, height)}, m_bands);
}

void RoomPlan::draw(QPainter& painter) const
{
    const std::optional<BandMap> map = bandMap();
    drawWalls(painter, m_toPaper, {m_walls});
    const bool hasUnreadPoints = map && drawLight(painter, *map);
    drawOpenings(painter, m_toPaper, {m_walls});
    painter.save();
    painter.setClipPath(closedPathOf(m_toPaper.map(polygonOf(widened(m_walls.outline, m_rim)))));
    drawPlan(painter, m_toPaper, m_section);
    painter.restore();

    LabelPlacer placer(m_frame);
    const size_t unmeasuredWalls = drawDimensions(painter, m_toPaper, m_walls.outline, m_rim, placer);
    drawMarks(painter, placer);
    if (map) {
        labelIsolines(painter, *map, placer);
        drawValues(painter, placer);
    }
    drawKey(painter, hasUnreadPoints, unmeasuredWalls);
}

} // namespace lampwright
