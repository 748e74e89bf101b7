#pragma once

#include "render/lights/emitter.h"
#include "render/rays/ray_scene.h"
#include "render/scene/picture.h"

#include <stop_token>

namespace lampwright {

/// Adds a mounted light to the panorama that is seen from `eye`, as far as nothing shades it. Its pixels give the lux
/// that the light does, however small it is. Throws Cancelled.
void paintLight(Picture& panorama, const Emitter& emitter, const vec3& weight, const RayScene& rays, const dvec3& eye,
                const std::stop_token& stop);

} // namespace lampwright
