#include "render/design/daylight/daylight_text.h"

#include "render/trace/reading_notes.h"
#include "render/trace/reading_text.h"

#include <QFileInfo>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace lampwright {
namespace {

/// By their keys in JSON and CSV.
std::vector<std::pair<QString, double>> valuesAt(const DaylightPoint& point, bool hasYear)
{
    std::vector<std::pair<QString, double>> values{{figures::daylightFactor.key, point.factor},
                                                   {"daylight_factor_error", meanAndErrorOf(point.runs).y}};
    if (hasYear)
        values.insert(values.end(), {{figures::da.key, point.year.autonomy.value},
                                     {figures::udi.key, point.year.useful.value},
                                     {"sun_hours", point.year.sunHours},
                                     {"mean_lux", point.year.meanLux},
                                     {"median_lux", point.year.medianLux.value}});
    return values;
}

bool isPointRead(const DaylightPoint& point)
{
    return point.weight > 0;
}

QJsonArray areasAsJson(const std::vector<AreaDaylight>& areas)
{
    QJsonArray list;
    for (const AreaDaylight& area : areas) {
        QJsonArray points;
        for (const DaylightPoint& point : area.points | std::views::filter(isPointRead)) {
            QJsonObject entry{{"position", QJsonArray{point.position.x, point.position.y, point.position.z}}};
            for (const auto& [key, value] : valuesAt(point, area.hasYear()))
                entry[key] = value;
            points << entry;
        }
        QJsonObject entry{{"name", area.name}, {"settled", area.isSettled()}, {"points", points}};
        QJsonObject ranges;
        QJsonArray unsettled;
        for (const DaylightFigure& figure : area.figures) {
            entry[figure.kind->key] = figure.value;
            ranges[figure.kind->key] = QJsonArray{figure.low, figure.high};
            if (!figure.isSettled)
                unsettled << figure.kind->key;
        }
        if (area.hasYear())
            entry["en17037"] = nameOf(area.level);
        if (area.hasYear() && !area.isLevelSettled)
            unsettled << "en17037";
        entry["ranges"] = ranges;
        entry["unsettled"] = unsettled;
        list << entry;
    }
    return list;
}

QJsonArray energyAsJson(const std::vector<LampEnergy>& all)
{
    QJsonArray list;
    for (const LampEnergy& energy : all) {
        const auto kwhOf = [&](double LampEnergy::KilowattHours::* member) {
            return energy.kwh ? QJsonValue(*energy.kwh.*member) : QJsonValue();
        };
        list << QJsonObject{{"name", energy.name},
                            {"lamp_hours", energy.lampHours},
                            {"kwh_as_set", kwhOf(&LampEnergy::KilowattHours::asSet)},
                            {"kwh_without_dimming", kwhOf(&LampEnergy::KilowattHours::undimmed)},
                            {"kwh_with_dimming", kwhOf(&LampEnergy::KilowattHours::dimmed)},
                            {"settled", energy.isSettled}};
    }
    return list;
}

QStringList energyCellsOf(const std::optional<LampEnergy::KilowattHours>& kwh, bool isSettled)
{
    if (!kwh)
        return {"-", "-", "-", "-"};
    const QString mark = isSettled ? "" : "≈";
    const int decimals = kwh->asSet < 100 ? 1 : 0;
    return {QString::number(kwh->asSet, 'f', decimals), mark + QString::number(kwh->undimmed, 'f', decimals),
            mark + QString::number(kwh->dimmed, 'f', decimals), mark + QString::number(savingOf(*kwh), 'f', 0)};
}

} // namespace

QString weatherNameOf(const Site& site)
{
    const QString file = QFileInfo(site.weather.path).fileName();
    const QString place = site.weather.weather ? site.weather.weather->place.left(60) : QString();
    return place.isEmpty() ? file : QString("%1 (%2)").arg(place, file);
}

double savingOf(const LampEnergy::KilowattHours& kwh)
{
    return kwh.undimmed > 0 ? std::max(100 * (1 - kwh.dimmed / kwh.undimmed), 0.0) : 0;
}

