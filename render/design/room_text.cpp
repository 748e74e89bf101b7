#include "render/design/room_text.h"

#include "render/trace/reading_text.h"

#include <QJsonObject>

namespace lampwright {
namespace {

constexpr std::array roomFigureKinds{&figures::mean,        &figures::min,   &figures::max,
                                     &figures::uniformity,  &figures::walls, &figures::ceiling,
                                     &figures::cylindrical, &figures::ugr,   &figures::powerDensity};

} // namespace

QString roomsAsTable(const std::vector<RoomReading>& readings)
{
    std::vector<QStringList> rows{{"Room", "Area m²"}};
    for (const FigureKind* kind : roomFigureKinds)
        rows[0] << kind->heading();
    rows[0] << "Result";
    QString misses;
    for (const RoomReading& reading : readings) {
        QStringList& row = rows.emplace_back(QStringList{reading.name, QString::number(reading.area, 'f', 1)});
        const std::vector<Figure> all = figuresOf(reading);
        for (const FigureKind* kind : roomFigureKinds) {
            const auto figure = std::ranges::find(all, kind, &Figure::kind);
            row << (figure == all.end() ? "-" : figure->text(QLocale::c()));
        }
        const Verdict verdict = verdictOf(reading);
        row << (verdict == Verdict::Fail                             ? "FAIL"
                : verdict == Verdict::NoTarget && !reading.settled() ? "unsettled"
                                                                     : verdictKey(verdict));
        if (verdict == Verdict::Fail)
            misses += alignedTable({{reading.name + ": " + missesOf(reading).join("; ") + '.'}});
    }
    return alignedTable(std::move(rows)) + (misses.isEmpty() ? "" : '\n' + misses);
}

QString roomsAsCsvRows(const std::vector<RoomReading>& readings)
{
    QString rows;
    for (const RoomReading& reading : readings)
        rows += pointsAsCsvRows(reading.name, reading.workPlane.reading);
    return rows;
}

QJsonArray roomsAsJson(const std::vector<RoomReading>& readings)
{
    QJsonArray list;
    for (const RoomReading& reading : readings) {
        const Verdict verdict = verdictOf(reading);
        QJsonArray tasks;
        for (const AreaReading& task : reading.tasks)
            tasks << readingAsJson(task.meter, task.reading);
        QJsonObject entry{{"name", reading.name},
                          {"area", reading.area},
                          {"pass", verdict == Verdict::Pass},
                          {"settled", reading.settled()},
                          {"misses", QJsonArray::fromStringList(missesOf(reading))},
                          {"notes", QJsonArray::fromStringList(notesOf(reading))},
                          {"points", readingAsJson(reading.workPlane.meter, reading.workPlane.reading)["points"]},
                          {"tasks", tasks}};
        for (const FigureKind* kind : roomFigureKinds)
            entry[kind->key] = QJsonValue::Null;
        for (const Figure& figure : figuresOf(reading))
            entry[figure.kind->key] = figure.value;
        if (verdict != Verdict::NoTarget)
            entry["verdict"] = verdictKey(verdict);
        list << entry;
    }
    return list;
}

} // namespace lampwright
