#pragma once

#include "render/scene/model.h"

namespace lampwright {

/// Life size, in metres.
inline constexpr dvec3 bustSize{0.4, 0.55, 0.25};

/// A sculpted head and shoulders on a round foot, facing +Z, in centimetres.
void addBust(Mesh& mesh);

} // namespace lampwright
