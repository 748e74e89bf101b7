#include "app/console.h"
#include "app/scene_input.h"
#include "render/formats/export.h"
#include "render/formats/files.h"
#include "render/formats/import.h"
#include "render/formats/links.h"
#include "render/formats/outside.h"
#include "render/trace/traced_still.h"
#include "ui/project/first_scene.h"

namespace lampwright {
namespace {

std::optional<double> statedUnit(const Arguments& arguments)
{

    if (!arguments.has("model-unit"))
        return {};
    QStringList symbols;
    for (const ModelUnit& unit : modelUnits)
        symbols << unit.symbol;
    return modelUnits[arguments.choice("model-unit", symbols)].metres;
}

/// A project gets a starter rig as it would in the editor, but another model gets no lights that were not there.
Scene sceneOfModel(const QString& path, std::optional<double> unit, bool isForProject)
{
    ImportedModel model = importModel(path, ProgressBar("Reading").progress());
    if (unit)
        model = inUnit(model, *unit);
    printWarnings(model.warnings);
    warnAboutGaps({.objects = {model.object}});
    if (const double likely = likelyUnit(model); !unit && !model.headerUnit && likely != 1)
        printWarnings({QString("%1 is very large for metres. If it is in %2, add --model-unit %2.")
                           .arg(path, likely == 0.01 ? "cm" : "mm")});
    auto [scene, warnings] =
        isForProject ? firstSceneOf(model, ProgressBar("Finding rooms").progress()) : LoadedScene{sceneOf(model)};
    printWarnings(warnings);
    if (scene.lights.size() > model.lights.size())
        printWarnings({path + " has no lights, so the project has a starter rig."});
    return scene;
}

Scene sceneOfPlan(const QString& path, std::optional<double> unit)
{
    const ImportedPlan plan = importPlan(path, unit, ProgressBar("Reading").progress());
    if (!plan.doubt.isEmpty())
        throw Error(QString("%1: %2. Say which it is in with --model-unit").arg(path, plan.doubt));
    const LoadedScene loaded = firstSceneOf(plan, ProgressBar("Finding rooms").progress());
    printWarnings(loaded.warnings);
    return loaded.scene;
}

void runConvert(const Arguments& arguments)
{
    const QString input = arguments.file(0);
    const QString output = Arguments::outputPath(arguments.file(1), {"lamp", "glb", "gltf", "usda"});
    const bool isFromModel = modelSuffixes().contains(suffixOf(input));
    const bool isFromPlan = suffixOf(input) == "dxf";
    const bool isToProject = suffixOf(output) == "lamp";
    const bool isToUsd = suffixOf(output) == "usda";
    ExportOptions options{arguments.has("rig"),
                          static_cast<LightUnits>(arguments.choice("light-units", {"physical", "unitless"}))};
    const std::optional<double> unit = statedUnit(arguments);
    if (unit && !isFromModel && !isFromPlan)
        throw UsageError("--model-unit is for reading a model or plan, not a project");
    if ((isToProject || isToUsd) && arguments.has("light-units"))
        throw UsageError("--light-units is for writing glTF");
    if (!isToProject && arguments.has("pack"))
        throw UsageError("--pack is for writing a project; glTF is always written as one file");

    Scene scene = asAgreed(isFromModel  ? sceneOfModel(input, unit, isToProject)
                           : isFromPlan ? sceneOfPlan(input, unit)
                                        : loadScene(input, MissingFiles::Warn),
                           arguments);
    if (isFromModel) // One of lights alone is not in the scene.
        requireUnused({.objects = {{.model = {.path = input}}}}, output);
    if (isToUsd) {
        printWarnings(exportUsd(scene, output));
        return;
    }
    if (!isToProject) {
        options.meteredExposure = firstExposureOf(scene);
        const QStringList notes = exportGltf(scene, output, options, ProgressBar("Writing").progress());
        printWarnings(notes);
        return;
    }
    if (options.rigOnly)
        scene.objects.clear();
    if (arguments.has("pack")) {
        LoadedScene packed = withModelsEmbedded(scene, ProgressBar("Embedding").progress());
        printWarnings(packed.warnings);
        scene = std::move(packed.scene);
    }
    writeProject(scene, output);
}

} // namespace

Command convertCommand()
{
    return {"convert",
            {"IN", "OUT"},
            "Turns a project, model or DXF plan into a .lamp, .glb or .gltf file, or its rig into .usda.",
            {{"rig", "Leaves the objects out."},
             {"light-units", "For glTF: candela and lux (physical), or Blender's convention.", "physical|unitless",
              "physical"},
             {"model-unit", "What one of the model's or plan's units is.", "m|cm|mm|in|ft"},
             {{"pack", "embed"}, "Makes a project carry its models and plans, so that it is one file."},
             outsideOption()},
            runConvert};
}

} // namespace lampwright
