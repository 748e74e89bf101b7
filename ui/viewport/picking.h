#pragma once

#include "ui/viewport/tool.h"

namespace lampwright {

/// How near, in pixels, the pointer must be to grab a point or a line.
inline constexpr double pointReach = 11;
inline constexpr double lineReach = 6;

/// The point of a path that shows nearest to a pixel.
struct PathPoint {
    double distance = infinity; ///< Pixels.
    double index = 0;           ///< Its fraction says how far it is towards the next point.
};

PathPoint nearestOnPath(const Projection& projection, const Path& path, const dvec2& pixel);

/// The light whose symbol is centred there, or null.
const Light* lightAt(const ToolContext& context, const dvec2& pixel);
/// That, or else such a camera.
const Item* lightOrCameraAt(const ToolContext& context, const dvec2& pixel);
/// The light, camera, meter or board whose symbol or outline is there, or null.
const Item* markerAt(const ToolContext& context, const dvec2& pixel);
/// What a click would select: that, or else the object there.
const Item* itemAt(const ToolContext& context, const dvec2& pixel);

struct PlanPoint {
    const Underlay* underlay = nullptr;
    dvec3 point{0};
};

/// On the nearest plan under the pixel, whatever surfaces lie before it.
PlanPoint planAt(const ToolContext& context, const dvec2& pixel);

/// Shift adds to the selection and Ctrl toggles; without either, `ids` replace it.
void selectWith(Document& document, const std::vector<Id>& ids, const Pointer& pointer);

/// Selects by a click, or by a box round lights and meters or whole objects.
std::unique_ptr<Drag> selectionDrag(const ToolContext& context, const Pointer& press);

} // namespace lampwright
