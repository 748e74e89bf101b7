#include "render/trace/reading_text.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

namespace lampwright {
namespace {

/// Four digits or so, which is more than any light meter gives.
QString luxText(double lux)
{
    return QString::number(lux, 'f', lux >= 1000 ? 0 : lux >= 10 ? 1 : 3);
}

QString targetText(const MeterTarget& target)
{
    QStringList parts;
    if (target.lux)
        parts << QString::number(*target.lux) + " lx";
    if (target.uniformity)
        parts << "U " + QString::number(*target.uniformity);
    return parts.join(", ");
}

} // namespace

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

QString readingsAsTable(const std::vector<Meter>& meters, const std::vector<MeterReading>& readings)
{
    std::vector<QStringList> rows{{"Meter", "Points", "Mean lx", "Min lx", "Max lx", "Uniformity", "Error"}};
    if (std::ranges::any_of(meters, hasTarget))
        rows[0] << "Target" << "Result";
    for (size_t i = 0; i < meters.size(); ++i) {
        const MeterReading& reading = readings[i];
        QStringList& row = rows.emplace_back();
        row << meters[i].name << QString::number(reading.points.size()) << luxText(reading.mean) << luxText(reading.min)
            << luxText(reading.max) << QString::number(reading.uniformity, 'f', 3)
            << (reading.unsettled > 0 ? "unsettled, " : "") + QString("±%1%").arg(reading.worstError, 0, 'f', 2);
        if (hasTarget(meters[i]))
            row << targetText(meters[i].target) << (reading.meets(meters[i].target) ? "pass" : "FAIL");
    }
    return alignedTable(std::move(rows));
}

QString readingsAsCsv(const std::vector<Meter>& meters, const std::vector<MeterReading>& readings)
{
    QString csv = "meter,x,y,z,lux,error_lux,settled\n";
    for (size_t i = 0; i < meters.size(); ++i) {
        const QString name = csvText(meters[i].name);
        for (const auto& [position, lux, error, settled] : readings[i].points)
            csv += name + QString::asprintf(",%.12g,%.12g,%.12g,%.7g,%.3g,%s\n", position.x, position.y, position.z,
                                            lux, error, settled ? "true" : "false");
    }
    return csv;
}

QString readingsAsJson(const std::vector<Meter>& meters, const std::vector<MeterReading>& readings)
{
    QJsonArray list;
    for (size_t i = 0; i < meters.size(); ++i) {
        const MeterReading& reading = readings[i];
        QJsonArray points;
        for (const auto& [position, lux, error, settled] : reading.points)
            points.append(QJsonObject{{"position", QJsonArray{position.x, position.y, position.z}},
                                      {"lux", lux},
                                      {"error", error},
                                      {"settled", settled}});
        QJsonObject entry{{"name", meters[i].name},
                          {"mean", reading.mean},
                          {"min", reading.min},
                          {"max", reading.max},
                          {"uniformity", reading.uniformity},
                          {"mean_error", reading.meanError},
                          {"error_percent", reading.worstError},
                          {"settled", reading.unsettled == 0},
                          {"points", points}};
        if (hasTarget(meters[i]))
            entry["meets_target"] = reading.meets(meters[i].target);
        list.append(entry);
    }
    return QJsonDocument(QJsonObject{{"meters", list}}).toJson();
}

} // namespace lampwright
