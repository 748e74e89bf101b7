#pragma once

#include "render/scene/material.h"

namespace lampwright {

enum class Encoding { Linear, Srgb };

/// Bilinear, as linear RGBA. `at` is (0, 0) at the top left corner of the RGBA8888 image and (1, 1) at the other.
vec4 texelAt(const QImage& image, const vec2& at, Encoding encoding, Wrap wrapU = Wrap::Clamp,
             Wrap wrapV = Wrap::Clamp);

} // namespace lampwright
