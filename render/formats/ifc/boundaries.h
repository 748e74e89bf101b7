#pragma once

#include "render/formats/ifc/relations.h"
#include "render/formats/ifc/shape.h"

namespace lampwright::ifc {

/// Of an item that lists its faces: a B-rep, a surface model or a face set. Nothing for any other item.
std::optional<Shape> boundedShapeOf(const Node& item, const Relations& relations);

} // namespace lampwright::ifc
