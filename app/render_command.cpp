#include "app/application.h"
#include "app/console.h"
#include "app/scene_input.h"
#include "render/formats/files.h"
#include "render/raster/still.h"

namespace lampwright {
namespace {

void runRender(const Arguments& arguments)
{
    FrameRequest request;
    request.size = arguments.pictureSize("size");
    request.view = static_cast<View>(arguments.choice("view", {"lit", "lux", "luminance"}));
    StillOptions options;
    options.shaders = static_cast<ShaderMode>(arguments.choice("shaders", {"specialised", "flags"}));
    arguments.choice("engine", {"viewport"});
    if (arguments.has("samples"))
        options.shadowSamples = arguments.integer("samples", 1, 1'000'000);
    const QString output = Arguments::outputPath(arguments.text("output"), pictureSuffixes());

    const auto application = startWithDisplay();
    request.scene = loadSceneAtTime(arguments, MissingFiles::AllowModels);
    const Still still = StillRenderer().render(request, options, ProgressBar("Rendering").progress());
    writePicture(output, still.picture, still.image);
}

} // namespace

Command renderCommand()
{
    return {"render",
            {"SCENE"},
            "Draws a project or model to a picture.",
            {{{"o", "output"}, "The picture: .png or .jpg as on screen, or .exr in linear cd/m² or lux.", "OUT"},
             {"size", "In pixels (1280x720).", "WxH", "1280x720"},
             {"engine", "What draws it (viewport).", "viewport", "viewport"},
             {"view", "What the pixels hold (lit).", "lit|lux|luminance", "lit"},
             {"samples", "Rays for each pixel of a soft shadow.", "N"},
             timeOption(),
             {"shaders", "One program a lighting situation (specialised), or one for all.", "specialised|flags", "specialised"}},
            runRender,
            true};
}

} // namespace lampwright
