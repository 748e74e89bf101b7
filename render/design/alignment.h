#pragma once

#include "render/scene/scene.h"

// An object counts by the middle of its bounds. Suns, which have no place, are left out.

namespace lampwright {

/// How many of `ids` can be aligned.
size_t placedCount(const Scene& scene, const std::vector<Id>& ids);

/// Gives the items the coordinate that the last of `ids` has on that axis.
void alignItems(Scene& scene, const std::vector<Id>& ids, int axis);

/// Spaces the items evenly between the outermost two: on that axis, or else along the straight line between them.
void distributeItems(Scene& scene, const std::vector<Id>& ids, std::optional<int> axis);

} // namespace lampwright
