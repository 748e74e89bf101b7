#pragma once

#include "render/design/surface_finder.h"
#include "render/scene/scene.h"

// Where a light must be for a wanted result. Directions called `towards` run from the surface to the light.

namespace lampwright {

/// `light`, which is `from` metres from a point on its axis, with the output that gives it the same lux from `to`.
Light withLuxHeld(Light light, const Scene& scene, double from, double to);

/// As much of `wanted` as there is room for from `point`, so that a light never ends up behind a wall or ceiling.
/// Surfaces nearer than `ignored` do not count.
double roomTowards(const SurfaceFinder& surfaces, const dvec3& point, const dvec3& towards, double ignored,
                   double wanted);

/// The light `distance` from `point`. Where there is no room it stands nearer, with the lux held. It is not turned.
Light stoodOff(const Scene& scene, const SurfaceFinder& surfaces, Light light, const dvec3& point, const dvec3& towards,
               double distance);

dvec3 towardsHeadOn(const Pick& surface, const dvec3& toEye);
dvec3 towardsHighlight(const Pick& surface, const dvec3& toEye);
/// From behind and to that side, so that the light grazes the edge and leaves the front dark.
dvec3 towardsRim(const Pick& surface, const dvec3& toEye);

/// From a ceiling or wall to the centre of a light that is fixed to it, in metres.
double mountingGap(const Light& light);

/// On the surface, shining away from it.
Light mountedOn(Light light, const Pick& surface);

} // namespace lampwright
