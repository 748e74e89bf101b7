#include "app/console.h"
#include "app/measuring.h"
#include "app/scene_input.h"
#include "render/trace/measure.h"
#include "render/trace/reading_text.h"

namespace lampwright {
namespace {

void runMeasure(const Arguments& arguments)
{
    constexpr std::array formats{readingsAsTable, readingsAsCsv, readingsAsJson};
    const auto format = formats[arguments.choice("format", {"table", "csv", "json"})];
    const MeasureOptions options = measureOptionsOf(arguments);
    const Scene scene = loadScene(arguments.file(), MissingFiles::Refuse, timeOf(arguments));
    if (scene.meters.empty())
        printWarnings({arguments.file() + " has no meters."});
    const std::vector<MeterReading> readings = measure(scene, options, ProgressBar("Measuring").progress());
    printResult(format(scene, readings));
    warnAboutReadings(scene, readings);
}

} // namespace

Command measureCommand()
{
    return {"measure",
            {"SCENE"},
            "Reads the lux meters, bounced light included.",
            {bouncesOption(),
             precisionOption(),
             timeOption(),
             {"format", "A line for each meter (table), or every point.", "table|csv|json", "table"}},
            runMeasure};
}

} // namespace lampwright
