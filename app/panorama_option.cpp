#include "app/panorama_option.h"

#include "app/application.h"
#include "app/console.h"
#include "app/measuring.h"
#include "app/scene_input.h"
#include "render/formats/outside.h"
#include "render/formats/skies/panorama_file.h"
#include "render/scene/limits.h"
#include "render/trace/panorama/baking.h"

namespace lampwright {
namespace {

dvec3 panoramaPointOf(const QString& text)
{
    const QStringList parts = text.split(',');
    dvec3 point(0);
    for (int axis = 0; axis < 3; ++axis) {
        bool isNumber = false;
        point[axis] = parts.value(axis).toDouble(&isNumber);
        if (parts.size() != 3 || !isNumber || !(std::abs(point[axis]) <= 1e9))
            throw UsageError(QString("--panorama is \"%1\" but must be a point in metres, like 0,1.6,0").arg(text));
    }
    return point;
}

} // namespace

QCommandLineOption panoramaOption()
{
    return {"panorama", "Traces all round that point, lights included, as a sky's image: .exr or .hdr (1024x512).",
            "X,Y,Z"};
}

void renderPanorama(const Arguments& arguments)
{
    for (const char* option : {"frames", "fps", "camera", "alpha", "layers"})
        if (arguments.has(option))
            throw UsageError(QString("--panorama is one picture all round, so it cannot go with --%1").arg(option));
    if (arguments.choice("view", {"lit", "lux", "luminance"}) == 1)
        throw UsageError("--panorama is in cd/m², so it cannot go with --view lux");
    PanoramaOptions options{.position = panoramaPointOf(arguments.text("panorama")), .bounces = bouncesOf(arguments)};
    if (arguments.has("size"))
        options.size = arguments.pictureSize("size");
    if (arguments.has("samples"))
        options.samples = arguments.integer("samples", 1, limits::tracedSamples);
    const LightState state = lightStateOf(arguments);
    const QString output = Arguments::outputPath(arguments.text("output"), panoramaSuffixes());

    const auto application = startWithoutDisplay();
    const Scene scene = asAgreed(loadScene(arguments.file(), MissingFiles::AllowModels, state), arguments);
    requireAgreement(scene, Taking::Images);
    requireUnused(scene, output);
    writePanorama(output, bakedPanorama(scene, options, ProgressBar("Tracing").progress()));
}

} // namespace lampwright
