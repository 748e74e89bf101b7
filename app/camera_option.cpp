#include "app/camera_option.h"

#include "render/formats/files.h"
#include "render/scene/shots.h"

namespace lampwright {

QCommandLineOption cameraOption()
{
    return {"camera", "That named camera's shot. Without --size, in the shape of its sensor.", "NAME"};
}

void takeCameraOption(FrameRequest& request, const Arguments& arguments)
{
    if (!arguments.has("camera"))
        return;
    const NamedCamera camera =
        within(arguments.file(), [&] { return cameraNamed(request.scene, arguments.text("camera")); });
    request.scene.camera = cameraOf(camera);
    if (!arguments.has("size"))
        request.size = pictureSizeOf(camera);
}

} // namespace lampwright
