#pragma once

#include "render/scene/light.h"
#include "render/scene/sky_shape.h"
#include "render/scene/weather.h"

// A sky light is two lights to the engines: its dome, which keeps its id, and its sun.

namespace lampwright {

/// A sky that is not an image, at its moment, before dimmer and colour filter.
struct Daylight {
    SkyShape shape;
    dvec3 towardsSun{0, 1, 0};
    double illuminance = 0; ///< From the sky without its sun, on a level plane.
    double sunlight = 0;    ///< On a plane that faces the sun.
    // Each of luminance 1.
    dvec3 sunColor{1};
    dvec3 zenithColor{1};
    dvec3 horizonColor{1};
    dvec3 haloColor{1};

    /// All lux on an open level plane.
    double levelLux() const { return illuminance + sunlight * std::max(towardsSun.y, 0.0); }
};

Daylight daylightOf(const Light& sky);

/// What its weather file has for its moment.
std::optional<Radiation> radiationOf(const Light& sky);

/// At full strength, and without the lux and colour that were stated for what it was before.
void makeSky(Light& light, SkyModel model);

/// Gives it that weather, and the weather's place and clock.
void setWeather(Light& sky, const FileLink& weather);

/// From the space of a sky's image to the scene's.
dmat3 imageTurnOf(const Light& sky);

inline Id sunIdOf(Id sky)
{
    return sky | Id{1} << 63U;
}

/// Its sun as a light of its own, which may be dark.
Light sunOf(const Light& sky);

/// With each sky followed by its sun, where it has one. Doing so twice changes nothing.
std::vector<Light> withSuns(std::vector<Light> lights);

/// Such as "Standard clear", or the name of its file.
QString skyNameOf(const Light& sky);

} // namespace lampwright
