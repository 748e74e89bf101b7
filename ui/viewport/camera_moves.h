#pragma once

#include "render/scene/camera.h"

namespace lampwright {

/// The same picture, with the target as deep as `point`, so that orbiting turns about that depth.
Camera pivotedAtDepthOf(Camera camera, const dvec3& point);

/// A turntable: round the vertical and over the target, by degrees, stopping straight above and below it.
Camera tumbled(const Camera& camera, const dvec2& degrees);

/// The same turn about the camera's own position.
Camera swivelled(const Camera& camera, const dvec2& degrees);

Camera shifted(Camera camera, const dvec3& offset);

/// `camera`, standing and looking as `view` does.
Camera withViewOf(Camera camera, const Camera& view);

/// `factor` times as far from `point`, which keeps its place in the picture. A step inwards is at least as long as
/// it would be from `leastDistance`, so that the camera gets through a wall in the end.
Camera zoomed(Camera camera, const dvec3& point, double factor, double leastDistance);

/// Looks at the same target from the side that `outwards` points to, without perspective.
Camera seenFrom(Camera camera, const dvec3& outwards);

} // namespace lampwright
