#pragma once

#include "render/raster/reach.h"
#include "render/scene/camera.h"

#include <span>

namespace lampwright {

/// All that decides a shadow map, but for the casters. See shadow.glsl.
struct ShadowLayout {
    enum class Kind { Parallel, Cone, Cube };

    struct Face {
        ivec2 cell; ///< In the atlas.
        dmat4 worldToClip;
    };

    Kind kind = Kind::Cone;
    int resolution = 0; ///< Of one face.
    Aim aim;
    dvec3 origin{0};    ///< The light's position or, for a sun, the middle of the map's near side.
    double setback = 0; ///< From there back to the apex.
    double zoom = 1;
    double nearest = 0;
    double furthest = 1;
    bool facesBackwards = true; ///< Whether a cube needs its -Z face.
    dvec3 cascade{0};

    ivec2 cells() const;
    std::vector<Face> faces() const;
    /// A texel's width: in metres for Kind::Parallel (the coarse face), else for each metre of distance.
    double texelSize() const { return 2 / (zoom * resolution); }
    /// Whether the map is seen from where that light is now.
    bool suits(const Emitter& emitter) const;
    bool operator==(const ShadowLayout&) const = default;
};

/// For any light but a sun. It does not depend on the camera, so orbiting redraws no map. `detail` scales the
/// resolution.
ShadowLayout localShadowLayout(const Emitter& emitter, const Box& casters, double detail);

/// Fitted to the surfaces in view, with a second, finer face where most of them are near the camera.
ShadowLayout sunShadowLayout(const Emitter& sun, const Box& casters, const dvec3& eye, std::span<const Sphere> seen);

} // namespace lampwright