std::vector<QStringList> daylightRowsOf(const DaylightStudy& study)
{
    std::vector<const FigureKind*> kinds{&figures::daylightFactor, &figures::medianFactor, &figures::leastFactor};
    if (study.hasYear)
        kinds.insert(kinds.end(), mainDaylightKinds.begin() + 1, mainDaylightKinds.end());
    std::vector<QStringList> rows{{"Room or meter", "Points"}};
    for (const FigureKind* kind : kinds)
        rows[0] << kind->heading();
    if (study.hasYear)
        rows[0] << "EN 17037";
    for (const AreaDaylight* area : study.areas()) {
        QStringList& row = rows.emplace_back();
        row << area->name << QString::number(std::ranges::count_if(area->points, isPointRead));
        for (const FigureKind* kind : kinds)
            row << area->find(*kind)->text(QLocale::c());
        if (study.hasYear)
            row << area->levelText();
    }
    return rows;
}

std::vector<QStringList> energyRowsOf(const DaylightStudy& study)
{
    std::vector<QStringList> rows{
        {"Lamps in", "Hours needed", "kWh as set", "kWh without dimming", "kWh with dimming", "Saved %"}};
    for (const LampEnergy& energy : study.energy)
        rows.push_back(QStringList{energy.name, (energy.isSettled ? "" : "≈") + QString::number(energy.lampHours)} +
                       energyCellsOf(energy.kwh, energy.isSettled));
    const auto hasKwh = [](const LampEnergy& energy) { return energy.kwh.has_value(); };
    if (std::ranges::count_if(study.energy, hasKwh) > 1)
        rows.push_back(QStringList{std::ranges::all_of(study.energy, hasKwh) ? "Total" : "Total of those known", ""} +
                       energyCellsOf(study.totalEnergy(), std::ranges::all_of(study.energy, &LampEnergy::isSettled)));
    return rows;
}

QString daylightAsTables(const DaylightStudy& study)
{
    const QString title = study.hasYear ? "Without blinds, from 8:00 to 18:00 in " + weatherNameOf(study.site)
                                        : "Without blinds, under the traditional overcast sky";
    return alignedTable({{title}}) + '\n' + alignedTable(daylightRowsOf(study)) +
           (study.energy.empty() ? "" : '\n' + alignedTable(energyRowsOf(study)));
}

QString daylightAsCsv(const DaylightStudy& study)
{
    QString csv = "name,x,y,z";
    for (const auto& [key, value] : valuesAt({}, study.hasYear))
        csv += ',' + key;
    csv += ",settled\n";
    for (const AreaDaylight* area : study.areas()) {
        const QString name = csvText(area->name);
        const bool isSettled = area->find(study.hasYear ? figures::da : figures::daylightFactor)->isSettled;
        for (const DaylightPoint& point : area->points | std::views::filter(isPointRead)) {
            csv += name + QString::asprintf(",%.12g,%.12g,%.12g", point.position.x, point.position.y, point.position.z);
            for (const auto& [key, value] : valuesAt(point, study.hasYear))
                csv += ',' + QString::number(value, 'g', 5);
            csv += isSettled && point.isSettled ? ",true\n" : ",false\n";
        }
    }
    return csv;
}

QString daylightAsJson(const DaylightStudy& study, const Scene& scene)
{
    QJsonObject all{{"meters", areasAsJson(study.meters)},
                    {"rooms", areasAsJson(study.rooms)},
                    {"blinds", false},
                    {"north", study.site.north},
                    {"ground", study.site.ground},
                    {"gaps", QJsonArray::fromStringList(gapTexts(scene))},
                    {"notes", QJsonArray::fromStringList(study.notes + modelNotes(scene))}};
    if (study.hasYear) {
        all["weather"] = weatherNameOf(study.site);
        all["energy"] = energyAsJson(study.energy);
    }
    return QJsonDocument(all).toJson();
}

} // namespace lampwright
