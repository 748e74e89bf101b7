#pragma once

#include "render/scene/geometry.h"
#include "render/scene/item.h"

namespace lampwright {

/// Even haze in a box, which shows the beams in the lit picture. It takes no light from any surface or meter.
struct Haze {
    double density = 0;            ///< The part of a beam that each metre scatters; 0 for clear air.
    double forward = 0.5;          ///< The mean cosine of the turn that scattered light takes.
    std::optional<dvec3> position; ///< Of the box's centre. See hazeBoxOf() for this and the size, where absent.
    std::optional<dvec3> size;
    UnknownKeys unknown;

    bool operator==(const Haze&) const = default;
};

} // namespace lampwright
