#include "ui/cameras/focus_tool.h"

#include "render/scene/rounding.h"
#include "render/scene/shots.h"
#include "ui/viewport/shot_view.h"
#include "ui/viewport/viewport.h"

namespace lampwright {
namespace {

/// Nothing where the pixel shows no surface before the camera.
std::optional<NamedCamera> focusedAt(const ToolContext& context, NamedCamera camera, const dvec2& pixel)
{
    const std::optional<Pick> hit = context.surfaceAt(pixel);
    const double depth = hit ? dot(hit->position - camera.position, aimOf(camera).direction) : 0;
    if (depth <= 0)
        return {};
    camera.focus = roundedToDigits(depth, 4);
    return camera;
}

class FocusTool : public Tool {
public:
    explicit FocusTool(const Viewport& viewport) : m_viewport(viewport) {}

    QString advice() const override { return "Click a surface in front of the camera to focus on it. Esc ends."; }

    QString hint(const ToolContext& context, const Pointer& pointer) const override
    {
        const NamedCamera* camera = m_viewport.cameraInHand();
        const std::optional<NamedCamera> focused = camera ? focusedAt(context, *camera, pointer.pixel) : std::nullopt;
        return focused ? QString("Click to focus “%1” here. %2.").arg(focused->name, focusText(*focused)) : QString();
    }

    std::unique_ptr<Drag> press(const ToolContext& context, const Pointer& pointer) override
    {
        const NamedCamera* camera = m_viewport.cameraInHand();
        if (!camera || !focusedAt(context, *camera, pointer.pixel))
            return {};
        return std::make_unique<EditDrag>(
            context, "Focus", [context, start = *camera](const Pointer& now) -> std::optional<DragStep> {
                const std::optional<NamedCamera> focused = focusedAt(context, start, now.pixel);
                if (!focused)
                    return {};
                return DragStep{replacingCamera(*focused), focusText(*focused)};
            });
    }

private:
    const Viewport& m_viewport;
};

} // namespace

std::unique_ptr<Tool> newFocusTool(const Viewport& viewport)
{
    return std::make_unique<FocusTool>(viewport);
}

} // namespace lampwright
