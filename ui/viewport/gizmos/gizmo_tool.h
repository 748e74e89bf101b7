#pragma once

#include "ui/viewport/gizmos/handle.h"

namespace lampwright {

/// Shows a transform's handles on the selection, with the shaping handles of the active light or meter.
class GizmoTool : public Tool {
public:
    using Handles = std::vector<Handle> (*)(const ToolContext&);

    explicit GizmoTool(Handles transformHandles) : m_transformHandles(transformHandles) {}

    QString hint(const ToolContext& context, const Pointer& pointer) const override;
    std::unique_ptr<Drag> press(const ToolContext& context, const Pointer& pointer) override;
    Qt::CursorShape cursor() const override { return Qt::PointingHandCursor; }
    void draw(Overlay& overlay, const ToolContext& context, const std::optional<Pointer>& pointer,
              bool dragging) const override;

private:
    /// The topmost last.
    std::vector<Handle> handles(const ToolContext& context) const;

    Handles m_transformHandles;
    QString m_grabbed;
};

} // namespace lampwright
