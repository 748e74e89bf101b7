#pragma once

#include "ui/viewport/tool.h"

namespace lampwright {

/// One part of a gizmo that can be grabbed.
struct Handle {
    enum class Look {
        Line,
        Arrow,  ///< A line with a head.
        Lever,  ///< A line with a knob at its end.
        Pad,    ///< A filled polygon.
        Knob,   ///< One point.
        Hub,    ///< One point, ringed so that what is there still shows.
        Target, ///< One point, with cross hairs.
    };

    QString name; ///< Tells it from the gizmo's others, and is the undo step's text.
    QString hint;
    Look look = Look::Line;
    Path path;
    QColor color;
    /// Starts a drag from that press.
    std::function<DragRule(const Pointer&)> grab;
};

/// For the selection as a whole.
std::vector<Handle> moveHandles(const ToolContext& context);
std::vector<Handle> rotateHandles(const ToolContext& context);
std::vector<Handle> scaleHandles(const ToolContext& context);

/// The edges of the active area light or meter. They act on all selected ones of its shape.
std::vector<Handle> sizeHandles(const ToolContext& context);
/// The corners of the selected LED strip.
std::vector<Handle> stripHandles(const ToolContext& context);
/// The active light's barn doors; a locked light's or board's way round its subject; and a board's target.
std::vector<Handle> studioHandles(const ToolContext& context);
/// A strip's; or else size handles, and the aim target and cone rim of the active light, which act on all selected ones
/// alike.
std::vector<Handle> shapingHandles(const ToolContext& context);

/// The corners, walls, ceiling and openings of a room that is all of the selection.
std::vector<Handle> roomHandles(const ToolContext& context);
/// What lengths on a plan are rounded to: always a round number that suits the zoom, and with Ctrl a millimetre.
double planStep(const ToolContext& context, const dvec3& point, const Pointer& pointer);

/// Aims every selected light at the point under the pointer, plus `offset` pixels. Off the surfaces, the point is as
/// deep as the active light's target was.
DragRule aimingRule(const ToolContext& context, const dvec2& offset);

/// The nearest point of the grid, brought back on to the plane through `point`. A zero normal leaves it free.
dvec3 snappedOnPlane(const dvec3& point, const dvec3& normal, double step);

/// What lengths near `point` are rounded to: a round number that suits the zoom where the pointer snaps, and otherwise
/// far less than a pixel, which only keeps needless digits out of the project.
double lengthStep(const ToolContext& context, const dvec3& point, const Pointer& pointer);

/// How far from `point` along the unit `axis` the pointer is; nothing beyond the axis's vanishing point.
std::optional<double> distanceAlong(const Projection& projection, const dvec3& point, const dvec3& axis,
                                    const dvec2& pixel);

} // namespace lampwright
