#include "app/application.h"
#include "app/console.h"
#include "app/measuring.h"
#include "app/scene_input.h"
#include "render/formats/files.h"
#include "render/raster/still.h"
#include "render/trace/traced_picture.h"

namespace lampwright {
namespace {

constexpr int usualTracedSamples = 64;

/// Only the picture for the eye is smoothed; the linear one can be read like a meter.
Still tracedStill(const FrameRequest& request, int samples, std::optional<int> bounces, bool forTheEye)
{
    TracedPicture traced(request.scene, request.size, request.view, bounces);
    traced.refine(samples, ProgressBar("Tracing").progress());
    if (!forTheEye)
        return {traced.picture(), {}};
    const Picture picture = traced.smoothed();
    return {picture, displayed(picture, meteredDisplay(request.view, request.scene.camera.exposure, picture))};
}

void runRender(const Arguments& arguments)
{
    FrameRequest request;
    request.size = arguments.pictureSize("size");
    request.view = static_cast<View>(arguments.choice("view", {"lit", "lux", "luminance"}));
    StillOptions options;
    options.shaders = static_cast<ShaderMode>(arguments.choice("shaders", {"specialised", "flags"}));
    const bool isTraced = arguments.choice("engine", {"viewport", "traced"}) == 1;
    const std::optional<int> bounces = bouncesOf(arguments);
    if (bounces && !isTraced)
        throw UsageError("--bounces is for --engine traced");
    const int usualSamples = isTraced ? usualTracedSamples : options.shadowSamples;
    const int samples = arguments.has("samples") ? arguments.integer("samples", 1, 1'000'000) : usualSamples;
    options.shadowSamples = samples;
    const std::optional<double> seconds = timeOf(arguments);
    const QString output = Arguments::outputPath(arguments.text("output"), pictureSuffixes());

    const auto application = isTraced ? startWithoutDisplay() : startWithDisplay();
    request.scene = loadScene(arguments.file(), MissingFiles::AllowModels, seconds);
    const Still still = isTraced ? tracedStill(request, samples, bounces, suffixOf(output) != "exr")
                                 : StillRenderer().render(request, options, ProgressBar("Rendering").progress());
    writePicture(output, still.picture, still.image);
}

} // namespace

Command renderCommand()
{
    return {
        "render",
        {"SCENE"},
        "Draws a project or model to a picture.",
        {{{"o", "output"}, "The picture: .png or .jpg as on screen, or .exr in linear cd/m² or lux.", "OUT"},
         {"size", "In pixels (1280x720).", "WxH", "1280x720"},
         {"engine", "Direct light by OpenGL (viewport), or path-traced with bounce.", "viewport|traced", "viewport"},
         {"view", "What the pixels hold (lit).", "lit|lux|luminance", "lit"},
         {"samples", "For each pixel: rays in a soft shadow (16), or traced paths (64).", "N"},
         bouncesOption(),
         timeOption(),
         {"shaders", "One program a lighting situation (specialised), or one for all.", "specialised|flags",
          "specialised"}},
        runRender,
        true};
}

} // namespace lampwright
