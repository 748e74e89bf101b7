#pragma once

#include "render/formats/ifc/booleans.h"
#include "render/formats/ifc/relations.h"

namespace lampwright::ifc {

/// Whether a representation's item is a point, a line or a text, which has no surface.
bool isDrawing(const Node& item);

/// Of any representation item with a surface, but a mapped one. Throws Error.
Solid solidOf(const Node& item, const Relations& relations);

/// Its own IfcSurfaceStyle, or else that of the solid that it is cut from.
Node styleOfItem(Node item, const Relations& relations);

} // namespace lampwright::ifc
