#include "ui/viewport/shot_view.h"

#include "render/scene/rounding.h"
#include "render/scene/shots.h"
#include "render/scene/words.h"

namespace lampwright {

dvec2 frameSizeIn(const NamedCamera& camera, const dvec2& viewSize)
{
    constexpr dvec2 margin(16, 38); // Pixels. Labels stand above and below.
    const dvec2 room = max(viewSize - 2.0 * margin, 0.5 * viewSize);
    return camera.sensor * std::min(room.x / camera.sensor.x, room.y / camera.sensor.y);
}

Camera viewThrough(const NamedCamera& camera, const dvec2& viewSize)
{
    Camera view = cameraOf(camera);
    const double widening = viewSize.y / frameSizeIn(camera, viewSize).y;
    view.fov = glm::degrees(2 * std::atan(widening * std::tan(glm::radians(view.fov / 2))));
    // The viewport draws no blur, so focusing need not draw anything again.
    view.focus.reset();
    view.lensRadius = 0;
    return view;
}

Camera workingViewFrom(const Camera& through, Camera working)
{
    const double nearer = std::tan(glm::radians(through.fov / 2)) / std::tan(glm::radians(working.fov / 2));
    // Never further back, which might be behind a wall.
    working.position = mix(through.target, through.position, std::min(nearer, 1.0));
    working.target = through.target;
    working.up = Camera().up;
    working.orthographic = false;
    working.cut.reset();
    working.cutFaces = Camera().cutFaces;
    return working;
}

NamedCamera steered(const ToolContext& context, NamedCamera camera, Motion motion, const dvec2& pixel,
                    const dvec2& travel)
{
    const Camera moved =
        afterMotion(context, motion, motion == Motion::Zoom ? context.projection.size / 2.0 : pixel, travel);
    // It keeps its roll, as on a tripod's head.
    camera.position = withoutNoise(moved.position);
    camera.target = withoutNoise(moved.target);
    return camera;
}

Document::Edit replacingCamera(const NamedCamera& camera)
{
    return [camera](Scene& scene) { replaceById(scene.cameras, {camera}); };
}

QString focusText(const NamedCamera& camera)
{
    if (!camera.focus)
        return {};
    const dvec2 sharp = sharpDepthsOf(camera);
    return QString("Focus %1, sharp from %2 to %3")
        .arg(lengthText(*camera.focus), lengthText(sharp.x), std::isinf(sharp.y) ? "infinity" : lengthText(sharp.y));
}

} // namespace lampwright
