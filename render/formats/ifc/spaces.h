#pragma once

#include "render/formats/ifc/relations.h"
#include "render/scene/model.h"

namespace lampwright::ifc {

/// Of an IfcSpace, in the coordinates that `toModel` leads to. Its outline is its largest level section, without the
/// holes that columns make. Throws Error.
Space spaceOf(const Node& product, const dmat4& toModel, const Relations& relations);

} // namespace lampwright::ifc
