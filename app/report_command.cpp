#include "app/console.h"
#include "app/measuring.h"
#include "app/scene_input.h"
#include "render/formats/files.h"
#include "render/report/cover_view.h"
#include "render/report/report.h"
#include "render/scene/limits.h"

#include <QFileInfo>

namespace lampwright {
namespace {

void runReport(const Arguments& arguments)
{
    const auto textOf = [&](const QString& option) { return arguments.has(option) ? arguments.text(option) : ""; };
    ReportOptions options{.title = textOf("title"),
                          .client = textOf("client"),
                          .author = textOf("author"),
                          .logo = textOf("logo"),
                          .paper = static_cast<Paper>(arguments.choice("paper", {"a4", "letter", "a3"})),
                          .measuring = measureOptionsOf(arguments)};
    if (options.title.isEmpty())
        options.title = QFileInfo(arguments.file()).completeBaseName();
    if (arguments.has("cut"))
        options.cutHeight = arguments.number("cut", -1e9, 1e9);
    if (arguments.has("size"))
        options.pictureSize = arguments.pictureSize("size");
    if (arguments.has("samples"))
        options.pictureSamples = arguments.integer("samples", 1, limits::tracedSamples);
    const LightState state = lightStateOf(arguments);
    options.cueTime = state.seconds;
    options.look = state.look;
    const QString output = Arguments::outputPath(arguments.text("output"), {"pdf", "svg", "csv"});
    options.isSetupSheet = arguments.has("setup");
    if (options.isSetupSheet && suffixOf(output) != "pdf")
        throw UsageError("--setup writes a .pdf");

    const Scene base = loadScene(arguments.file(), missingFilesFor(output));
    const Scene scene = asAgreed(sceneIn(state, base, arguments.file()), arguments);
    if (arguments.has("camera"))
        options.camera = arguments.text("camera");
    else if (arguments.has("working-view"))
        options.camera = QString();
    within(arguments.file(), [&] { coverCameraOf(scene, options); }); // Before the long work.
    const ReportReadings readings = writeReport(scene, base, output, options, ProgressBar("Reporting").progress());
    if (!options.isSetupSheet)
        warnAboutReadings(scene, readings.meters, readings.rooms);
}

} // namespace

Command reportCommand()
{
    const ReportOptions usual;
    return {
        "report",
        {"SCENE"},
        "Writes the hand-over document, the light plot or the schedule.",
        {{{"o", "output"}, "The whole report (.pdf), the plot (.svg) or the schedule (.csv).", "OUT"},
         {"setup", "Writes a photographer's one-page setup sheet in place of the report."},
         {"title", "The project's name (the file's).", "TEXT"},
         {"client", "Who it is for.", "TEXT"},
         {"author", "Who it is by.", "TEXT"},
         {"logo", "A PNG, JPEG or SVG picture for the cover and the head of each page.", "FILE"},
         {"paper", "The pages' size (a4). A crowded plot takes a larger sheet.", "a4|letter|a3", "a4"},
         {"cut",
          "The height at which the plan is cut (1.2 m above the floor indoors). An SVG then holds only that storey.",
          "Y"},
         {"size", QString("Of the picture, in pixels (%1x%2).").arg(usual.pictureSize.x).arg(usual.pictureSize.y),
          "WxH"},
         {"camera", "The named camera of the cover (the first).", "NAME"},
         {"working-view", "The cover shows the working view, and no named camera."},
         {"samples", QString("Paths for each pixel of the picture (%1).").arg(usual.pictureSamples), "N"},
         bouncesOption(),
         precisionOption(),
         timeOption(),
         lookOption(),
         outsideOption()},
        runReport};
}

} // namespace lampwright
