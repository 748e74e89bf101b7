#include "app/console.h"
#include "app/scene_input.h"
#include "render/design/daylight/daylight_text.h"
#include "render/formats/links.h"
#include "render/trace/reading_notes.h"

namespace lampwright {
namespace {

void runDaylight(const Arguments& arguments)
{
    enum class Format { Table, Csv, Json };
    const auto format = static_cast<Format>(arguments.choice("format", {"table", "csv", "json"}));
    DaylightStudies studies(arguments.number("precision", 0.05, 20));
    const Scene scene = loadScene(arguments.file(), MissingFiles::Refuse);
    Site site(scene);
    if (arguments.has("weather"))
        site.weather = linkFile(arguments.text("weather"), PropertyKind::WeatherFile);

    const DaylightStudy study = studies.study(scene, site, ProgressBar("Tracing the sky").progress());
    if (arguments.has("weather") && !study.hasYear)
        throw Error(study.yearProblem);
    printResult(format == Format::Table ? daylightAsTables(study)
                : format == Format::Csv ? daylightAsCsv(study)
                                        : daylightAsJson(study, scene));
    if (study.areas().empty())
        printWarnings({arguments.file() + " has no plane meters or rooms."});
    printWarnings(study.notes + modelNotes(scene));
    for (const AreaDaylight* area : study.areas())
        for (const FigureKind* kind : mainDaylightKinds)
            if (const DaylightFigure* figure = area->find(*kind); figure && !figure->isSettled)
                printWarnings({QString("\"%1\": %2 is not settled; noise alone puts it at %3%.")
                                   .arg(area->name, kind->label, figure->rangeText(QLocale::c()))});
}

} // namespace

Command daylightCommand()
{
    const QString usual = QString::number(usualDaylightPrecision);
    return {"daylight",
            {"SCENE"},
            "Gives the daylight factor and, with weather, the year's daylight. All without blinds.",
            {{"weather", "A year of weather, whose place and standard time set the sun (the sky's own).", "EPW"},
             {"precision", QString("The standard error to reach in each point's daylight factor (%1).").arg(usual),
              "PERCENT", usual},
             {"format", "A line for each room and meter (table), or every point.", "table|csv|json", "table"}},
            runDaylight};
}

} // namespace lampwright
