#pragma once

#include "render/lights/emitter.h"

namespace lampwright {

/// The edge of a light's body as seen from `towardsEye`, in world space. It ends where it starts, and is empty for a
/// point or a distant light.
std::vector<dvec3> outlineOf(const Emitter& emitter, const dvec3& towardsEye);

/// Of its body, in world space. Empty for a distant light.
Box boundsOf(const Emitter& emitter);

} // namespace lampwright
