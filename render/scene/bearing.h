#pragma once

#include "render/scene/geometry.h"

namespace lampwright {

/// A direction as on a compass, in degrees.
struct Bearing {
    double azimuth = 0;   ///< Clockwise from -Z, seen from above: +X is 90.
    double elevation = 0; ///< Above the horizontal.
};

/// Straight up or down, the azimuth is the one whose level axis is `across`.
Bearing bearingOf(const dvec3& vector, const dvec3& across = {1, 0, 0});

/// Of unit length.
dvec3 vectorOf(const Bearing& bearing);

/// The horizontal axis that points right for someone who looks back along the bearing.
dvec3 levelAxisOf(const Bearing& bearing);

/// Turns one bearing into the other, and its level axis with it, so that nothing rolls.
dmat3 turnBetween(const Bearing& from, const Bearing& to);

/// Of the angles (degrees about the fixed X, Y and Z) that give this rotation, those nearest to `near`.
dvec3 eulerAnglesNear(const dmat3& matrix, const dvec3& near);

} // namespace lampwright
