#include "render/formats/plans.h"

#include "render/formats/dxf/read.h"
#include "render/formats/dxf/unit.h"
#include "render/formats/files.h"
#include "render/formats/unread_formats.h"
#include "render/scene/limits.h"
#include "render/scene/rounding.h"

#include <QBuffer>
#include <QFileInfo>
#include <QImageReader>

namespace lampwright {
namespace {

QImage firstPageOf(QByteArray pdf)
{
    constexpr int pixels = 5000; // 0.17 mm on an A1 sheet.
    if (!QImageReader::supportedImageFormats().contains("pdf"))
        throw Error("PDF plans need Qt's PDF image plug-in, which is not installed (on Debian and Ubuntu it is "
                    "qt6-image-formats-plugin-pdf). Or save the page as PNG");
    QBuffer buffer(&pdf);
    QImageReader reader(&buffer, "pdf");
    reader.setScaledSize(reader.size().scaled(pixels, pixels, Qt::KeepAspectRatio));
    reader.setBackgroundColor(Qt::white);
    const QImage page = reader.read();
    if (page.isNull())
        throw Error("it cannot be read as PDF: " + reader.errorString().toLower());
    return page.convertToFormat(QImage::Format_RGBA8888);
}

QString unitCalled(double metres)
{
    const auto known = std::ranges::find(modelUnits, metres, &ModelUnit::metres);
    return known == modelUnits.end() ? QString("%1 m").arg(metres) : QString(known->name).toLower();
}

/// For a drawing that states no unit, or one that cannot be true.
ImportedPlan inGuessedUnit(ImportedPlan plan)
{
    const Drawing& drawing = *plan.underlay.file.drawing;
    const QString cause = drawing.statedUnit == 0
                              ? QString("it states no unit")
                              : QString("it states its unit as %1, which would make it %2")
                                    .arg(unitCalled(drawing.statedUnit), sheetSizeText(drawing, drawing.statedUnit));
    std::vector<double> units(modelUnits.size());
    std::ranges::transform(modelUnits, units.begin(), &ModelUnit::metres);
    units = dxf::plausibleUnits(drawing, units);
    QStringList choices;
    for (const double unit : units)
        choices << QString("%1 (%2)").arg(unitCalled(unit), sheetSizeText(drawing, unit));
    if (units.size() != 1) {
        plan.doubt = cause + (units.empty() ? ", and no usual unit gives it the sizes of a building"
                                            : ", and it could be in " + choices.join(" or "));
        return plan;
    }
    plan.warnings << QString("%1: %2. It is taken to be in %3, as no other unit gives it the sizes of a building.")
                         .arg(QFileInfo(plan.underlay.file.path).fileName(), cause, choices[0]);
    return inUnit(plan, units[0]);
}

} // namespace

QStringList planSuffixes()
{
    return {"dxf", "png", "jpg", "jpeg", "pdf"};
}

FileLink withPlan(FileLink link, const Progress& progress)
{
    const QString suffix = suffixOf(link.path);
    if (!planSuffixes().contains(suffix))
        throw unreadFormat(link.path);
    const QByteArray bytes = link.bytes ? *link.bytes : readFile(link.path, limits::planBytes);
    within(link.path, [&] {
        if (suffix == "dxf")
            link.drawing = std::make_shared<const Drawing>(dxf::read(bytes, progress));
        else
            link.image =
                std::make_shared<const QImage>(suffix == "pdf" ? firstPageOf(bytes) : decodeImage(bytes, link.path));
    });
    return link;
}

ImportedPlan importPlan(const QString& path, std::optional<double> metresPerUnit, const Progress& progress)
{
    ImportedPlan plan;
    Underlay& underlay = plan.underlay;
    underlay.name = QFileInfo(path).completeBaseName();
    underlay.file = withPlan({.path = QFileInfo(path).absoluteFilePath()}, progress);
    if (const QImage* image = underlay.file.image.get()) {
        constexpr double firstSize = 20; // m
        underlay.scale = roundedToDigits(firstSize / std::max(image->width(), image->height()), 2);
        underlay.position = withoutNoise(-boundsOf(underlay).centre());
        return plan;
    }
    if (metresPerUnit || dxf::hasPlausibleUnit(*underlay.file.drawing))
        return inUnit(plan, metresPerUnit.value_or(underlay.file.drawing->statedUnit));
    return inGuessedUnit(plan);
}

ImportedPlan inUnit(ImportedPlan plan, double metresPerUnit)
{
    constexpr double farFromOrigin = 1000; // m
    Underlay& underlay = plan.underlay;
    plan.doubt.clear();
    underlay.scale = metresPerUnit;
    underlay.position = dvec3(0);
    if (const dvec3 centre = boundsOf(underlay).centre(); length(centre) > farFromOrigin) {
        underlay.position = roundedToStep(-centre, 1);
        plan.warnings << QString("%1 lay %2 km from the origin, and is moved there.")
                             .arg(QFileInfo(underlay.file.path).fileName())
                             .arg(roundedToDigits(length(centre) / 1000, 3));
    }
    return plan;
}

QString sheetSizeText(const Drawing& drawing, double metresPerUnit)
{
    const dvec2 size = metresPerUnit * (drawing.high - drawing.low);
    return QString("%1 × %2 m").arg(roundedToDigits(size.x, 3)).arg(roundedToDigits(size.y, 3));
}

} // namespace lampwright
