#pragma once

#include "render/scene/light.h"

namespace lampwright {

/// `aim` swung to a new direction as a yoke would swing it, so that a level edge stays level. Towards straight up or
/// down, where a yoke would spin, it swings by the shortest arc instead: nothing ever flips.
Aim swung(const Aim& aim, const dvec3& direction);

/// Sets those of `direction` and `across` that the light's type has. A sun set by place and time stays on the day's
/// path, and takes the nearest minute.
void setAim(Light& light, const Aim& aim);

/// Swings the light's own aim. Repeated on the same light, it follows the path that the direction takes.
void aimAlong(Light& light, const dvec3& direction);

/// A spot's roll does not show until it has a gobo, so its first one is set upright.
void setGobo(Light& spot, const FileLink& gobo);

} // namespace lampwright
