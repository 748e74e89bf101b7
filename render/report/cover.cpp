#include "render/report/cover.h"

#include "render/report/method.h"
#include "render/report/numbers.h"
#include "render/report/schedule.h"
#include "render/trace/reading_notes.h"

namespace lampwright {
namespace {

/// Side by side.
void drawCredits(Flow& flow, const ReportOptions& options)
{
    QRectF place(flow.room.topLeft(), QSizeF(flow.room.width() / 3, 0));
    for (const auto& [label, text] : {std::pair("Prepared for", options.client),
                                      {"Prepared by", options.author},
                                      {"Date", dateText(options.date)}}) {
        if (text.isEmpty())
            continue;
        Flow column{flow.painter, place.adjusted(0, 0, -5 * mm, 0)};
        column.paragraph(label, noteStyle);
        column.paragraph(text, {10}, 3);
        flow.room.setTop(std::max(flow.room.top(), column.room.top()));
        place.translate(place.width(), 0);
    }
}

/// Of those that have targets.
void drawPasses(Flow& flow, const QString& label, const std::vector<Verdict>& verdicts)
{
    const auto held = std::ssize(verdicts) - std::ranges::count(verdicts, Verdict::NoTarget);
    const auto passed = std::ranges::count(verdicts, Verdict::Pass);
    if (held > 0)
        flow.figure(label, QString("%1 of %2").arg(passed).arg(held),
                    {strongStyle.points, strongStyle.weight, passed == held ? ink::pass : ink::fail});
}

void drawMainFigures(Flow& flow, const Scene& scene, const Inventory& inventory, const ReportReadings& readings)
{
    const Totals totals = totalsOf(inventory.lights);
    flow.heading("In brief");
    std::vector<Verdict> verdicts;
    double area = 0;
    for (const RoomReading& room : readings.rooms) {
        verdicts.push_back(verdictOf(room));
        area += room.area;
    }
    if (!readings.rooms.empty())
        flow.figure("Rooms", QString("%1, of %2").arg(readings.rooms.size()).arg(quantity(area, "m²")));
    drawPasses(flow, "Rooms that meet their targets", verdicts);
    flow.figure("Lights", QString::number(inventory.lights.size()));
    if (totals.lumens > 0)
        flow.figure("Flux at full", totals.lumensText(totals.lumens));
    if (totals.withWatts > 0) {
        flow.figure("Power at full", totals.wattsText(totals.watts));
        if (totals.wattsAsSet != totals.watts)
            flow.figure("Power as set", totals.wattsText(totals.wattsAsSet));
    }
    verdicts.clear();
    for (size_t i = 0; i < readings.meters.size(); ++i)
        verdicts.push_back(verdictOf(scene.meters[i], readings.meters[i]));
    drawPasses(flow, readings.rooms.empty() ? "Targets met" : "Meters that meet their targets", verdicts);
    flow.skip(2 * mm);
    if (const QStringList gaps = gapTexts(scene); !gaps.isEmpty())
        flow.paragraph(
            (gaps.size() == 1 ? "Incomplete: " : QString("Incomplete in %1 ways. The first: ").arg(gaps.size())) +
                gaps[0],
            {noteStyle.points, QFont::DemiBold, ink::fail}, 6);
}

} // namespace

Page coverPage(const Scene& scene, const Inventory& inventory, const ReportReadings& readings,
               const ReportOptions& options, const CoverView& view, const QImage& logo, const Pages& pages)
{
    std::vector<std::pair<QString, size_t>> contents;
    for (size_t i = 0; i < pages.size(); ++i)
        if (contents.empty() || contents.back().first != pages[i].section)
            contents.emplace_back(pages[i].section, i + 2);

    const auto draw = [&scene, &inventory, &readings, options, view, logo, contents](QPainter& painter,
                                                                                     const QRectF& body) {
        constexpr double panelWidth = 62 * mm;
        Flow main{painter, body.adjusted(0, -10 * mm, -panelWidth - 10 * mm, 0)};
        Flow panel{painter, body.adjusted(body.width() - panelWidth, -10 * mm, 0, 0)};
        drawLogo(painter, {panel.room.topLeft(), QSizeF(panelWidth, 19 * mm)}, logo);
        panel.skip(23 * mm);
        main.paragraph("Lighting report", {11, QFont::DemiBold, ink::accent});
        main.paragraph(options.title, {options.title.size() > 32 ? 18.0 : 28.0, QFont::DemiBold}, 2);
        main.skip(4 * mm);
        drawCredits(main, options);
        main.skip(5 * mm);

        const QSizeF most = main.room.size() - QSizeF(0, 11 * mm);
        const QRectF picture(main.room.topLeft(), QSizeF(view.image.size()).scaled(most, Qt::KeepAspectRatio));
        painter.drawImage(picture, view.image);
        main.skip(picture.height() + 1.5 * mm);
        main.paragraph(view.caption, noteStyle);
        if (!readings.rooms.empty() || !readings.meters.empty())
            main.paragraph(noCertificate, noteStyle);
        main.paragraph(stateText(options), noteStyle);

        drawMainFigures(panel, scene, inventory, readings);
        panel.skip(4 * mm);
        panel.heading("Contents");
        for (const auto& [section, number] : contents)
            panel.figure(section, QString::number(number), bodyStyle);
    };
    return {{}, {}, draw};
}

QString stateText(const ReportOptions& options)
{
    if (!options.look.isEmpty())
        return QString("Lights as in the look “%1”").arg(options.look);
    return options.cueTime ? QString("Lights as at %1 s of the cues").arg(*options.cueTime) : QString();
}

QString dateText(const QDate& date)
{
    return QLocale::c().toString(date, "d MMMM yyyy");
}

} // namespace lampwright
