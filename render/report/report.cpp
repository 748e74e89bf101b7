#include "render/report/report.h"

#include "render/formats/files.h"
#include "render/formats/outside.h"
#include "render/report/cover.h"
#include "render/report/meter_pages.h"
#include "render/report/plot.h"
#include "render/report/schedule.h"
#include "render/trace/measure.h"
#include "render/trace/reading_notes.h"
#include "render/trace/traced_still.h"

#include <QBuffer>
#include <QPdfWriter>
#include <QSvgGenerator>

namespace lampwright {
namespace {

/// Landscape, in the sheet's units.
QSizeF sizeOfPaper(Paper paper)
{
    constexpr std::array ids{QPageSize::A4, QPageSize::Letter, QPageSize::A3};
    return QPageSize::size(ids[static_cast<size_t>(paper)], QPageSize::Millimeter).transposed() * mm;
}

QString footerOf(const ReportOptions& options)
{
    QStringList parts{stateText(options), options.title, options.client, options.author, dateText(options.date)};
    parts.removeAll(QString());
    return joinedNames(parts, "   ·   ");
}

Table doubtsOf(const Scene& scene)
{
    Table table{
        .columns = {{"In the scene's files", Qt::AlignLeft}, {"State"}},
        .notes = {{"Open", "It could change the readings, so no meter passes until it is supplied or settled."}}};
    for (const QString& gap : gapTexts(scene))
        table.rows.push_back({gap, {"Open", ink::fail}});
    for (const QString& note : modelNotes(scene))
        table.rows.push_back({note, {"Note", ink::muted}});
    return table;
}

Pages reportPages(const Scene& scene, const ReportOptions& options, const std::vector<MeterReading>& readings,
                  const Progress& progress)
{
    const QSizeF paper = sizeOfPaper(options.paper);
    const QImage view = tracedStill(scene, options.pictureSize, View::Lit,
                                    {options.pictureSamples, options.measuring.bounces}, progress.stage(0, 0.9))
                            .image;
    Pages pages{plotPage(scene, options, paper, progress.stage(0.9, 1))};
    const auto add = [&](Pages more) { std::ranges::move(more, std::back_inserter(pages)); };
    const Curves curves = curvesOf(scene.lights);
    if (!scene.lights.empty())
        add(pagesOf(scheduleOf(scene.lights, curves), "Schedule", paper));
    add(curvePages(curves));
    if (!scene.meters.empty())
        add(meterPages(scene, readings, options.measuring, paper));
    if (const Table doubts = doubtsOf(scene); !doubts.rows.empty())
        add(pagesOf(doubts, "Doubts", paper));
    if (!scene.cues.empty())
        add(pagesOf(cueListOf(scene), "Cues", paper));
    pages.insert(pages.begin(), coverPage(scene, options, view, readings, pages));
    return pages;
}

QByteArray pdfOf(const Pages& pages, const ReportOptions& options, const Progress& progress)
{
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter pdf(&buffer);
    pdf.setTitle(options.title);
    pdf.setCreator("Lampwright " LAMPWRIGHT_VERSION);
    pdf.setResolution(sheetDotsPerInch);
    QPainter painter;
    for (size_t i = 0; i < pages.size(); ++i) {
        progress.report(static_cast<double>(i) / static_cast<double>(pages.size()));
        const QSizeF paper = pages[i].paper.isEmpty() ? sizeOfPaper(options.paper) : pages[i].paper;
        pdf.setPageLayout({QPageSize(paper.transposed() / mm, QPageSize::Millimeter), QPageLayout::Landscape, {}});
        if (i == 0) {
            painter.begin(&pdf);
            painter.setRenderHint(QPainter::LosslessImageRendering);
        } else {
            pdf.newPage();
        }
        drawPage(painter, pages[i], paper, i == 0 ? "Made with " + pdf.creator() : footerOf(options),
                 QString("Page %1 of %2").arg(i + 1).arg(pages.size()));
    }
    painter.end();
    return buffer.data();
}

QByteArray svgOf(const Page& page, const ReportOptions& options)
{
    QBuffer buffer;
    QSvgGenerator svg;
    svg.setOutputDevice(&buffer);
    svg.setResolution(sheetDotsPerInch);
    svg.setSize(page.paper.toSize());
    svg.setViewBox(QRectF({}, page.paper));
    svg.setTitle(page.section);
    svg.setDescription("Made with Lampwright " LAMPWRIGHT_VERSION);
    QPainter painter(&svg);
    painter.fillRect(svg.viewBoxF(), ink::white);
    drawPage(painter, page, page.paper, footerOf(options), {});
    painter.end();
    // The font is not embedded, and Qt names no second choice.
    return withWholeLines(buffer.buffer())
        .replace("font-family=\"Inter\"", "font-family=\"Inter, Helvetica, Arial, sans-serif\"");
}

} // namespace

MissingFiles missingFilesFor(const QString& path)
{
    return suffixOf(path) == "csv" ? MissingFiles::AllowModels : MissingFiles::Refuse;
}

std::vector<MeterReading> writeReport(const Scene& scene, const QString& path, const ReportOptions& options,
                                      const Progress& progress)
{
    requireFiles(scene, path, missingFilesFor(path));
    requireUnused(scene, path);
    std::vector<MeterReading> readings;
    QByteArray bytes;
    if (suffixOf(path) == "csv") {
        // Without the byte order mark, Excel takes the text for a local code page.
        bytes = "\xEF\xBB\xBF" + scheduleAsCsv(scene.lights).toUtf8();
    } else if (suffixOf(path) == "svg") {
        bytes = svgOf(plotPage(scene, options, sizeOfPaper(options.paper), progress), options);
    } else {
        requireAgreement(scene, Taking::Images);
        const double measured = scene.meters.empty() ? 0 : 0.3;
        readings = measure(scene, options.measuring, progress.stage(0, measured));
        const Pages pages = reportPages(scene, options, readings, progress.stage(measured, 0.95));
        bytes = pdfOf(pages, options, progress.stage(0.95, 1));
    }
    progress.report(1);
    writeFile(path, bytes);
    return readings;
}

} // namespace lampwright
