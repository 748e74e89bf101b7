#include "render/report/report.h"

#include "render/design/room_check.h"
#include "render/formats/files.h"
#include "render/formats/outside.h"
#include "render/report/cover.h"
#include "render/report/daylight_pages.h"
#include "render/report/logo.h"
#include "render/report/meter_pages.h"
#include "render/report/method.h"
#include "render/report/parts_pages.h"
#include "render/report/plot.h"
#include "render/report/room_pages.h"
#include "render/report/schedule.h"
#include "render/report/setup/setup_sheet.h"
#include "render/trace/measure.h"
#include "render/trace/reading_notes.h"

#include <QBuffer>
#include <QFileInfo>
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
        .notes = {
            {"Open", "It could change the readings, so no room or meter passes until it is supplied or settled."}}};
    for (const QString& gap : gapTexts(scene))
        table.rows.push_back({gap, {"Open", ink::fail}});
    for (const QString& note : modelNotes(scene))
        table.rows.push_back({note, {"Note", ink::muted}});
    return table;
}

/// A task area is shown as its room has read it, and with the targets that it is held to there.
void adoptTaskAreas(std::vector<Meter>& meters, ReportReadings& readings)
{
    const std::unordered_map<Id, size_t> places = placesOf(meters);
    for (const RoomReading& room : readings.rooms) {
        for (const AreaReading& task : room.tasks) {
            if (const auto place = places.find(task.meter.id); place != places.end()) {
                meters[place->second] = task.meter;
                readings.meters[place->second] = task.reading;
            }
        }
    }
}

/// All but the cover.
Pages reportPages(const Scene& scene, const Inventory& inventory, const ReportReadings& readings,
                  const ReportOptions& options, const Progress& progress)
{
    const QSizeF paper = sizeOfPaper(options.paper);
    Pages pages;
    if (!scene.rooms.empty())
        append(pages, pagesOf(roomSummaryOf(scene, readings.rooms), "Summary", paper));
    append(pages, plotPages(scene, inventory, options, paper, progress.stage(0, 0.3)));
    if (!scene.rooms.empty()) {
        append(pages, roomPages(scene, inventory, readings.rooms, paper, progress.stage(0.3, 0.6)));
        pages.push_back(roomMethodPage(scene, options.measuring));
    }
    if (const Light* sky = mainSkyOf(scene); sky && sky->enabled)
        append(pages, daylightPages(scene, DaylightStudies().study(scene, Site(scene), progress.stage(0.6, 1)), paper));
    if (inventory.hasPartsList) {
        append(pages, pagesOf(partsListOf(inventory), "Parts list", paper));
        append(pages, luminairePages(inventory));
    }
    if (!scene.lights.empty())
        append(pages, pagesOf(scheduleOf(scene, inventory), "Schedule", paper));
    append(pages, curvePages(curvesWithoutPages(inventory)));
    if (!scene.meters.empty())
        append(pages, meterPages(scene, readings.meters, options.measuring, paper));
    if (const Table doubts = doubtsOf(scene); !doubts.rows.empty())
        append(pages, pagesOf(doubts, "Doubts", paper));
    if (!scene.cues.empty())
        append(pages, pagesOf(cueListOf(scene), "Cues", paper));
    return pages;
}

QByteArray pdfOf(const Pages& pages, const ReportOptions& options, const QImage& logo, const Progress& progress)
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
        const QString number = QString("Page %1 of %2").arg(i + 1).arg(pages.size());
        drawPage(painter, pages[i], paper,
                 i == 0 && !options.isSetupSheet ? PageMargins{"Made with " + pdf.creator(), number}
                                                 : PageMargins{footerOf(options), number, logo});
    }
    painter.end();
    return buffer.data();
}

