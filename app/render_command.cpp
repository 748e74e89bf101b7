#include "app/application.h"
#include "app/camera_option.h"
#include "app/console.h"
#include "app/frame_range.h"
#include "app/measuring.h"
#include "app/panorama_option.h"
#include "app/scene_input.h"
#include "render/formats/files.h"
#include "render/formats/outside.h"
#include "render/formats/picture_file.h"
#include "render/formats/show_writer.h"
#include "render/raster/show_renderer.h"
#include "render/scene/limits.h"
#include "render/scene/playback.h"
#include "render/trace/traced_still.h"

namespace lampwright {
namespace {

PictureExtras extrasOf(const Arguments& arguments, const QString& output, bool isTraced, View view)
{
    const PictureExtras extras{arguments.has("alpha"), arguments.has("layers")};
    if (extras.hasLayers && !isTraced)
        throw UsageError("--layers is for --engine traced");
    if (extras.isClear && view != View::Lit)
        throw UsageError("--alpha is for --view lit");
    if ((extras.isClear || extras.hasLayers) && arguments.has("frames"))
        throw UsageError("--alpha and --layers are for one picture; give --time instead of --frames");
    try {
        requireHolds(output, extras);
    } catch (const Error& error) {
        throw UsageError(error.message());
    }
    return extras;
}

void runRender(const Arguments& arguments)
{
    if (arguments.has("panorama")) {
        renderPanorama(arguments);
        return;
    }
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
    const int mostSamples = isTraced ? limits::tracedSamples : limits::shadowSamples;
    const int samples = arguments.has("samples") ? arguments.integer("samples", 1, mostSamples) : usualSamples;
    options.shadowSamples = samples;
    const LightState state = lightStateOf(arguments);
    const std::optional<FrameRange> frames = frameRangeOf(arguments);
    const QString output =
        Arguments::outputPath(arguments.text("output"), frames ? pictureSuffixes() << filmSuffix : pictureSuffixes());
    const PictureExtras extras = extrasOf(arguments, output, isTraced, request.view);
    options.isClear = extras.isClear;

    const auto application = isTraced ? startWithoutDisplay() : startWithDisplay();
    request.scene = asAgreed(loadScene(arguments.file(), MissingFiles::AllowModels, state), arguments);
    takeCameraOption(request, arguments);
    requireAgreement(request.scene, Taking::Images);
    const bool forTheEye = suffixOf(output) != "exr";
    const TracedStillOptions tracing{samples, bounces, forTheEye, {}, extras};
    if (frames) {
        ShowWriter writer(request.scene, output, *frames);
        requireFiles({.lights = lightStates(request.scene)}, arguments.file(), MissingFiles::AllowModels);
        ShowRenderer({*frames, isTraced, options, tracing})
            .render(request, std::bind_front(&ShowWriter::add, &writer), ProgressBar("Rendering").progress());
        writer.finish();
        return;
    }
    requireUnused(request.scene, output);
    const FinalPicture still =
        isTraced ? tracedStill(request.scene, request.size, request.view, tracing, ProgressBar("Tracing").progress())
                 : StillRenderer().render(request, options, ProgressBar("Rendering").progress());
    writeFinalPicture(output, still);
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
         cameraOption(),
         {"alpha", "Leaves the background clear, in a .png or .exr."},
         {"layers", "Adds a layer for each light or group to a traced .exr."},
         bouncesOption(),
         timeOption(),
         lookOption(),
         {"frames", "Plays the cues into numbered pictures or an .mp4 film, from frame A to frame B.", "A:B"},
         {"fps", "Frames a second (24); frame 0 is the start of the show.", "N", "24"},
         panoramaOption(),
         {"shaders", "One program a lighting situation (specialised), or one for all.", "specialised|flags",
          "specialised"},
         outsideOption()},
        runRender,
        true};
}

} // namespace lampwright
