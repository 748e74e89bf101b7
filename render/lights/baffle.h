#pragma once

#include "render/scene/light.h"

namespace lampwright {

/// What a grid and barn doors let through, by direction.
struct Baffle {
    float gain = 1;
    float gridDepth = 0; ///< Of a cell, over its width; 0 for no grid.
    bool hasDoors = false;
    vec4 doors{0};         ///< Left, right, bottom and top, in radians from the axis.
    vec2 doorSharpness{0}; ///< One over the angle in which an edge fades: across, and up.

    bool isSet() const { return gridDepth > 0 || hasDoors; }
    /// Along a unit vector whose z is the way that the light faces.
    float passing(const vec3& local) const;

    bool operator==(const Baffle&) const = default;
};

Baffle baffleOf(const Light& light);

/// From the light's axis to where its barn doors are hinged: across, and up.
dvec2 doorHingesOf(const Light& light);
double doorLengthOf(const Light& light);

} // namespace lampwright
