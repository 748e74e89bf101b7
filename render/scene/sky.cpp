#include "render/scene/sky.h"

#include "render/scene/color.h"
#include "render/scene/panorama.h"
#include "render/scene/perez.h"

#include <QFileInfo>

#include <glm/ext.hpp>

namespace lampwright {
namespace {

constexpr double handAimedIlluminance = 10'000;

/// The IES's daylight availability formulas. Twilight falls to 3.4 lx with the sun 6° down, and is over at 12°.
double usualIlluminance(Cloud cloud, double sunHeight)
{
    const double atSunset = cloud == Cloud::Clear ? 800 : 300;
    if (const double degrees = glm::degrees(std::asin(sunHeight)); degrees < 0)
        return degrees > -12 ? atSunset * std::pow(3.4 / 800, -degrees / 6) : 0;
    return atSunset + (cloud == Cloud::Clear ? 15'500 * std::sqrt(sunHeight)
                                             : (cloud == Cloud::Broken ? 45'000 : 21'000) * sunHeight);
}

double usualSunlight(const CieSky& kind, double airMass)
{
    return kind.showsSun ? 127'500 * std::exp(-(kind.cloud == Cloud::Clear ? 0.21 : 0.8) * airMass) : 0;
}

dvec3 atUnitLuminance(const dvec3& color)
{
    return color / luminance(color);
}

/// These colours are chosen to look right, and leave the lux as it is.
void addColors(Daylight& daylight, double blueness, double airMass)
{
    constexpr dvec3 extinction(0.1, 0.155, 0.27); // For each air mass.
    daylight.sunColor = atUnitLuminance(dvec3(1.03, 1, 0.97) * exp(-extinction * std::min(airMass, 16.0)));
    if (blueness == 0)
        return;
    const double height = daylight.towardsSun.y;
    const double dusk = glm::smoothstep(0.3, 0.02, height) * glm::smoothstep(-0.18, -0.03, height);
    const dvec3 horizon = mix(dvec3(0.88, 0.99, 1.18), dvec3(1.25, 0.92, 0.8), dusk);
    daylight.zenithColor = mix(dvec3(1), atUnitLuminance({0.56, 0.96, 1.85}), blueness);
    daylight.horizonColor = mix(dvec3(1), atUnitLuminance(horizon), blueness);
    daylight.haloColor = mix(dvec3(1), daylight.sunColor, blueness * (0.5 + 0.5 * dusk));
}

} // namespace

std::optional<Radiation> radiationOf(const Light& sky)
{
    const Weather* weather = isPlacedSun(sky) ? sky.weather.weather.get() : nullptr;
    if (!weather)
        return {};
    // The hour at which the sun stands as high for the station.
    const double shift = weather->utcOffset - sky.utcOffset + (sky.longitude - weather->longitude) / 15;
    return weather->at(QDate::fromString(sky.date, Qt::ISODate), sky.hour + std::remainder(shift, 24));
}

Daylight daylightOf(const Light& sky)
{
    const bool isPerez = sky.model == SkyModel::Perez;
    const CieSky& kind = cieSky(isPerez ? cieClear : static_cast<int>(sky.cie));
    Daylight daylight{.shape = kind.shape, .towardsSun = -aimOf(directionOf(sky)).direction};
    const double height = std::clamp(daylight.towardsSun.y, -1.0, 1.0);
    const double zenithAngle = std::acos(height);
    const double airMass = airMassAt(zenithAngle);
    const int day = sky.byPlace ? QDate::fromString(sky.date, Qt::ISODate).dayOfYear() : 80;

    std::optional<PerezSky> perez;
    if (const std::optional<Radiation> radiation = radiationOf(sky))
        perez = perezSky(*radiation, zenithAngle, day);
    daylight.illuminance = sky.skyIlluminance.value_or(perez         ? perez->illuminance
                                                       : sky.byPlace ? usualIlluminance(kind.cloud, height)
                                                                     : handAimedIlluminance);
    if (!sky.byPlace || height > 0)
        daylight.sunlight = sky.sunlight.value_or(perez         ? perez->sunlight
                                                  : sky.byPlace ? usualSunlight(kind, airMass)
                                                                : 0);

    double blueness = kind.blueness;
    if (isPerez) {
        constexpr double sunEfficacy = 100; // lm/W
        constexpr double skyEfficacy = 125;
        if (!perez)
            perez = perezSky({daylight.sunlight / sunEfficacy, daylight.illuminance / skyEfficacy}, zenithAngle, day);
        daylight.shape = perez->shape;
        blueness = std::max(glm::smoothstep(1.1, 4.5, perez->clearness), 0.7 * glm::smoothstep(0.1, 0.0, height));
    }
    if (sky.byPlace && !sky.temperature)
        addColors(daylight, blueness, airMass);
    return daylight;
}

void makeSky(Light& light, SkyModel model)
{
    light.type = LightType::Sky;
    light.model = model;
    light.enabled = light.isBackground = true;
    light.dimmer = 1;
    light.color = dvec3(1);
    light.temperature = light.skyIlluminance = light.sunlight = std::nullopt;
}

void setWeather(Light& sky, const FileLink& weather)
{
    sky.weather = weather;
    if (const Weather* station = weather.weather.get())
        std::tie(sky.latitude, sky.longitude, sky.utcOffset) =
            std::tie(station->latitude, station->longitude, station->utcOffset);
}

dmat3 imageTurnOf(const Light& sky)
{
    return mat3_cast(angleAxis(-glm::radians(sky.north), dvec3(0, 1, 0)));
}

Light sunOf(const Light& sky)
{
    Light sun = sky;
    sun.id = sunIdOf(sky.id);
    sun.type = LightType::Sun;
    sun.byPlace = false;
    sun.direction = directionOf(sky);
    sun.visible = sky.isBackground;
    dvec3 lux(0);
    if (sky.model != SkyModel::Image) {
        const Daylight daylight = daylightOf(sky);
        lux = daylight.sunlight * daylight.sunColor;
    } else if (const Panorama* panorama = sky.surroundings.panorama.get()) {
        lux = sky.luminance * panorama->sunlight;
        sun.diameter = panorama->sunDiameter;
    }
    sun.illuminance = luminance(lux);
    if (sun.illuminance > 0)
        sun.color *= lux / sun.illuminance;
    return sun;
}

std::vector<Light> withSuns(std::vector<Light> lights)
{
    for (auto light = lights.begin(); light != lights.end(); ++light)
        if (isSky(*light) && (light + 1 == lights.end() || light[1].id != sunIdOf(light->id)))
            if (Light sun = sunOf(*light); sun.illuminance > 0)
                light = lights.insert(light + 1, std::move(sun));
    return lights;
}

QString skyNameOf(const Light& sky)
{
    switch (sky.model) {
    case SkyModel::Cie:
        return cieSky(static_cast<int>(sky.cie)).name;
    case SkyModel::Perez:
        return sky.byPlace && sky.weather.isSet() ? QFileInfo(sky.weather.path).fileName() : "Perez";
    case SkyModel::Image:
        return sky.surroundings.isSet() ? QFileInfo(sky.surroundings.path).fileName() : "No image";
    }
    return {};
}

} // namespace lampwright
