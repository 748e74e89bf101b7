#include "render/report/meter_pages.h"

#include "render/report/figures.h"
#include "render/report/meter_map.h"
#include "render/report/table.h"
#include "render/scene/meter_grid.h"

namespace lampwright {
namespace {

int luxDecimals(double lux)
{
    return lux >= 100 || lux == 0 ? 0 : lux >= 1 ? 1 : 2;
}

QString luxFigure(double lux)
{
    return fixedFigure(lux, luxDecimals(lux));
}

/// `value` as usual, or with more digits where rounding would put it on the wrong side of its target.
QString figureAgainst(double value, int decimals, std::optional<double> target)
{
    while (target && decimals < 6 &&
           (QString::number(value, 'f', decimals).toDouble() >= *target) != (value >= *target))
        ++decimals;
    return fixedFigure(value, decimals);
}

QString meanFigure(const Meter& meter, const MeterReading& reading)
{
    return figureAgainst(reading.mean, luxDecimals(reading.mean), meter.target.lux);
}

QString uniformityFigure(const Meter& meter, const MeterReading& reading)
{
    return figureAgainst(reading.uniformity, 2, meter.target.uniformity);
}

QString errorFigure(const MeterReading& reading)
{
    return "±" + fixedFigure(reading.worstError, 2) + (reading.unsettled > 0 ? "%, unsettled" : "%");
}

QString gridFigure(const Meter& meter)
{
    const ivec2 cells = cellsOf(meter);
    return meter.size ? QString("%1 × %2").arg(cells.x).arg(cells.y) : "1";
}

Table::Cell verdictOf(const Meter& meter, const MeterReading& reading)
{
    if (!hasTarget(meter))
        return {"No target", ink::muted};
    return reading.meets(meter.target) ? Table::Cell("Pass", ink::pass) : Table::Cell("Fail", ink::fail);
}

std::vector<Table::Note> methodNotes(const MeasureOptions& options)
{
    const QString light = !options.bounces        ? "direct light and every bounce of it"
                          : *options.bounces == 0 ? "direct light only, with no bounces"
                          : *options.bounces == 1
                              ? "direct light and one bounce of it"
                              : QString("direct light and up to %1 bounces of it").arg(*options.bounces);
    return {
        {"Method",
         QString("Monte Carlo path tracing of %1, with the lights switched and dimmed as in the schedule.").arg(light)},
        {"Precision", QString("Each point is sampled until its standard error is under %1 or %2. The error shown is "
                              "that of the worst point.")
                          .arg(quantity(options.precision, "%"), quantity(negligibleLux, "lx"))}};
}

Table::Row summaryRow(const Meter& meter, const MeterReading& reading)
{
    const auto target = [](std::optional<double> least) { return least ? "≥ " + shortFigure(*least) : QString(); };
    return {meter.name,
            gridFigure(meter),
            shortFigure(meter.maintenance),
            meanFigure(meter, reading),
            {target(meter.target.lux), ink::muted},
            luxFigure(reading.min),
            luxFigure(reading.max),
            uniformityFigure(meter, reading),
            {target(meter.target.uniformity), ink::muted},
            errorFigure(reading),
            verdictOf(meter, reading)};
}

void drawVerdict(Flow& flow, const Meter& meter, const MeterReading& reading)
{
    const Table::Cell verdict = verdictOf(meter, reading);
    flow.paragraph(verdict.text, {20, QFont::DemiBold, verdict.color});
    const auto check = [&](const QString& what, double value, std::optional<double> least, const QString& unit) {
        if (least)
            flow.paragraph(QString("%1 %2 the target of %3%4.")
                               .arg(what, value >= *least ? "meets" : "falls short of", shortFigure(*least), unit));
    };
    check("The mean", reading.mean, meter.target.lux, " lx");
    check("Uniformity", reading.uniformity, meter.target.uniformity, "");
    flow.skip(4 * mm);
}

QString vectorFigure(const dvec3& vector)
{
    return shortFigure(vector.x) + ", " + shortFigure(vector.y) + ", " + shortFigure(vector.z);
}

void drawMeterPage(QPainter& painter, const QRectF& body, const Meter& meter, const MeterReading& reading,
                   const MeasureOptions& options)
{
    constexpr double panelWidth = 72 * mm;
    drawMeterMap(painter, body.adjusted(0, 0, -panelWidth - 12 * mm, 0), meter, reading);
    Flow flow{painter, body.adjusted(body.width() - panelWidth, 0, 0, 0)};
    drawVerdict(flow, meter, reading);
    flow.figure("Mean", meanFigure(meter, reading) + " lx");
    flow.figure("Minimum", luxFigure(reading.min) + " lx");
    flow.figure("Maximum", luxFigure(reading.max) + " lx");
    flow.figure("Uniformity", uniformityFigure(meter, reading));
    flow.skip(5 * mm);
    const Aim aim = aimOf(meter.direction, meter.across);
    flow.figure("Size", sizeFigure(*meter.size), bodyStyle);
    flow.figure("Points", gridFigure(meter), bodyStyle);
    flow.figure("Centre", vectorFigure(meter.position) + " m", bodyStyle);
    flow.figure("Faces", vectorFigure(aim.direction), bodyStyle);
    flow.figure("Width runs along", vectorFigure(aim.across), bodyStyle);
    flow.figure("Maintenance factor", shortFigure(meter.maintenance), bodyStyle);
    flow.figure("Standard error", errorFigure(reading), bodyStyle);
    flow.skip(4 * mm);
    for (const auto& [topic, text] : methodNotes(options)) {
        flow.paragraph(topic, {noteStyle.points, QFont::DemiBold});
        flow.paragraph(text, noteStyle);
        flow.skip(1.5 * mm);
    }
}

} // namespace

Pages meterPages(const std::vector<Meter>& meters, const std::vector<MeterReading>& readings,
                 const MeasureOptions& options, const QSizeF& paper)
{
    Table summary{.columns = {{"Meter", Qt::AlignLeft},
                              {"Points"},
                              {"Maintenance"},
                              {"Mean lx"},
                              {"Target"},
                              {"Min lx"},
                              {"Max lx"},
                              {"Uniformity"},
                              {"Target"},
                              {"Error"},
                              {"Verdict"}},
                  .notes = methodNotes(options)};
    summary.notes.push_back({"Figures",
                             "Grids are read at the centres of their cells. Every figure includes the meter's "
                             "maintenance factor. Uniformity is the minimum over the mean. Only lights count: "
                             "not ambient fill, nor surfaces that glow."});
    summary.notes.push_back({"Limits",
                             "The error is that of the calculation. A real room will also differ from its model, "
                             "in its surfaces, its furniture and the tolerances of its luminaires."});
    Pages maps;
    for (size_t i = 0; i < meters.size(); ++i) {
        summary.rows.push_back(summaryRow(meters[i], readings[i]));
        const auto draw = [meter = meters[i], reading = readings[i], options](QPainter& painter, const QRectF& body) {
            drawMeterPage(painter, body, meter, reading, options);
        };
        if (meters[i].size)
            maps.push_back({"Illuminance", meters[i].name, draw});
    }
    Pages pages = pagesOf(summary, "Illuminance", paper);
    std::ranges::move(maps, std::back_inserter(pages));
    return pages;
}

} // namespace lampwright
