#pragma once

#include "render/scene/light.h"

namespace lampwright {

/// What the user can do with a light. Tools ask this, and not its type.
struct LightTraits {
    bool hasPosition = true;
    bool hasAim = true;
    bool hasRadius = false; ///< It is a bulb, with `radius` and `range`.
    bool hasCone = false;   ///< With `softness`, `exponent` and `gobo`.
    bool hasSize = false;   ///< It has a body of sizeOf(), which `across` turns, and is rated in lumens.
    bool hasSpread = false;
    bool hasProfile = false;
    bool shinesAllRound = false;

    /// Whether its size is the user's to choose, and not its maker's.
    bool isResizable() const { return hasSize && !hasProfile; }
};

inline LightTraits traitsOf(const Light& light)
{
    switch (light.type) {
    case LightType::Sun:
    case LightType::Sky:
        return {.hasPosition = false};
    case LightType::Point:
        return {.hasAim = false, .hasRadius = true, .shinesAllRound = true};
    case LightType::Spot:
        return {.hasRadius = true, .hasCone = true};
    case LightType::Area:
        return {.hasSize = true, .hasSpread = !isTube(light), .shinesAllRound = isTube(light)};
    case LightType::Luminaire:
        return {.hasSize = true, .hasProfile = true};
    }
    return {};
}

} // namespace lampwright
