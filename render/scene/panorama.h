#pragma once

#include "render/scene/geometry.h"

#include <memory>

namespace lampwright {

class SkyMap;

/// A picture of all directions, ready to light a scene. Its top is +Y, its middle -Z, and right of that is +X.
struct Panorama {
    std::shared_ptr<const SkyMap> map; ///< Without its sun.
    ivec2 size{0};
    dvec3 brightest{0, 1, 0}; ///< Towards its sun, or else to where most of its light comes from.
    dvec3 sunlight{0};        ///< RGB lux from its sun, for each cd/m² of a pixel of value 1.
    double sunDiameter = 0;   ///< In degrees.
};

} // namespace lampwright
