#include "ui/viewport/gizmos/camera_handles.h"

#include "render/scene/rounding.h"
#include "render/scene/shots.h"
#include "render/scene/words.h"
#include "ui/theme.h"
#include "ui/viewport/overlay/camera_symbol.h"
#include "ui/viewport/shot_view.h"

namespace lampwright {
namespace {

Handle cameraTargetHandle(const ToolContext& context, const NamedCamera& camera)
{
    const auto grab = [=](const Pointer& press) -> DragRule {
        const dvec2 offset = context.projection.pixelOf(camera.target).value_or(press.pixel) - press.pixel;
        return [=](const Pointer& pointer) -> std::optional<DragStep> {
            const std::optional<Pick> hit = pointer.shift ? std::nullopt : context.surfaceAt(pointer.pixel + offset);
            const dvec3 point = hit ? hit->position : context.pointBeside(camera.target, pointer.pixel + offset);
            NamedCamera aimed = camera;
            aimed.target = roundedToStep(point, lengthStep(context, camera.target, pointer));
            if (aimed.target == aimed.position)
                return {};
            return DragStep{replacingCamera(aimed), lengthText(distance(aimed.position, aimed.target))};
        };
    };
    return {"Aim Camera",         "Drag the target over the surfaces to aim the camera; with Shift, through the air.",
            Handle::Look::Target, {camera.target},
            theme::accent,        grab};
}

/// A knob that slides along the line from `origin` through it. `change` gets how many times as far out it then is.
Handle slidingKnob(const ToolContext& context, Handle handle, const dvec3& origin,
                   const std::function<DragStep(double factor, const Pointer&)>& change)
{
    const dvec3 knob = handle.path.front();
    const auto along = [=](const Pointer& pointer) {
        return distanceAlong(context.projection, knob, normalize(knob - origin), pointer.pixel);
    };
    handle.look = Handle::Look::Knob;
    handle.grab = [=](const Pointer& press) -> DragRule {
        return [=, start = along(press)](const Pointer& pointer) -> std::optional<DragStep> {
            const std::optional<double> now = along(pointer);
            if (!start || !now)
                return {};
            return change(std::max(1 + (*now - *start) / distance(knob, origin), 0.02), pointer);
        };
    };
    return handle;
}

Handle cameraZoomHandle(const ToolContext& context, const NamedCamera& camera)
{
    const Aim aim = aimOf(camera);
    const dvec2 half = camera.sensor * distance(camera.position, camera.target) / (2 * camera.focalLength);
    return slidingKnob(context,
                       {.name = "Change Focal Length",
                        .hint = "Drag the frame's corner to zoom. Ctrl snaps to 5 mm.",
                        .path = {camera.target + half.x * aim.across + half.y * aim.up},
                        .color = theme::accent},
                       camera.target, [camera](double factor, const Pointer& pointer) {
                           const double step = pointer.snaps ? 5 : 0.5;
                           NamedCamera zoomed = camera;
                           zoomed.focalLength =
                               std::clamp(roundedToStep(camera.focalLength / factor, step), 5.0, 2000.0);
                           return DragStep{replacingCamera(zoomed), QString("%L1 mm").arg(zoomed.focalLength)};
                       });
}

/// On the focus plane's left edge, clear of the target and the corner.
Handle cameraFocusHandle(const ToolContext& context, const NamedCamera& camera, double focus)
{
    const Aim aim = aimOf(camera);
    const dvec3 edge = aim.direction - camera.sensor.x / (2 * camera.focalLength) * aim.across;
    return slidingKnob(context,
                       {.name = "Focus",
                        .hint = "Drag the focus plane nearer or further. Ctrl snaps.",
                        .path = {camera.position + focus * edge},
                        .color = theme::good},
                       camera.position, [=](double factor, const Pointer& pointer) {
                           const double step = lengthStep(context, camera.target, pointer);
                           NamedCamera focused = camera;
                           focused.focus = std::max(roundedToStep(focus * factor, step), step);
                           return DragStep{replacingCamera(focused), focusText(focused)};
                       });
}

} // namespace

std::vector<Handle> cameraHandles(const ToolContext& context)
{
    const std::vector<Id>& selection = context.document.selection();
    const NamedCamera* camera = findById(context.scene.cameras, selection.empty() ? 0 : selection.back());
    if (!camera || !isShown(context, *camera))
        return {};
    std::vector<Handle> handles{cameraTargetHandle(context, *camera), cameraZoomHandle(context, *camera)};
    if (camera->focus)
        handles.push_back(cameraFocusHandle(context, *camera, *camera->focus));
    return handles;
}

} // namespace lampwright
