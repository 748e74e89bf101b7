#pragma once

#include "render/formats/ifc/shape.h"
#include "render/formats/ifc/step.h"

namespace lampwright::ifc {

/// How many straight pieces stand for an arc.
size_t stepsFor(double radius, double angle);

/// On the ellipse of these radii about the origin of `frame`, from the angle `from` through `sweep`, with both ends.
Path arcOf(const dmat4& frame, const dvec2& radii, double from, double sweep);

/// The points of a bounded curve. A closed one ends where it starts.
Path pathOf(const Node& curve);

/// The part of any curve between two of its points, forwards or backwards along it.
Path pathBetween(const Node& curve, const dvec3& from, const dvec3& to, bool isForwards);

/// The part of a sweep's directrix between two parameters, which may be unset.
Path directrixOf(const Node& curve, const Node& from, const Node& to);

/// Adds `more`, without repeating a point.
void extendPath(Path& path, const Path& more);

} // namespace lampwright::ifc
