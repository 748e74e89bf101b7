#include "app/measuring.h"

#include "app/console.h"
#include "render/design/room_text.h"
#include "render/trace/reading_notes.h"
#include "render/trace/reading_text.h"

namespace lampwright {

QCommandLineOption bouncesOption()
{
    return {"bounces", "Traces no more than this many bounces; 0 is direct light (all).", "N"};
}

QCommandLineOption precisionOption()
{
    const QString usual = QString::number(MeasureOptions().precision);
    return {"precision", QString("The standard error to reach at each point (%1).").arg(usual), "PERCENT", usual};
}

std::optional<int> bouncesOf(const Arguments& arguments)
{
    return arguments.has("bounces") ? std::optional(arguments.integer("bounces", 0, 1'000'000'000)) : std::nullopt;
}

MeasureOptions measureOptionsOf(const Arguments& arguments)
{
    return {bouncesOf(arguments), arguments.number("precision", 0.001, 100)};
}

QString resultTables(const Scene& scene, const std::vector<MeterReading>& readings,
                     const std::vector<RoomReading>& rooms)
{
    if (rooms.empty())
        return readingsAsTable(scene, readings);
    return roomsAsTable(rooms) + (readings.empty() ? "" : '\n' + readingsAsTable(scene, readings));
}

void warnAboutReadings(const Scene& scene, const std::vector<MeterReading>& readings,
                       const std::vector<RoomReading>& rooms)
{
    if (!readings.empty() || !rooms.empty())
        printWarnings(meterNotes(scene) + modelNotes(scene));
    for (const RoomReading& room : rooms)
        for (const QString& note : notesOf(room))
            printWarnings({QString("\"%1\": %2").arg(room.name, note)});
    for (size_t i = 0; i < readings.size(); ++i)
        if (!readings[i].settled())
            printWarnings({QString("\"%1\" is unsettled: %2").arg(scene.meters[i].name, whyUnsettled(readings[i]))});
}

} // namespace lampwright
