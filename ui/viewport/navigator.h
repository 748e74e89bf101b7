#pragma once

#include "ui/viewport/tool.h"

namespace lampwright {

enum class Motion {
    Orbit,
    Pan,
    Zoom,
    Swivel, ///< Turns on the spot.
};

/// A parallel view moved back until nothing is behind it, which changes nothing else in its picture.
Camera clearOfScene(const ToolContext& context, const Camera& camera);

/// Of `all` the items, or else of the selection.
Box extentOfItems(const ToolContext& context, bool all);

/// The camera after the pointer has gone `travel` pixels from `pixel`.
Camera afterMotion(const ToolContext& context, Motion motion, const dvec2& pixel, const dvec2& travel);

/// Moves the document's camera.
std::unique_ptr<Drag> navigationDrag(const ToolContext& context, Motion motion, const Pointer& press);

/// Fills the view with the selection, or with everything where `all` is set or nothing is selected.
void frameItems(const ToolContext& context, bool all);

/// Looks along an axis from outside the scene.
void lookFrom(const ToolContext& context, const dvec3& outwards);

void setPerspective(const ToolContext& context, bool perspective);

/// "Top", "Front" and so on; empty for any other view.
QString standardViewName(const Camera& camera);

} // namespace lampwright
