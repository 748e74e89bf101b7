#pragma once

#include "render/trace/vertex.h"

namespace lampwright {

/// The surface that scatters a ray, past any glass.
struct Landing {
    Hit hit;
    Coverage coverage;
    vec3 tint{1};      ///< What the glass on the way lets through.
    float factor = 1;  ///< 1 over the chance of stopping here.
    unsigned rays = 0; ///< Traced on the way, beside the first.

    Vertex vertex(const RayScene& scene, const SurfacePoint& surface, const vec3& toView) const
    {
        return {surface, toView, coverage, shadeAt(scene.parts()[hit.part], hit)};
    }

    Vertex vertex(const RayScene& scene, const vec3& rayDirection) const
    {
        return vertex(scene, scene.surfaceAt(hit, rayDirection), -rayDirection);
    }
};

/// Goes on from the ray's first hit, and stops at each translucent surface by chance.
Landing land(const RayScene& rays, const Segment& ray, Hit hit, const Sampler& sampler);

/// Russian roulette with one random number for a whole path, so that evenly spread numbers give evenly spread lengths.
struct Roulette {
    /// Past this bounce, survival also falls with the square of the depth. That ends every path, yet cuts none off.
    static constexpr float patientBounces = 256;

    float cutoff;       ///< The path lives while its survival is above this.
    float scale;        ///< From the path's strength to its survival.
    float survival = 1; ///< The chance that it has lived so far.

    bool spares(float strength, int bounce)
    {
        const float patience = patientBounces / static_cast<float>(bounce + 1);
        survival = std::min({survival, scale * strength, patience * patience});
        return survival > cutoff + 0x1p-25F;
    }
};

} // namespace lampwright
