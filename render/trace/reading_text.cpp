#include "render/trace/reading_text.h"

#include "render/trace/meter_ratio.h"
#include "render/trace/reading_notes.h"

#include <QJsonDocument>
#include <QRegularExpression>

namespace lampwright {
namespace {

QString targetsText(const std::vector<Figure>& all)
{
    QStringList parts;
    for (const Figure& figure : all) {
        const QString target = figure.targetText(QLocale::c());
        if (figure.target)
            parts << (*figure.kind->unit ? figure.kind->withUnit(target)
                                         : (figure.kind == &figures::ugr ? "UGR " : "U ") + target);
    }
    return parts.join(", ");
}

} // namespace

QString verdictKey(Verdict verdict)
{
    switch (verdict) {
    case Verdict::NoTarget:
        return {};
    case Verdict::Unsettled:
        return "unsettled";
    case Verdict::Incomplete:
        return "incomplete";
    case Verdict::Pass:
        return "pass";
    case Verdict::Fail:
        return "fail";
    }
    return {};
}

QString csvText(QString text)
{
    static const QRegularExpression formula(R"(^(\s*[=+\-@]|[\t\r]))");
    static const QRegularExpression needsQuotes("[\",;\\t\\r\\n]");
    if (text.contains(formula))
        text.prepend('\'');
    return text.contains(needsQuotes) ? '"' + text.replace('"', "\"\"") + '"' : text;
}

QString alignedTable(std::vector<QStringList> rows)
{
    static const QRegularExpression control(R"([\p{Cc}\p{Zl}\p{Zp}])");
    std::map<qsizetype, qsizetype> widths;
    for (QStringList& row : rows)
        for (qsizetype column = 0; column < row.size(); ++column)
            widths[column] = std::max(widths[column], row[column].replace(control, " ").size());
    QString table;
    for (const QStringList& row : rows) {
        QString line = row[0].leftJustified(widths[0]);
        for (qsizetype column = 1; column < row.size(); ++column)
            line += row[column].rightJustified(widths[column] + 2);
        table += line + '\n';
    }
    return table;
}

QString readingsAsTable(const Scene& scene, const std::vector<MeterReading>& readings)
{
    std::vector<QStringList> rows{{"Meter", "Points"}};
    for (const Figure& figure : figuresOf({}, {}))
        rows[0] << figure.kind->heading();
    const bool hasGlare =
        std::ranges::any_of(readings, [](const MeterReading& reading) { return reading.ugr.has_value(); });
    if (hasGlare)
        rows[0] << figures::ugr.heading();
    rows[0] << "Error";
    if (std::ranges::any_of(scene.meters, hasTarget))
        rows[0] << "Target" << "Result";
    for (size_t i = 0; i < scene.meters.size(); ++i) {
        const MeterReading& reading = readings[i];
        QStringList& row = rows.emplace_back();
        const std::vector<Figure> all = figuresOf(reading, scene.meters[i].target);
        row << scene.meters[i].name << QString::number(std::ranges::distance(reading.counted()));
        for (const Figure& figure : all)
            row << figure.text(QLocale::c(), 1); // One more decimal, for those who ask for a finer precision.
        if (hasGlare && !reading.ugr)
            row << "-";
        row << (reading.settled() ? "" : "unsettled, ") + QString("±%1%").arg(reading.worstError, 0, 'f', 2);
        if (const Verdict verdict = verdictOf(scene.meters[i], reading); verdict != Verdict::NoTarget)
            row << targetsText(all) << (verdict == Verdict::Fail ? "FAIL" : verdictKey(verdict));
    }
    QString ratios;
    for (const MeterRatio& ratio : ratiosOf(scene.meters, readings))
        ratios += alignedTable(
            {{QString("%1 to %2: %3%4")
                  .arg(ratio.lit, ratio.shadow, ratio.text(QLocale::c()), ratio.settled ? "" : ", unsettled")}});
    return alignedTable(std::move(rows)) + (ratios.isEmpty() ? "" : '\n' + ratios);
}

QString readingsAsCsv(const Scene& scene, const std::vector<MeterReading>& readings)
{
    QString csv = "meter,x,y,z,lux,error_lux,settled\n";
    for (size_t i = 0; i < scene.meters.size(); ++i)
        csv += pointsAsCsvRows(scene.meters[i].name, readings[i]);
    return csv;
}

QString pointsAsCsvRows(const QString& name, const MeterReading& reading)
{
    const QString cell = csvText(name);
    QString rows;
    for (const PointReading& point : reading.counted())
        rows += cell + QString::asprintf(",%.12g,%.12g,%.12g,%.7g,%.3g,%s\n", point.position.x, point.position.y,
                                         point.position.z, point.lux, point.error, point.settled ? "true" : "false");
    return rows;
}

QJsonObject readingAsJson(const Meter& meter, const MeterReading& reading)
{
    QJsonArray points;
    for (const PointReading& point : reading.counted()) {
        QJsonObject entry{{"position", QJsonArray{point.position.x, point.position.y, point.position.z}},
                          {"lux", point.lux},
                          {"error", point.error},
                          {"settled", point.settled}};
        if (meter.kind == MeterKind::Glare)
            entry["ugr"] = point.ugr ? *point.ugr : QJsonValue();
        points.append(entry);
    }
    QJsonObject entry{{"name", meter.name},
                      {"mean_error", reading.meanError},
                      {"error_percent", reading.worstError},
                      {"settled", reading.settled()},
                      {"points", points}};
    if (!reading.settled())
        entry["unsettled_because"] = whyUnsettled(reading);
    for (const Figure& figure : figuresOf(reading, meter.target))
        entry[figure.kind->key] = figure.value;
    if (const Verdict verdict = verdictOf(meter, reading); verdict != Verdict::NoTarget) {
        entry["verdict"] = verdictKey(verdict);
        entry["meets_target"] = verdict == Verdict::Pass;
    }
    return entry;
}

QString readingsAsJson(const Scene& scene, const std::vector<MeterReading>& readings, const QJsonArray& rooms)
{
    QJsonArray list;
    for (size_t i = 0; i < scene.meters.size(); ++i)
        list.append(readingAsJson(scene.meters[i], readings[i]));
    QJsonArray ratios;
    for (const MeterRatio& ratio : ratiosOf(scene.meters, readings))
        ratios << QJsonObject{{"lit", ratio.lit},
                              {"shadow", ratio.shadow},
                              {"ratio", ratio.ratio ? *ratio.ratio : QJsonValue()},
                              {"stops", ratio.ratio ? ratio.stops() : QJsonValue()},
                              {"settled", ratio.settled}};
    return QJsonDocument(QJsonObject{{"meters", list},
                                     {"rooms", rooms},
                                     {"ratios", ratios},
                                     {"gaps", QJsonArray::fromStringList(gapTexts(scene))},
                                     {"notes", QJsonArray::fromStringList(meterNotes(scene) + modelNotes(scene))}})
        .toJson();
}

} // namespace lampwright
