#include "render/report/cover.h"

#include "render/report/numbers.h"
#include "render/report/schedule.h"
#include "render/trace/reading_notes.h"

namespace lampwright {
namespace {

void drawCredits(Flow& flow, const ReportOptions& options)
{
    for (const auto& [label, text] : {std::pair("Prepared for", options.client),
                                      {"Prepared by", options.author},
                                      {"Date", dateText(options.date)}}) {
        if (text.isEmpty())
            continue;
        flow.paragraph(label, noteStyle);
        flow.paragraph(text, {10}, 3);
        flow.skip(2 * mm);
    }
}

void drawMainFigures(Flow& flow, const Scene& scene, const std::vector<MeterReading>& readings)
{
    const Totals totals = totalsOf(scene.lights);
    flow.heading("In brief");
    flow.figure("Lights", QString::number(scene.lights.size()));
    if (totals.lumens > 0)
        flow.figure("Flux at full", (totals.withoutLumens > 0 ? "at least " : "") + quantity(totals.lumens, "lm"));
    if (totals.withWatts > 0) {
        const QString bound = totals.withoutWatts > 0 ? "at least " : "";
        flow.figure("Power at full", bound + quantity(totals.watts, "W"));
        if (totals.wattsAsSet != totals.watts)
            flow.figure("Power as set", bound + quantity(totals.wattsAsSet, "W"));
    }
    int targets = 0;
    int met = 0;
    for (size_t i = 0; i < readings.size(); ++i) {
        targets += hasTarget(scene.meters[i]);
        met += verdictOf(scene.meters[i], readings[i]) == Verdict::Pass;
    }
    if (targets > 0)
        flow.figure("Targets met", QString("%1 of %2").arg(met).arg(targets),
                    {strongStyle.points, strongStyle.weight, met == targets ? ink::pass : ink::fail});
    flow.skip(2 * mm);
    if (const QStringList gaps = gapTexts(scene); !gaps.isEmpty())
        flow.paragraph(
            (gaps.size() == 1 ? "Incomplete: " : QString("Incomplete in %1 ways. The first: ").arg(gaps.size())) +
                gaps[0],
            {noteStyle.points, QFont::DemiBold, ink::fail}, 6);
}

} // namespace

Page coverPage(const Scene& scene, const ReportOptions& options, const QImage& view,
               const std::vector<MeterReading>& readings, const Pages& pages)
{
    std::vector<std::pair<QString, size_t>> contents;
    for (size_t i = 0; i < pages.size(); ++i)
        if (contents.empty() || contents.back().first != pages[i].section)
            contents.emplace_back(pages[i].section, i + 2);

    const auto draw = [=](QPainter& painter, const QRectF& body) {
        constexpr double panelWidth = 56 * mm;
        Flow main{painter, body.adjusted(0, -8 * mm, 0, 0)};
        main.paragraph("Lighting report", {11, QFont::DemiBold, ink::accent});
        main.paragraph(options.title, {options.title.size() > 40 ? 18.0 : 28.0, QFont::DemiBold}, 2);
        main.skip(6 * mm);

        Flow panel{painter, main.room.adjusted(body.width() - panelWidth, -mm, 0, 0)};
        const QSizeF most = main.room.size() - QSizeF(panelWidth + 10 * mm, 7 * mm);
        const QRectF picture(main.room.topLeft(), QSizeF(view.size()).scaled(most, Qt::KeepAspectRatio));
        painter.drawImage(picture, view);
        main.skip(picture.height() + 1.5 * mm);
        main.paragraph("The view from the project's camera, path-traced.", noteStyle);
        main.paragraph(stateText(options), noteStyle);

        drawCredits(panel, options);
        panel.skip(4 * mm);
        drawMainFigures(panel, scene, readings);
        panel.skip(6 * mm);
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
