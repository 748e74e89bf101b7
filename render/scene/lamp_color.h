#pragma once

#include "render/scene/light.h"
#include "render/scene/photometry.h"

// A lamp's colour as a schedule lists it: what the light states, or else what its file does. Only a temperature that
// the light itself states tints it.

namespace lampwright {

inline std::optional<double> figureOfProfile(const Light& light, double Photometry::* figure)
{
    const Photometry* photometry = light.type == LightType::Luminaire ? light.profile.photometry.get() : nullptr;
    return photometry && photometry->*figure > 0 ? std::optional(photometry->*figure) : std::nullopt;
}

inline std::optional<double> listedTemperatureOf(const Light& light)
{
    return light.temperature ? light.temperature : figureOfProfile(light, &Photometry::temperature);
}

inline std::optional<double> criOf(const Light& light)
{
    if (isDaylight(light))
        return {};
    return light.cri ? light.cri : figureOfProfile(light, &Photometry::cri);
}

} // namespace lampwright
