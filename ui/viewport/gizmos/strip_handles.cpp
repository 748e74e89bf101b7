#include "render/scene/strip.h"
#include "render/scene/words.h"
#include "ui/theme.h"
#include "ui/viewport/gizmos/handle.h"

namespace lampwright {
namespace {

/// The corner stays in the plane that the strip faces out of: on its ceiling or wall, or level in its cove.
DragRule stripCornerRule(const ToolContext& context, const Layout& strip, const StripCorner& corner)
{
    Scene start;
    for (const Id id : strip.lights)
        start.lights.push_back(*findById(context.scene.lights, id));
    return [context, strip, corner, start](const Pointer& pointer) -> std::optional<DragStep> {
        std::optional<dvec3> to =
            planeCrossing(context.projection.rayThrough(pointer.pixel), corner.position, corner.facing);
        if (!to)
            return {};
        to = snappedOnPlane(*to, corner.facing, lengthStep(context, *to, pointer));
        const std::vector<Light> moved = withCornerMoved(strip, start, corner.position, *to);
        if (moved.empty())
            return {};
        Scene after = start;
        replaceById(after.lights, moved);
        return DragStep{replacing(moved), lengthText(lengthOf(strip, after)) + " in all"};
    };
}

} // namespace

std::vector<Handle> stripHandles(const ToolContext& context)
{
    std::vector<Handle> handles;
    const Layout* strip = context.document.selectedLayout();
    if (!strip || strip->shape != LayoutShape::Strip)
        return handles;
    for (const StripCorner& corner : cornersOf(*strip, context.scene))
        handles.push_back(
            {QString("Move Corner %1").arg(handles.size() + 1),
             "Drag to move this corner of the strip.",
             Handle::Look::Knob,
             {corner.position},
             theme::accent,
             [context, strip, corner](const Pointer&) { return stripCornerRule(context, *strip, corner); }});
    return handles;
}

} // namespace lampwright
