#include "render/report/daylight_pages.h"

#include "render/design/daylight/daylight_text.h"
#include "render/report/daylight_maps.h"
#include "render/report/numbers.h"
#include "render/report/plan_marks.h"
#include "render/report/table.h"
#include "render/report/walls.h"
#include "render/scene/bearing.h"

#include <QPainterPath>

namespace lampwright {
namespace {

constexpr const char* daylightSection = "Daylight";
constexpr TextStyle daylightKeyStyle{6.5, QFont::Normal, ink::muted};

Table tableOfRows(const std::vector<QStringList>& rows)
{
    Table table;
    for (const QString& title : rows[0])
        table.columns.push_back({title, table.columns.empty() ? Qt::AlignLeft : Qt::AlignRight});
    for (const QStringList& row : std::span(rows).subspan(1))
        table.rows.emplace_back(row.begin(), row.end());
    return table;
}

Table daylightTableOf(const DaylightStudy& study)
{
    Table table = tableOfRows(daylightRowsOf(study));
    table.notes = {{"Daylight factor", QString("Under the traditional overcast sky (CIE type 16), with a ground that "
                                               "reflects %1%. No figure here has a maintenance factor.")
                                           .arg(shortFigure(100 * study.site.ground))}};
    if (study.hasYear)
        table.notes.insert(
            table.notes.end(),
            {{"Year", "Perez skies from " + isolated(weatherNameOf(study.site)) +
                          ". Working hours are 8:00 to 18:00 standard time, every day."},
             {"DA, sDA", "The part of those hours with 300 lx, and the part of the area that has it in half of them."},
             {"ASE", "The part of the area with over 1000 lx of direct sun in over 250 of them."},
             {"UDI", "The part of them with 100 to 3000 lx."},
             {"EN 17037", "For half of the 4380 daylight hours, on 50% and 95% of the plane: minimum is 300 and 100 "
                          "lx, medium 500 and 300, high 750 and 500. View, sunlight and glare are not checked."}});
    table.notes.push_back({"≈", "Not settled: noise, or a doubt that is named here, could move it enough to matter."});
    for (const QString& note : study.notes)
        table.notes.push_back({"Note", note});
    return table;
}

Table energyTableOf(const DaylightStudy& study)
{
    Table table = tableOfRows(energyRowsOf(study));
    table.notes = {{"Hours needed", "Of the year's 3650 working hours, those in which daylight without blinds leaves a "
                                    "mean under its target, or a point under that target times the uniformity."},
                   {"As set", "The room's lamps at their present dimmers, in all working hours."},
                   {"Without", "At the least power that meets those targets with no daylight."},
                   {"With", "At the least power that meets them in each hour. Power follows the dimmer in "
                            "proportion, and nothing is drawn on standby, so real controls save less."}};
    return table;
}

/// The last band has no upper end.
void drawOpenLegend(QPainter& painter, const QRectF& bar, const Bands& bands)
{
    const double pitch = bar.width() / bands.count();
    for (int band = 0; band < bands.count(); ++band) {
        const QRectF rest = bar.adjusted(band * pitch, 0, 0, 0);
        painter.fillRect(rest, bands.colorOf(band));
        drawLine(painter, rest.bottomLeft() + QPointF(0, 2 * mm), shortFigure(bands.edges[band]), daylightKeyStyle,
                 band == 0 ? Qt::AlignLeft : Qt::AlignHCenter);
    }
    drawLine(painter, {bar.right() + mm, bar.center().y()}, bands.unit, daylightKeyStyle);
}

/// One room or grid, as seen from its front.
struct DaylightSheet {
    AreaDaylight area;
    std::optional<WalledRoom> walls;
    double north;

    void drawMap(QPainter& painter, const QRectF& room, const DaylightMap& map, const QPointF& compass) const
    {
        Flow flow{painter, room};
        flow.paragraph(map.title, strongStyle);
        flow.paragraph(map.meaning, daylightKeyStyle, 2);
        const QRectF frame = room.adjusted(0, 13 * mm, 0, -9 * mm);
        drawOpenLegend(painter, {room.left(), room.bottom() - 6 * mm, std::min(room.width() - 4 * mm, 90 * mm), 2 * mm},
                       map.bands);

        const Aim aim = aimOf(area.grid.direction, area.grid.across);
        const QTransform fromPlan(aim.across.x, aim.up.x, aim.across.z, aim.up.z, 0, 0);
        const auto flat = [&](const dvec3& point) { return QPointF(dot(point, aim.across), dot(point, aim.up)); };
        QRectF extent({}, QSizeF(area.grid.size->x, area.grid.size->y).expandedTo({1e-6, 1e-6}));
        extent.moveCenter(flat(area.grid.position));
        if (walls)
            extent = fromPlan.map(polygonOf(widened(walls->outline, walls->thickness))).boundingRect();
        const double scale = std::min(frame.width() / extent.width(), frame.height() / extent.height());
        const QTransform toPaper = QTransform::fromTranslate(frame.left(), frame.top())
                                       .scale(scale, scale)
                                       .translate(-extent.left(), -extent.top());
        painter.save();
        if (walls) {
            drawWalls(painter, fromPlan * toPaper, {*walls});
            QPainterPath floor;
            floor.addPolygon((fromPlan * toPaper).map(polygonOf(walls->outline)));
            floor.closeSubpath();
            painter.strokePath(floor, penOf(ink::wall, 0.2));
            painter.setClipPath(floor);
        }
        // One path for each colour, so that no seams show between its cells.
        std::map<QRgb, QPainterPath> regions;
        for (const auto& [point, corners] : daylightCellsOf(area))
            regions[map.colorAt(*point).rgb()].addRect(toPaper.mapRect(QRectF(flat(corners[0]), flat(corners[2]))));
        for (const auto& [color, region] : regions)
            painter.fillPath(region, QColor(color));
        painter.restore();
        if (walls)
            drawOpenings(painter, fromPlan * toPaper, {*walls});
        if (!map.needsYear && area.grid.direction.y > 0.99 * length(area.grid.direction))
            drawNorth(painter, compass, fromPlan * toPaper, onPlan(vectorOf({north})));
    }

