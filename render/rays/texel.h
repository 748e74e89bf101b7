#pragma once

#include "render/rays/ray_scene.h"

// A part's material at a hit, with its textures and vertex colours looked up.

namespace lampwright {

enum class Encoding { Linear, Srgb };

/// Bilinear, as linear RGBA. `at` is (0, 0) at the top left corner of the RGBA8888 image and (1, 1) at the other.
vec4 texelAt(const QImage& image, const vec2& at, Encoding encoding, Wrap wrapU = Wrap::Clamp,
             Wrap wrapV = Wrap::Clamp);

/// White where there is no texture.
vec4 texelAt(const Texture& texture, const Mesh& mesh, const Hit& hit, Encoding encoding);

/// How a surface divides the light that meets it.
struct Coverage {
    vec3 color;    ///< The base colour.
    float alpha;   ///< The part that is covered at all.
    float opacity; ///< The part that is shaded as a solid surface.
    vec3 passing;  ///< The RGB part that goes straight on.
};

Coverage coverageAt(const Part& part, const Hit& hit);

} // namespace lampwright
