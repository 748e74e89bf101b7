#include "app/console.h"
#include "app/measuring.h"
#include "app/scene_input.h"
#include "render/design/solver.h"
#include "render/formats/project.h"
#include "render/trace/reading_text.h"

namespace lampwright {
namespace {

QString summaryOf(const Scene& scene, const Solution& solution)
{
    const auto dimmerText = [](const Light& light) {
        return light.enabled ? QString::number(light.dimmer, 'f', 3) + (isLocked(light) ? " locked" : "") : "off";
    };
    std::vector<QStringList> rows{{"Dimmer", "Before", "After"}};
    for (size_t i = 0; i < scene.lights.size(); ++i)
        rows.push_back({scene.lights[i].name, dimmerText(scene.lights[i]), dimmerText(solution.lights[i])});
    rows.push_back({solution.inWatts ? "Power in W" : "Flux in lm", QString::number(solution.powerBefore, 'f', 1),
                    QString::number(solution.powerAfter, 'f', 1)});
    return alignedTable(std::move(rows)) + '\n' + resultTables(scene, solution.after, solution.rooms);
}

void runSolve(const Arguments& arguments)
{
    const SolveOptions options{measureOptionsOf(arguments), !arguments.has("untie")};
    const QString output = Arguments::outputPath(arguments.text("output"), {"lamp"});
    Scene scene = asAgreed(loadScene(arguments.file(), MissingFiles::Refuse), arguments);
    const Solution solution = solve(scene, options, ProgressBar("Solving").progress());
    warnAboutReadings(scene, solution.after, solution.rooms);
    if (!solution.shortfalls.empty()) {
        QStringList reasons;
        for (const Shortfall& shortfall : solution.shortfalls)
            reasons << describe(shortfall, scene);
        throw Error(arguments.file() + ": no dimmers meet every target. At best, " + reasons.join("; "));
    }
    const QString summary = summaryOf(scene, solution);
    scene.lights = solution.lights;
    writeProject(scene, output);
    printResult(summary);
}

} // namespace

Command solveCommand()
{
    return {"solve",
            {"SCENE"},
            "Sets the dimmers that meet every meter's and room's targets at the least power.",
            {{{"o", "output"}, "The project with its new dimmers.", "OUT"},
             {"untie", "Dims each light by itself, not each group as one."},
             bouncesOption(),
             precisionOption(),
             outsideOption()},
            runSolve};
}

} // namespace lampwright
