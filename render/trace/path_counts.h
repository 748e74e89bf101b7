#pragma once

#include "render/rays/ray_scene.h"
#include "render/scene/camera.h"
#include "render/scene/error.h"
#include "render/trace/film.h"

// Polish and solid glass can show a whole scene within a few pixels. A short trial finds how noisy those pixels are,
// and each of their samples is then the mean of as many paths as they need. The trial's own light is thrown away, so
// that choice adds no bias.

namespace lampwright {

/// For each pixel of a film, the paths in one sample.
using PathCounts = std::vector<std::uint8_t>;

class Mirrors;

/// Two paths where a pixel shows curved polish or bending glass, one for flat polish, and else none. Empty if all have
/// none.
PathCounts trialPathsFor(const RayScene& rays, const Mirrors& mirrors, const Projection& projection,
                         const Progress& progress);

/// From the film that one sample of those paths gave, as an EyeWalk's trial. Every pixel gets one at least.
PathCounts pathsAfterTrial(const Film& trial, const PathCounts& tried);

} // namespace lampwright
