#pragma once

#include "render/design/surface_finder.h"
#include "render/scene/scene.h"

namespace lampwright {

/// What the user is working on, for new things to fit.
struct Focus {
    dvec3 point{0};
    double clearance = 0;  ///< The radius of the selected objects round `point`; 0 where it lies on a surface.
    double viewHeight = 1; ///< What the view spans there, in metres.
    double exposure = 0;   ///< EV100 on screen.
};

/// A light that stands in the open, shines on the focus and is well exposed there. Each new one comes from another
/// side: key, fill, rim. Indoors it is no stronger than a lamp for a room of that size, unless it is aimed at a
/// subject.
Light newLight(LightType type, const Scene& scene, const SurfaceFinder& surfaces, const Focus& focus,
               AreaShape shape = AreaShape::Rectangle);

/// A plain 600 mm ceiling panel.
Light usualPanel();

/// A shape that stands on the focus point, at a size that suits the view. A floor, backdrop or room goes under and
/// round `things` instead, and a bust is life size.
Object newShape(Shape shape, const Focus& focus, const Box& things);

/// A household lamp of that kind, on the room's ceiling.
Light newCeilingLight(LightType type, AreaShape shape, const Room& room, const dvec2& place);

} // namespace lampwright
