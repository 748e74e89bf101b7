#pragma once

#include "render/rays/ray_scene.h"
#include "render/scene/camera.h"
#include "render/scene/error.h"
#include "render/trace/film.h"

// Curved polish and solid glass can show a whole scene within a few pixels. A short trial finds how noisy those pixels
// are, and each of their samples is then the mean of as many paths as they need. The trial's own light is thrown away,
// so the picture stays unbiased.

namespace lampwright {

/// For each pixel of a film, the paths in one sample.
using PathCounts = std::vector<std::uint8_t>;

class Mirrors;

/// One path where a pixel shows curved polish or bending glass, and none elsewhere. Empty if none does.
PathCounts trialPathsFor(const RayScene& rays, const Mirrors& mirrors, const Projection& projection,
                         const Progress& progress);

/// From the film that those paths gave. Every pixel gets one at least.
PathCounts pathsAfterTrial(const Film& trial, const PathCounts& tried);

} // namespace lampwright
