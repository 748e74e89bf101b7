#pragma once

#include "render/lights/emitter.h"

#include <span>

// What is left of a body that is partly sunk in a surface.

namespace lampwright {

/// A surface that cuts a body. A point is clear of it where its offset from the light, along `normal`, is under `room`.
struct Mount {
    vec3 normal;
    float room;
};

/// Offsets from the light's position. Any plane that cuts the body has at least one of them behind it.
std::vector<vec3> cornersAround(const Emitter& emitter);

/// The same output from the part that is clear of the mounts. A face becomes the smaller one of its kind that has
/// the centroid and spread of that part, which for a rectangle cut along its sides is the part itself.
Emitter clearOf(Emitter emitter, std::span<const Mount> mounts);

} // namespace lampwright
