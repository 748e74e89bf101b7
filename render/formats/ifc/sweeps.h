#pragma once

#include "render/formats/ifc/profiles.h"

namespace lampwright::ifc {

Shape prismOf(const Section& section, const dvec3& extent);
Shape blockOf(const Box& box);

/// Of an extrusion, a revolution, a sweep along a curve or a primitive such as a cone. Nothing for any other item.
std::optional<Shape> sweptShapeOf(const Node& item);

} // namespace lampwright::ifc
