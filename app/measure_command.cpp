#include "app/console.h"
#include "app/measuring.h"
#include "app/scene_input.h"
#include "render/design/room_check.h"
#include "render/design/room_text.h"
#include "render/trace/measure.h"
#include "render/trace/reading_text.h"

namespace lampwright {
namespace {

void runMeasure(const Arguments& arguments)
{
    enum class Format { Table, Csv, Json };
    const auto format = static_cast<Format>(arguments.choice("format", {"table", "csv", "json"}));
    const MeasureOptions options = measureOptionsOf(arguments);
    const Scene scene = loadScene(arguments.file(), MissingFiles::Refuse, lightStateOf(arguments));
    if (scene.meters.empty() && scene.rooms.empty())
        printWarnings({arguments.file() + " has no meters or rooms."});
    const std::vector<MeterReading> readings = measure(scene, options, ProgressBar("Measuring").progress());
    const std::vector<RoomReading> rooms = checkRooms(scene, options, ProgressBar("Checking rooms").progress());
    printResult(format == Format::Table ? resultTables(scene, readings, rooms)
                : format == Format::Csv ? readingsAsCsv(scene, readings) + roomsAsCsvRows(rooms)
                                        : readingsAsJson(scene, readings, roomsAsJson(rooms)));
    warnAboutReadings(scene, readings, rooms);
}

} // namespace

Command measureCommand()
{
    return {"measure",
            {"SCENE"},
            "Reads the meters and checks the rooms, bounced light included.",
            {bouncesOption(),
             precisionOption(),
             timeOption(),
             lookOption(),
             {"format", "A line for each meter and room (table), or every point.", "table|csv|json", "table"}},
            runMeasure};
}

} // namespace lampwright
