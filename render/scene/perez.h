#pragma once

#include "render/scene/sky_shape.h"
#include "render/scene/weather.h"

namespace lampwright {

/// The all-weather sky of Perez and others (1990, 1993).
struct PerezSky {
    SkyShape shape;
    double illuminance = 0; ///< From the sky without its sun, on a level plane.
    double sunlight = 0;    ///< On a plane that faces the sun.
    double clearness = 1;   ///< From 1 for overcast to 12.
};

/// The sun's `zenithAngle` is in radians, and `day` counts from 1 on New Year's Day.
PerezSky perezSky(const Radiation& radiation, double zenithAngle, int day);

/// How much air the sun shines through, beside what it would from the zenith.
double airMassAt(double zenithAngle);

} // namespace lampwright
