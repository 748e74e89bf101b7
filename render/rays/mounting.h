#pragma once

#include "render/lights/emitter.h"
#include "render/rays/ray_scene.h"

namespace lampwright {

/// The light as it shines among these surfaces. Where its body is partly sunk in one, the part on the side of its
/// centre gives the whole output, and nothing reaches the far side.
Emitter mounted(Emitter emitter, const RayScene& rays);

} // namespace lampwright
