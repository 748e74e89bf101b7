#pragma once

#include "render/raster/programs.h"

namespace lampwright {

/// Pictures that add up to the light on the cached surfaces. See sums.glsl.
using SumTextures = std::vector<const GlTexture*>;

inline constexpr size_t mostSumTextures = 4;

/// Makes current the program of `fragment` (one that includes sums.glsl) for these textures and its own `switches`.
Program& useWithSums(Programs& programs, const char* fragment, const SumTextures& sums,
                     std::vector<Switch> switches = {});

void drawSum(Programs& programs, const SumTextures& sums, const GlTexture& target, Blend blend);

} // namespace lampwright
