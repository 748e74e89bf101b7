#pragma once

#include "render/scene/geometry.h"

#include <span>
#include <vector>

namespace lampwright {

/// The triangles of a face, which may be concave or reach its holes along cuts, as places in `corners`. They turn as
/// it does.
void triangulateFace(std::span<const dvec3> corners, std::vector<glm::uvec3>& triangles);

} // namespace lampwright
