#pragma once

#include "render/rays/ray_scene.h"
#include "render/scene/texels.h"

// A part's material at a hit, with its textures and vertex colours looked up.

namespace lampwright {

/// White where there is no texture.
vec4 texelAt(const Texture& texture, const Mesh& mesh, const Hit& hit, Encoding encoding);

/// The base colour, and in alpha the part of the surface that is there at all.
vec4 baseColorAt(const Part& part, const Hit& hit);

/// How a surface divides the light of one ray.
struct Coverage {
    glsl::Finish finish{};
    float alpha = 0;    ///< The part that is there at all.
    float glass = 0;    ///< The part of that which is glass.
    vec3 passing{1};    ///< The RGB part that goes straight on.
    float mirrored = 0; ///< The part that the glass reflects.

    /// The part that is shaded as a solid surface.
    float opacity() const { return alpha * (1 - glass); }
};

/// The part of the light that glass reflects: what a pane would, as far as the glass does not pass it.
float reflectanceOf(const glsl::Pane& pane, float glass);

/// Follows one ray through surfaces. A closed solid of glass acts where the ray enters, and not again where it leaves.
class Passage {
public:
    Passage(const RayScene& rays, const vec3& direction) : m_rays(rays), m_direction(direction) {}

    /// Call it for each hit in turn.
    Coverage cross(const Hit& hit);

private:
    bool leaves(unsigned part);

    const RayScene& m_rays;
    vec3 m_direction;
    std::array<unsigned, 4> m_entered{Hit::none, Hit::none, Hit::none, Hit::none};
};

} // namespace lampwright
