#include "render/report/meter_pages.h"

#include "render/report/figure_cells.h"
#include "render/report/meter_map.h"
#include "render/report/method.h"
#include "render/report/numbers.h"
#include "render/scene/meter_grid.h"
#include "render/scene/words.h"
#include "render/trace/reading_notes.h"

namespace lampwright {
namespace {

/// A meter's figures, each with a target if it can have one.
std::vector<Figure> summaryColumns()
{
    return figuresOf(MeterReading{.ugr = 0}, {.lux = 0, .uniformity = 0, .ugr = 0});
}

QString errorFigure(const MeterReading& reading)
{
    return "±" + fixedFigure(reading.worstError, 2) + (reading.settled() ? "%" : "%, unsettled");
}

QString gridFigure(const Meter& meter, const MeterReading& reading)
{
    const ivec2 cells = cellsOf(meter);
    const auto count = std::ranges::count_if(reading.points, &PointReading::counts);
    return (count < std::ssize(reading.points) ? QString("%1 of ").arg(count) : "") +
           (meter.size ? QString("%1 × %2").arg(cells.x).arg(cells.y) : "1");
}

/// Empty for a plain meter.
QString meterKindText(const Meter& meter)
{
    switch (meter.kind) {
    case MeterKind::Plane:
        return meter.task ? "Task area" : "";
    case MeterKind::Cylindrical:
        return "Cylindrical";
    case MeterKind::Glare:
        return "Glare";
    }
    return {};
}

Table::Row summaryRow(const Meter& meter, const MeterReading& reading)
{
    Table::Row row{meter.name, meterKindText(meter), gridFigure(meter, reading), shortFigure(meter.maintenance)};
    const std::vector<Figure> all = figuresOf(reading, meter.target);
    for (const Figure& column : summaryColumns()) {
        const Figure* figure = findFigure(all, *column.kind);
        // Of the figures, only UGR can be absent.
        row.emplace_back(figure ? printed(*figure) : meter.kind == MeterKind::Glare ? "None" : "");
        if (column.target)
            row.emplace_back(figure ? printedTarget(*figure) : "", ink::muted);
    }
    row.insert(row.end(), {errorFigure(reading), verdictCell(verdictOf(meter, reading))});
    return row;
}

void drawVerdict(Flow& flow, const Meter& meter, const MeterReading& reading)
{
    const Table::Cell verdict = verdictCell(verdictOf(meter, reading));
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
    if (const QString kind = meterKindText(meter); !kind.isEmpty())
        flow.figure("Kind", kind, bodyStyle);
    flow.figure("Size", sizeFigure(*meter.size), bodyStyle);
    flow.figure("Points", gridFigure(meter, reading), bodyStyle);
    flow.figure("Centre", vectorFigure(meter.position) + " m", bodyStyle);
    flow.figure(meter.kind == MeterKind::Glare ? "Eyes look along" : "Faces", vectorFigure(aim.direction), bodyStyle);
    flow.figure("Width runs along", vectorFigure(aim.across), bodyStyle);
    flow.figure("Maintenance factor", shortFigure(meter.maintenance), bodyStyle);
    flow.figure("Worst standard error", errorFigure(reading), bodyStyle);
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
    Table summary{.columns = {{"Meter", Qt::AlignLeft}, {"Kind", Qt::AlignLeft}, {"Points"}, {"Maintenance"}},
                  .notes = methodNotes(options)};
    for (const Figure& column : summaryColumns()) {
        summary.columns.push_back({column.kind->heading()});
        if (column.target)
            summary.columns.push_back({"Target"});
    }
    summary.columns.insert(summary.columns.end(), {{"Error"}, {"Verdict"}});
    summary.notes.push_back(
        {"Figures", "Grids are read at the centres of their cells. Every figure includes the meter's "
                    "maintenance factor. Uniformity is the minimum over the mean. Only lights count: "
                    "surfaces that glow do not. In a room, points outside it or inside furniture do not count."});
    if (std::ranges::count(meters, MeterKind::Cylindrical, &Meter::kind) > 0)
        summary.notes.push_back({"Cylindrical", "The vertical illuminance, as a mean all round each point."});
    if (std::ranges::count(meters, MeterKind::Glare, &Meter::kind) > 0)
        summary.notes.push_back({"Glare", "The highest UGR of the meter's eyes, for new luminaires. Its lux are those "
                                          "at the eyes. EN 12464-1's limits strictly apply to the table method."});
    if (const auto first = std::ranges::find_if_not(readings, &MeterReading::settled); first != readings.end())
        summary.notes.push_back(
            {"Not settled", QString("Such a meter neither passes nor fails. The first is “%1”: %2")
                                .arg(isolated(meters[first - readings.begin()].name), whyUnsettled(*first))});
    if (const QStringList notes = meterNotes(scene); !notes.isEmpty())
        summary.notes.push_back({"Pictures", notes.join(' ')});
    summary.notes.push_back(
        {"Limits",
         "The error is that of the calculation, at the worst point. A real room will also differ from its model, "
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
    append(pages, std::move(maps));
    return pages;
}

} // namespace lampwright