/// One sheet under the other.
QByteArray svgOf(const Pages& pages, const ReportOptions& options, const QImage& logo)
{
    QSizeF size(0, 0);
    for (const Page& page : pages)
        size = {std::max(size.width(), page.paper.width()), size.height() + page.paper.height()};
    QBuffer buffer;
    QSvgGenerator svg;
    svg.setOutputDevice(&buffer);
    svg.setResolution(sheetDotsPerInch);
    svg.setSize(size.toSize());
    svg.setViewBox(QRectF({}, size));
    svg.setTitle(pages.front().section);
    svg.setDescription("Made with Lampwright " LAMPWRIGHT_VERSION);
    QPainter painter(&svg);
    painter.fillRect(svg.viewBoxF(), ink::white);
    for (const Page& page : pages) {
        drawPage(painter, page, page.paper, {footerOf(options), {}, logo});
        painter.translate(0, page.paper.height());
    }
    painter.end();
    // The font is not embedded, and Qt names no second choice.
    return withWholeLines(buffer.buffer())
        .replace("font-family=\"Inter\"", "font-family=\"Inter, Helvetica, Arial, sans-serif\"");
}

QByteArray plotsAsSvg(const Scene& scene, const Inventory& inventory, const ReportOptions& options,
                      const Progress& progress)
{
    const QImage logo = readLogo(options.logo);
    const Pages plots = plotPages(scene, inventory, options, sizeOfPaper(options.paper), progress);
    return svgOf(options.cutHeight ? Pages{plots[storeyAtHeight(storeysOf(scene.rooms), *options.cutHeight)]} : plots,
                 options, logo);
}

QByteArray reportAsPdf(Scene scene, const Inventory& inventory, const ReportOptions& options, ReportReadings& readings,
                       const Progress& progress)
{
    requireAgreement(scene, Taking::Images);
    const QImage logo = readLogo(options.logo);
    if (options.isSetupSheet)
        return pdfOf(setupPages(scene, options, sizeOfPaper(options.paper), progress.stage(0, 0.95)), options, logo,
                     progress.stage(0.95, 1));
    shareMaintenance(scene);
    const double measured = scene.meters.empty() ? 0 : 0.3;
    const auto rooms = static_cast<double>(scene.rooms.size());
    const double checked = std::lerp(measured, 0.85, rooms / (rooms + 10));
    readings = {measure(scene, options.measuring, progress.stage(0, measured)),
                checkRooms(scene, options.measuring, progress.stage(measured, checked))};
    adoptTaskAreas(scene.meters, readings);
    const CoverView view = coverViewOf(scene, options, progress.stage(checked, 0.88));
    Pages pages = reportPages(scene, inventory, readings, options, progress.stage(0.88, 0.95));
    pages.insert(pages.begin(), coverPage(scene, inventory, readings, options, view, logo, pages));
    return pdfOf(pages, options, logo, progress.stage(0.95, 1));
}

} // namespace

MissingFiles missingFilesFor(const QString& path)
{
    return suffixOf(path) == "csv" ? MissingFiles::AllowModels : MissingFiles::Refuse;
}

ReportReadings writeReport(const Scene& scene, const Scene& base, const QString& path, const ReportOptions& options,
                           const Progress& progress)
{
    requireFiles(scene, path, missingFilesFor(path));
    requireUnused(scene, path);
    if (QFileInfo::exists(path) && QFileInfo(path) == QFileInfo(options.logo))
        throw Error(path + ": that is the logo; choose another name");
    ReportReadings readings;
    QByteArray bytes;
    if (suffixOf(path) == "csv") // Without the byte order mark, Excel takes the text for a local code page.
        bytes = "\xEF\xBB\xBF" + scheduleAsCsv(scene.lights).toUtf8();
    else if (suffixOf(path) == "svg")
        bytes = plotsAsSvg(scene, Inventory(scene, base), options, progress);
    else
        bytes = reportAsPdf(scene, Inventory(scene, base), options, readings, progress);
    progress.report(1);
    writeFile(path, bytes);
    return readings;
}

} // namespace lampwright
