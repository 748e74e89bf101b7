#pragma once

#include "render/rays/ray_scene.h"
#include "render/scene/picture.h"
#include "render/scene/scene.h"

namespace lampwright {

/// Whether a picture of the scene has haze. False colour is read for its values, so it never has.
inline bool showsHaze(const Scene& scene, View view)
{
    return scene.haze.density > 0 && view == View::Lit;
}

/// The box that the haze fills. Unless it states its own, that is the `surfaces`' box in a scene with rooms, and
/// otherwise reaches well above and around it, where the lights hang.
Box hazeBoxOf(const Scene& scene, const Box& surfaces);

/// The stretch of a camera ray that lies in the haze and before any solid surface, in the RayScene's space.
struct Sightline {
    vec3 origin{0};
    vec3 direction{0, 0, -1};
    float length = 0;
    float glassAt = std::numeric_limits<float>::infinity();
    vec3 tint{1}; ///< On what lies beyond `glassAt`.
};

/// A scene's haze among its surfaces.
struct HazyAir {
    HazyAir(const Scene& scene, std::shared_ptr<const RayScene> surfaces);

    /// Where the solid surface along a camera ray lies, in world space, is given to `solid`.
    Sightline sightlineOf(const Ray& ray, std::optional<dvec3>* solid = nullptr) const;
    /// The cd/m² that reach the eye from each metre of the line at `distance`, for each lux from `toLight`.
    vec3 response(const Sightline& line, float distance, const vec3& toLight) const;

    bool operator==(const HazyAir&) const = default;

    std::shared_ptr<const RayScene> rays;
    Box box;
    float density;
    float forward;
};

} // namespace lampwright