    void drawChart(QPainter& painter, const QRectF& room) const
    {
        Flow{painter, room}.paragraph("Mean lux in each hour, standard time", strongStyle);
        drawOpenLegend(painter, {room.right() - 74 * mm, room.top(), 70 * mm, 2 * mm}, chartBands());
        const QRectF chart = room.adjusted(7 * mm, 7 * mm, 0, -4 * mm);
        painter.fillRect(chart, ink::wash);
        // Enlarged first, or a reader's viewer would blur it.
        painter.drawImage(chart, yearChartOf(area).scaled(4 * daysInYear, 24 * 12));
        for (const int hour : {0, firstWorkingHour, 12, lastWorkingHour + 1, 24}) {
            const double y = chart.bottom() - chart.height() * hour / 24;
            drawLine(painter, {chart.left() - mm, y}, QString("%1:00").arg(hour), daylightKeyStyle, Qt::AlignRight);
            painter.setPen(penOf(ink::text, 0.12, Qt::DashLine));
            if (hour % 12 != 0)
                painter.drawLine(QLineF(chart.left(), y, chart.right(), y));
        }
        for (int month = 0; month < 12; ++month) {
            const int day = dateOfHour(0).addMonths(month).dayOfYear() - 1;
            drawLine(painter, {chart.left() + chart.width() * day / daysInYear, chart.bottom() + 2.2 * mm},
                     QLocale::c().monthName(month + 1, QLocale::ShortFormat), daylightKeyStyle);
        }
    }

    void operator()(QPainter& painter, const QRectF& body) const
    {
        QStringList parts;
        for (const FigureKind* kind : mainDaylightKinds)
            if (const DaylightFigure* figure = area.find(*kind))
                parts << QString("%1 %2%").arg(kind->label, figure->text(QLocale::c()));
        if (area.hasYear())
            parts << "EN 17037: " + area.levelText();
        Flow flow{painter, body};
        flow.paragraph(parts.join("   ·   ") + "   ·   without blinds", headingStyle);
        flow.skip(5 * mm);
        const QPointF compass = body.topRight() + QPointF(-6 * mm, 3 * mm);
        if (!area.hasYear()) {
            drawMap(painter, flow.room, daylightMaps()[0], compass);
            return;
        }
        constexpr double chartHeight = 52 * mm;
        constexpr double gap = 6 * mm;
        const double pitch = (body.width() + gap) / static_cast<double>(daylightMaps().size());
        QRectF room(flow.room.topLeft(), QSizeF(pitch - gap, flow.room.height() - chartHeight - gap));
        for (const DaylightMap& map : daylightMaps()) {
            drawMap(painter, room, map, compass);
            room.translate(pitch, 0);
        }
        drawChart(painter, body.adjusted(0, body.height() - chartHeight, 0, 0));
    }
};

} // namespace

Pages daylightPages(const Scene& scene, const DaylightStudy& study, const QSizeF& paper)
{
    if (study.areas().empty())
        return {};
    Pages pages = pagesOf(daylightTableOf(study), daylightSection, paper, "Without blinds");
    if (!study.energy.empty())
        append(pages, pagesOf(energyTableOf(study), daylightSection, paper, "The lamps' energy in a year"));
    const std::vector<WalledRoom> walls = walledRoomsOf(scene.rooms);
    for (const AreaDaylight* area : study.areas()) {
        if (!area->grid.size || area->find(figures::daylightFactor)->value <= 0)
            continue;
        const Room* room = findById(scene.rooms, area->id);
        pages.push_back({daylightSection, isolated(area->name),
                         DaylightSheet{*area, room ? std::optional(walls[room - scene.rooms.data()]) : std::nullopt,
                                       study.site.north}});
    }
    return pages;
}

} // namespace lampwright
