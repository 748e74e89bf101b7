#pragma once

#include "render/scene/material.h"

namespace lampwright {

enum class Encoding { Linear, Srgb };

/// Bilinear, as linear RGBA. `at` is (0, 0) at the top left corner of the RGBA8888 image and (1, 1) at the other.
vec4 texelAt(const QImage& image, const vec2& at, Encoding encoding, Wrap wrapU = Wrap::Clamp,
             Wrap wrapV = Wrap::Clamp);

/// White where there is no texture.
vec4 texelAt(const Texture& texture, const vec2& uv, Encoding encoding);

/// The colour there, with how much of the surface there is in alpha: all or nothing for a cut-out.
vec4 baseColorAt(const Material& material, const vec2& uv, const vec4& vertexColor);

/// `weights` are those of the second and third corner.
template <typename Attribute>
Attribute interpolated(const std::vector<Attribute>& values, const glm::uvec3& corners, const vec2& weights)
{
    return values[corners.x] + weights.x * (values[corners.y] - values[corners.x]) +
           weights.y * (values[corners.z] - values[corners.x]);
}

} // namespace lampwright
