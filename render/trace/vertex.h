#pragma once

#include "render/rays/texel.h"
#include "render/trace/sampler.h"

namespace lampwright {

/// A point of a path, where light is reflected towards `toView`.
struct Vertex : SurfacePoint {
    Vertex(const SurfacePoint& surface, const vec3& towardsViewer, const glsl::Finish& surfaceFinish);

    /// A lux meter: its response is the cosine.
    static Vertex meter(const SurfacePoint& surface);

    /// The BRDF times the cosine.
    vec3 response(const vec3& toLight) const
    {
        const float cosine = dot(normal, toLight);
        if (cosine <= 0)
            return vec3(0);
        return glossChance == 0 ? finish.color * (cosine / glsl::PI)
                                : cosine * glsl::physicalBrdf(finish, normal, toView, toLight);
    }

    /// A direction chosen roughly in proportion to the response.
    vec3 scatter(vec2 u) const;
    /// Of scatter(), for each steradian.
    float density(const vec3& toLight) const;

    vec3 toView;
    glsl::Finish finish;
    float albedo;          ///< Roughly the most that is reflected of any colour.
    float glossChance = 0; ///< How often scatter() follows the specular lobe; 0 on a Lambertian surface.
};

/// The part's material at a hit whose base colour is known.
glsl::Finish finishAt(const Part& part, const Hit& hit, const vec3& color);

/// The surface's normal, bent by the material's normal map.
vec3 mappedNormal(const RayScene& rays, const Hit& hit, const SurfacePoint& surface);

} // namespace lampwright
