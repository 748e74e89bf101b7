#pragma once

#include "render/scene/model.h"

#include <array>
#include <functional>

namespace lampwright {

/// Adds the surface on which `field` is 0, by surface nets (Gibson 1998). The field is roughly the distance from it,
/// and below 0 inside. `planes` are the grid's rising coordinates on each axis, and the outermost lie outside it.
void addLevelSurface(Mesh& mesh, const std::function<float(const vec3&)>& field,
                     const std::array<std::vector<float>, 3>& planes);

} // namespace lampwright
