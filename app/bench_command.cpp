#include "app/application.h"
#include "app/benchmark.h"
#include "app/command.h"
#include "app/console.h"
#include "app/live_benchmark.h"
#include "app/scene_input.h"

#include <QJsonDocument>

namespace lampwright {
namespace {

void runBench(const Arguments& arguments)
{
    const BenchmarkOptions options{arguments.pictureSize("size"), arguments.integer("frames", 1, 10'000),
                                   static_cast<ShaderMode>(arguments.choice("shaders", {"specialised", "flags"})),
                                   arguments.has("refine")};
    if (arguments.has("keep") && !arguments.has("live"))
        throw UsageError("--keep is for --live");
    const auto application = startWithDisplay();
    const QJsonObject figures =
        arguments.has("live")
            ? runLiveBenchmark(asAgreed(loadScene(arguments.file(), MissingFiles::AllowModels), arguments),
                               options.size, arguments.has("keep") ? arguments.text("keep") : QString())
            : runBenchmark(arguments.file(), options);
    printResult(QJsonDocument(figures).toJson());
}

} // namespace

Command benchCommand()
{
    return {"bench",
            {"SCENE"},
            "Times edits in the viewport engine, and prints the medians as JSON.",
            {{"size", "In pixels (1280x720).", "WxH", "1280x720"},
             {"frames", "How many to time for each edit (15).", "N", "15"},
             {"shaders", "As for render.", "specialised|flags", "specialised"},
             {"refine", "Also times the work at rest."},
             {"live", "Times a drag and an orbit as the window shows them, bounce included."},
             {"keep", "With --live: writes frames, and the scenes that they show, into this folder.", "DIR"},
             outsideOption()},
            runBench,
            true};
}

} // namespace lampwright
