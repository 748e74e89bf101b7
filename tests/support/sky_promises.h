#pragma once

#include "render/formats/files.h"
#include "render/formats/skies/epw.h"
#include "render/lights/panorama_sun.h"
#include "render/lights/sky_map.h"
#include "render/scene/perez.h"

// What the readers of a sky's files promise of whatever they accept, for their fuzzers and the mutation test. Each
// returns the promise that is broken, or null, and may throw Error.

namespace lampwright::test {

inline const char* brokenPromiseOfWeather(const QByteArray& bytes)
{
    const Weather weather = parseEpw(bytes);
    const bool isOnEarth =
        std::abs(weather.latitude) <= 90 && std::abs(weather.longitude) <= 180 && std::abs(weather.utcOffset) <= 14;
    if (!isOnEarth)
        return "its place is on Earth";
    for (size_t hour = 0; hour < weather.hours.size(); ++hour) {
        if (!weather.hours[hour])
            continue;
        const PerezSky sky =
            perezSky(*weather.hours[hour], 0.07 * static_cast<double>(hour % 24), static_cast<int>(hour / 24) + 1);
        if (sky.illuminance < 0 || sky.sunlight < 0 ||
            !std::isfinite(sky.illuminance + sky.sunlight + sky.shape.luminanceAt(0.5F, 0.5F)))
            return "every hour makes a sky";
    }
    return nullptr;
}

inline const char* brokenPromiseOfSkyImage(const QByteArray& bytes)
{
    constexpr size_t mostTriedPixels = 1 << 16;
    const Picture picture = decodeLinearPicture(bytes);
    if (picture.pixels.empty() || std::ssize(picture.pixels) != std::int64_t{picture.size.x} * picture.size.y)
        return "it has all its pixels";
    for (const vec3& pixel : picture.pixels)
        if (!all(greaterThanEqual(pixel, vec3(0))) || any(isinf(pixel)))
            return "its pixels are light";
    if (picture.pixels.size() > mostTriedPixels)
        return nullptr;
    const Panorama panorama = panoramaOf(picture);
    const double sum = panorama.map->meanIlluminance() + length(panorama.sunlight) + length(panorama.brightest) +
                       panorama.map->density(panorama.map->sample({0.3F, 0.6F}));
    return std::isfinite(sum) ? nullptr : "it makes a sky";
}

} // namespace lampwright::test
