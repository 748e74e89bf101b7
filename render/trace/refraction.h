#pragma once

#include "render/rays/coverage.h"
#include "render/trace/sampler.h"

// How closed solids of glass bend the camera's rays. All other rays go straight through them.

namespace lampwright {

/// What solid glass has made of a camera ray so far.
struct Gaze {
    vec3 passed{1};
    vec3 heading{0};            ///< As it first met such glass.
    int faces = 0;              ///< Of such glass, that it has met.
    unsigned solid = Hit::none; ///< The part that it is inside.
    float spread = 0;           ///< Roughly how far its like have been scattered, in radians.
    bool isNoisy = false;       ///< Chance has had a part in its way or its weight.

    bool isInside() const { return solid != Hit::none; }
    /// Whether it runs another way than the camera sent it. Behind a slab it does not.
    bool isBent(const vec3& direction) const;
    /// For LightBodies::look().
    float blur(const vec3& direction) const;
    /// From 1 where it still shows what is behind the glass, to 0 where it shows the studio round it.
    float directness(const vec3& direction) const;
};

/// The next stretch of such a ray.
struct Onward {
    Segment ray;
    Hit hit;
    Gaze gaze;
};

/// Whether the hit is on a closed solid of glass that is no plain filter.
bool bendsSight(const RayScene& rays, const Hit& hit);
bool mayBendSight(const RayScene& rays);

/// Into the solid. Its whole tint counts here, so that a slab passes just what a pane would. Reflection is the
/// caller's.
std::optional<Onward> entering(const RayScene& rays, const Onward& from, const Coverage& coverage,
                               const Sampler& sampler);
/// From inside: what gets out, and what is reflected. A faint one is dropped by chance, and else made stronger.
std::array<std::optional<Onward>, 2> leaving(const RayScene& rays, const Onward& from, const Sampler& sampler);

/// The stretch that ends on what is mostly seen through solid glass, or on the glass if that is frosted or has nothing
/// behind it. Absent where the ray meets no such glass.
std::optional<Onward> mainStretchOf(const RayScene& rays, const Segment& ray);

} // namespace lampwright
