#include "ui/viewport/overlay/camera_symbol.h"

#include "render/scene/shots.h"
#include "ui/theme.h"

namespace lampwright {
namespace {

/// What the camera takes in as far as its target or its focus, and the depths that are sharp.
void drawFrustum(Overlay& overlay, const NamedCamera& camera)
{
    const double reach = distance(camera.position, camera.target);
    for (const dvec3& corner : framePath(camera, std::max(reach, camera.focus.value_or(0))))
        overlay.stroke(Path{camera.position, corner}, {faded(theme::text, 0.35), 1, false});
    overlay.dashes(camera.position, camera.target, {faded(theme::text, 0.6), 1});
    overlay.stroke(framePath(camera, reach), {faded(theme::text, 0.8), 1});
    if (!camera.focus)
        return;
    const Path plane = framePath(camera, *camera.focus);
    overlay.fill(plane, faded(theme::good, 0.1));
    overlay.stroke(plane, {theme::good, 1.25});
    const dvec2 sharp = sharpDepthsOf(camera);
    for (const double depth : {sharp.x, sharp.y})
        if (depth < 3 * *camera.focus)
            overlay.stroke(framePath(camera, depth), {faded(theme::good, 0.4), 1, false});
}

} // namespace

Path framePath(const NamedCamera& camera, double depth)
{
    const Aim aim = aimOf(camera);
    return rectanglePath(camera.position + depth * aim.direction, aim, camera.sensor * depth / camera.focalLength);
}

Symbol symbolOf(const ToolContext& context, const NamedCamera& camera)
{
    const Aim aim = aimOf(camera);
    const double pixel = context.pixelSizeAt(camera.position);
    const dvec2 shape = clamp(camera.sensor / std::max(camera.sensor.x, camera.sensor.y), 0.4, 1.0) * pixel;
    const Path front = rectanglePath(camera.position, aim, 26.0 * shape);
    const Path back = rectanglePath(camera.position - 16 * pixel * aim.direction, aim, 26.0 * shape);
    const dvec3 mouth = camera.position + 20 * pixel * aim.direction;
    const Path hood = rectanglePath(mouth, aim, 24.0 * shape);
    Symbol symbol{{front, back, hood}, hood};
    for (size_t corner = 0; corner < 4; ++corner) {
        symbol.lines.push_back({front[corner], back[corner]});
        symbol.lines.push_back({camera.position, hood[corner]});
    }
    // A point on the hood says which way is up.
    const dvec3 top = mouth + 12 * shape.y * aim.up;
    symbol.lines.push_back({top - 4 * pixel * aim.across, top + 6 * pixel * aim.up, top + 4 * pixel * aim.across});
    return symbol;
}

bool isShown(const ToolContext& context, const NamedCamera& camera)
{
    const bool isAtEye =
        distance(camera.position, context.projection.eye) < 1e-3 * distance(camera.position, camera.target);
    return !isAtEye && ((context.symbols && context.isOnStorey(camera.position.y)) || context.isSelected(camera.id));
}

void drawCameras(Overlay& overlay, const ToolContext& context, Id hovered)
{
    for (const NamedCamera& camera : context.scene.cameras) {
        if (!isShown(context, camera))
            continue;
        const bool isSelected = context.isSelected(camera.id);
        if (isSelected)
            drawFrustum(overlay, camera);
        const std::optional<dvec2> pixel = context.projection.pixelOf(camera.position);
        if (!pixel)
            continue;
        const Symbol symbol = symbolOf(context, camera);
        const QColor color = isSelected ? theme::accent : theme::text;
        overlay.fill(symbol.face, faded(color, 0.15));
        for (const Path& path : symbol.lines)
            overlay.stroke(path, {color, camera.id == hovered && !isSelected ? 2 : 1.25});
        if (camera.id == hovered && !isSelected)
            overlay.label(*pixel + dvec2(-20, -18), camera.name, theme::text, Qt::AlignRight | Qt::AlignBottom);
    }
}

} // namespace lampwright
