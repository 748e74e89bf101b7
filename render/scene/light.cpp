#include "render/scene/light.h"

#include "render/scene/color.h"
#include "render/scene/flash.h"
#include "render/scene/gels.h"
#include "render/scene/panorama.h"
#include "render/scene/photometry.h"
#include "render/scene/sky.h"
#include "render/scene/sun.h"

namespace lampwright {

dvec3 directionOf(const Light& light)
{
    if (const Panorama* panorama = isImageSky(light) ? light.surroundings.panorama.get() : nullptr)
        return imageTurnOf(light) * -panorama->brightest;
    return isPlacedSun(light) ? -towardsSun(light, light.hour) : light.direction;
}

bool isBelowHorizon(const Light& light)
{
    return isPlacedSun(light) && directionOf(light).y >= 0;
}

dvec2 sizeOf(const Light& light)
{
    if (light.type != LightType::Luminaire)
        return light.size.value_or(dvec2(1));
    return light.size.value_or(light.profile.photometry ? light.profile.photometry->size : dvec2(0));
}

dvec3 tintOf(const Light& light)
{
    const dvec3 filter = light.color * gelFilterOf(light);
    return light.temperature ? filter * blackBodyColor(*light.temperature) : filter;
}

double lumensPerCandela(const Light& light)
{
    if (isTube(light))
        return pi * pi;
    if (light.type == LightType::Area)
        return pi * std::pow(std::sin(glm::radians(light.spread)), 2);
    if (light.type != LightType::Spot)
        return 4 * pi;
    const double outer = std::cos(glm::radians(light.cone));
    const double inner = std::cos(glm::radians(light.cone * (1 - light.softness)));
    if (light.exponent == 0)
        return 2 * pi * (1 - inner + (inner - outer) / 3);
    const double power = light.exponent + 1;
    double integral = (1 - std::pow(inner, power)) / power;

    // The soft edge's closed form cancels badly when it is thin. Summing over u = cos^power θ is steady at any
    // exponent.
    constexpr int steps = 2048;
    const double from = std::pow(outer, power);
    const double step = (std::pow(inner, power) - from) / steps;
    for (int i = 0; i < steps && inner > outer; ++i) {
        const double t = (std::pow(from + (i + 0.5) * step, 1 / power) - outer) / (inner - outer);
        integral += step > 0 ? t * t * step / power : 0;
    }
    return 2 * pi * integral;
}

double candelaOf(const Light& light)
{
    return flashOf(light) ? lumensOf(light) / std::max(lumensPerCandela(light), 1e-12) : light.intensity;
}

double lumensOf(const Light& light)
{
    if (const std::optional<double> wattSeconds = flashOf(light))
        return *wattSeconds * flashLumensPerWattSecond;
    switch (light.type) {
    case LightType::Sun:
    case LightType::Sky:
        return 0;
    case LightType::Point:
    case LightType::Spot:
        return light.intensity * lumensPerCandela(light);
    case LightType::Area:
        return light.flux.value_or(1000);
    case LightType::Luminaire:
        return light.flux.value_or(light.profile.photometry ? light.profile.photometry->flux : 0);
    }
    return 0;
}

std::optional<double> wattsOf(const Light& light)
{
    if (isDaylight(light))
        return 0;
    const Photometry* photometry = light.type == LightType::Luminaire ? light.profile.photometry.get() : nullptr;
    if (light.watts || !photometry || photometry->watts <= 0 || photometry->flux <= 0)
        return light.watts;
    return photometry->watts * lumensOf(light) / photometry->flux;
}

} // namespace lampwright
