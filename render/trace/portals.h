#pragma once

#include "render/trace/surface_cells.h"

namespace lampwright {

/// A ball that fills part of a door, a window or some other gap by which light gets to the sensors.
struct Portal {
    vec3 centre;
    float radius;
    vec3 outwards;    ///< Away from the sensors.
    float importance; ///< Of the surfaces within (see SurfaceCells), less what earlier portals cover.
};

inline constexpr size_t mostPortals = 12;

/// Where strides crowd that lead from surfaces that count for much to ones that count for little.
std::vector<Portal> findPortals(std::span<const Stride> strides, const SurfaceCells& cells, float radius);

} // namespace lampwright
