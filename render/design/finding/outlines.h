#pragma once

#include "render/scene/polygon.h"

namespace lampwright::finding {

/// Without the corners that lie within `tolerance` of a straight wall, and with no more than a room may have.
Polygon thinned(Polygon outline, double tolerance);

/// Thinned, and without narrow slots or the small steps of frames, trims and careless drawing.
Polygon tidied(const Polygon& outline);

/// To a hundredth of a millimetre, so that a project stays readable.
Polygon rounded(Polygon outline);

} // namespace lampwright::finding
