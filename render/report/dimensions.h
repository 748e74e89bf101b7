#pragma once

#include "render/report/labels.h"
#include "render/scene/polygon.h"

namespace lampwright {

/// What drawDimensions() needs outside the walls.
double dimensionRoom(const Polygon& outline);

/// The length of each wall of a room, outside it, and the room's whole extent where no wall gives that. `toPaper` may
/// turn the plan but not mirror it. Returns how many walls had no room for their figure.
size_t drawDimensions(QPainter& painter, const QTransform& toPaper, const Polygon& outline, double thickness,
                      LabelPlacer& placer);

} // namespace lampwright
