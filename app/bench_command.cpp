#include "app/application.h"
#include "app/benchmark.h"
#include "app/command.h"
#include "app/console.h"

#include <QJsonDocument>

namespace lampwright {
namespace {

void runBench(const Arguments& arguments)
{
    const BenchmarkOptions options{arguments.pictureSize("size"), arguments.integer("frames", 1, 10'000),
                                   static_cast<ShaderMode>(arguments.choice("shaders", {"specialised", "flags"})),
                                   arguments.has("refine")};
    const auto application = startWithDisplay();
    printResult(QJsonDocument(runBenchmark(arguments.file(), options)).toJson());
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
             {"refine", "Also times the work at rest."}},
            runBench,
            true};
}

} // namespace lampwright
