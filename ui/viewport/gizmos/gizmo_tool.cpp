#include "ui/viewport/gizmos/gizmo_tool.h"

#include "ui/viewport/gizmos/camera_handles.h"
#include "ui/viewport/picking.h"

namespace lampwright {
namespace {

/// Lower is better: points score up to 0, arrows and pads up to 0.5, lines up to 1. Any more is out of reach.
double grabScore(const Projection& projection, const Handle& handle, const dvec2& pixel)
{
    if (handle.path.size() == 1) {
        const std::optional<dvec2> shown = projection.pixelOf(handle.path.front());
        const double reach = handle.look == Handle::Look::Knob ? lineReach : pointReach;
        const double score = shown ? distance(*shown, pixel) / reach : infinity;
        return score <= 1 ? score - 1 : score;
    }
    if (handle.look == Handle::Look::Pad) {
        QPolygonF polygon;
        for (const dvec3& corner : handle.path)
            if (const std::optional<dvec2> shown = projection.pixelOf(corner))
                polygon << QPointF(shown->x, shown->y);
        if (polygon.containsPoint({pixel.x, pixel.y}, Qt::OddEvenFill))
            return 0.3;
    }
    const double score = nearestOnPath(projection, handle.path, pixel).distance / lineReach;
    const bool isStick = handle.look == Handle::Look::Arrow || handle.look == Handle::Look::Lever;
    return score > 1 ? score : isStick ? score / 2 : 0.51 + 0.49 * score;
}

/// Lines yield to a light that is not yet selected.
const Handle* handleAt(const ToolContext& context, const std::vector<Handle>& handles, const dvec2& pixel)
{
    const Handle* best = nullptr;
    const Light* light = handles.empty() ? nullptr : lightAt(context, pixel);
    double bestScore = light && !context.isSelected(light->id) ? 0.5 : 1;
    for (const Handle& handle : handles) {
        if (const double score = grabScore(context.projection, handle, pixel); score <= bestScore) {
            bestScore = score;
            best = &handle;
        }
    }
    return best;
}

void drawHandle(Overlay& overlay, const Handle& handle, bool lit)
{
    const QColor color = lit ? QColor(Qt::white) : handle.color;
    const Stroke stroke{color, lit ? 2.5 : handle.look == Handle::Look::Line ? 1.75 : 2};
    const std::optional<dvec2> end = overlay.projection().pixelOf(handle.path.back());
    if (!end && handle.look != Handle::Look::Line)
        return;
    switch (handle.look) {
    case Handle::Look::Line:
        overlay.stroke(handle.path, stroke);
        break;
    case Handle::Look::Arrow:
        overlay.arrow(handle.path.front(), handle.path.back(), stroke);
        break;
    case Handle::Look::Lever:
        overlay.stroke(handle.path, stroke);
        overlay.disc(*end, 5.5, color);
        break;
    case Handle::Look::Pad:
        overlay.fill(handle.path, faded(color, 0.4));
        overlay.stroke(handle.path, {color, 1});
        break;
    case Handle::Look::Knob:
        overlay.disc(*end, lit ? 4.5 : 3.75, color);
        break;
    case Handle::Look::Hub:
        overlay.ring(*end, 9.5, {color, lit ? 2 : 1.25});
        break;
    case Handle::Look::Target:
        overlay.ring(*end, 6.5, {color, lit ? 2 : 1.5});
        for (const dvec2& way : {dvec2(1, 0), dvec2(-1, 0), dvec2(0, 1), dvec2(0, -1)})
            overlay.stroke(std::vector{*end + 3.0 * way, *end + 11.0 * way}, {color, 1.25});
        break;
    }
}

/// A mere click on a handle edits nothing, and reaches the light or meter under it; with Shift or Ctrl, an object too.
class HandleDrag : public EditDrag {
public:
    using EditDrag::EditDrag;

    void click(const Pointer& pointer) override
    {
        const bool extends = pointer.shift || pointer.control;
        if (const Item* item = extends ? itemAt(context(), pointer.pixel) : markerAt(context(), pointer.pixel))
            selectWith(context().document, {item->id}, pointer);
    }
};

} // namespace

QString GizmoTool::hint(const ToolContext& context, const Pointer& pointer) const
{
    const std::vector<Handle> all = handles(context);
    const Handle* handle = handleAt(context, all, pointer.pixel);
    return handle ? handle->hint : QString();
}

std::unique_ptr<Drag> GizmoTool::press(const ToolContext& context, const Pointer& pointer)
{
    // One press both picks a light or a camera up and starts to move it.
    const Item* item = pointer.shift || pointer.control ? nullptr : lightOrCameraAt(context, pointer.pixel);
    if (item && !context.isSelected(item->id) && hint(context, pointer).isEmpty())
        context.document.select({item->id});

    const std::vector<Handle> all = handles(context);
    const Handle* handle = handleAt(context, all, pointer.pixel);
    if (!handle)
        return {};
    m_grabbed = handle->name;
    return std::make_unique<HandleDrag>(context, handle->name, handle->grab(pointer));
}

void GizmoTool::draw(Overlay& overlay, const ToolContext& context, const std::optional<Pointer>& pointer,
                     bool dragging) const
{
    const std::vector<Handle> all = handles(context);
    const Handle* hovered = pointer && !dragging ? handleAt(context, all, pointer->pixel) : nullptr;
    const QString lit = dragging ? m_grabbed : hovered ? hovered->name : QString();
    for (const Handle& handle : all)
        if (!dragging || handle.name == lit)
            drawHandle(overlay, handle, handle.name == lit);
}

std::vector<Handle> GizmoTool::handles(const ToolContext& context) const
{
    std::vector<Handle> all = shapingHandles(context);
    std::ranges::move(cameraHandles(context), std::back_inserter(all));
    std::ranges::move(roomHandles(context), std::back_inserter(all));
    std::ranges::move(m_transformHandles(context), std::back_inserter(all));
    return all;
}

} // namespace lampwright
