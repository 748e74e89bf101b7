#include "render/report/meter_pages.h"

#include "render/report/meter_map.h"
#include "render/report/numbers.h"
#include "render/report/table.h"
#include "render/scene/meter_grid.h"
#include "render/scene/words.h"
#include "render/trace/reading_notes.h"

namespace lampwright {
namespace {

QString printed(const Figure& figure)
{
    const auto [value, decimals] = figure.rounded();
    return fixedFigure(value, decimals);
}

QString printedTarget(const Figure& figure)
{
    const char* bound = figure.kind->goal == FigureKind::Goal::AtLeast ? "≥ " : "≤ ";
    return figure.target ? bound + figure.targetText(QLocale::c()) : QString();
}

/// A meter's figures, each with a target if it can have one.
std::vector<Figure> summaryColumns()
{
    return figuresOf({}, {.lux = 0, .uniformity = 0});
}

QString errorFigure(const MeterReading& reading)
{
    return "±" + fixedFigure(reading.worstError, 2) + (reading.settled() ? "%" : "%, unsettled");
}

QString gridFigure(const Meter& meter)
{
    const ivec2 cells = cellsOf(meter);
    return meter.size ? QString("%1 × %2").arg(cells.x).arg(cells.y) : "1";
}

Table::Cell verdictCell(const Meter& meter, const MeterReading& reading)
{
    switch (verdictOf(meter, reading)) {
    case Verdict::NoTarget:
        return {"No target", ink::muted};
    case Verdict::Unsettled:
        return {"Not settled", ink::accent};
    case Verdict::Incomplete:
        return {"Incomplete", ink::accent};
    case Verdict::Pass:
        return {"Pass", ink::pass};
    case Verdict::Fail:
        return {"Fail", ink::fail};
    }
    return QString();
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
    Table::Row row{meter.name, gridFigure(meter), shortFigure(meter.maintenance)};
    for (const Figure& column : summaryColumns()) {
        const Figure figure = figureOf(*column.kind, reading, meter.target);
        row.emplace_back(printed(figure));
        if (column.target)
            row.emplace_back(printedTarget(figure), ink::muted);
    }
    row.insert(row.end(), {errorFigure(reading), verdictCell(meter, reading)});
    return row;
}

void drawVerdict(Flow& flow, const Meter& meter, const MeterReading& reading)
{
    const Table::Cell verdict = verdictCell(meter, reading);
    flow.paragraph(verdict.text, {20, QFont::DemiBold, verdict.color});
    if (!reading.settled())
        flow.paragraph("These figures are uncertain: " + whyUnsettled(reading));
    for (const Figure& figure : figuresOf(reading, meter.target))
        if (figure.target && reading.settled())
            flow.paragraph(QString("%1 %2 the target of %3.")
                               .arg(capitalised(figure.kind->name), figure.meetsTarget() ? "meets" : "misses",
                                    figure.kind->withUnit(figure.targetText(QLocale::c()))));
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
    for (const Figure& figure : figuresOf(reading, meter.target))
        flow.figure(figure.kind->label, figure.kind->withUnit(printed(figure)));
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

Pages meterPages(const Scene& scene, const std::vector<MeterReading>& readings, const MeasureOptions& options,
                 const QSizeF& paper)
{
    const std::vector<Meter>& meters = scene.meters;
    Table summary{.columns = {{"Meter", Qt::AlignLeft}, {"Points"}, {"Maintenance"}}, .notes = methodNotes(options)};
    for (const Figure& column : summaryColumns()) {
        summary.columns.push_back({column.kind->heading()});
        if (column.target)
            summary.columns.push_back({"Target"});
    }
    summary.columns.insert(summary.columns.end(), {{"Error"}, {"Verdict"}});
    summary.notes.push_back({"Figures",
                             "Grids are read at the centres of their cells. Every figure includes the meter's "
                             "maintenance factor. Uniformity is the minimum over the mean. Only lights count: "
                             "surfaces that glow do not."});
    if (const auto first = std::ranges::find_if_not(readings, &MeterReading::settled); first != readings.end())
        summary.notes.push_back(
            {"Not settled", QString("Such a meter neither passes nor fails. The first is “%1”: %2")
                                .arg(isolated(meters[first - readings.begin()].name), whyUnsettled(*first))});
    if (const QStringList notes = meterNotes(scene); !notes.isEmpty())
        summary.notes.push_back({"Pictures", notes.join(' ')});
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
