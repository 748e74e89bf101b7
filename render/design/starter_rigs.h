#pragma once

#include "render/design/surface_finder.h"
#include "render/scene/rigs.h"

namespace lampwright {

/// starterRig() as it fits into a scene: in front of its walls, with round figures, locked on the subject's middle, and
/// in a new group named after `name`.
std::vector<Light> fittedRig(Rig rig, const QString& name, const Box& subject, const Scene& scene,
                             const SurfaceFinder& surfaces, double exposure);

} // namespace lampwright
