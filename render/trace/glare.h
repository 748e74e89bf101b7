#pragma once

#include "render/trace/light_set.h"

// The unified glare rating: UGR = 8 log10(π / (4 Ei) · Σ L² ω / p²), where Ei is the bounced lux at the eye.

namespace lampwright {

/// One light's L² ω / p² for an eye that looks along `sight`. Without `rays`, nothing is in the way.
double glareOf(const WeightedEmitter& light, const Ray& sight, const RayScene* rays = nullptr);

/// The sum over the lights. Suns have no part in it.
double glareOf(std::span<const WeightedEmitter> lights, const Ray& sight, const RayScene& rays);

/// Nothing where no light is in view.
std::optional<double> ugrOf(double glare, double bouncedLux);

/// Whether it is too small for the formula, or states no size. It then counts as CIE 147 says.
bool isSmallSource(const Emitter& emitter);

} // namespace lampwright
