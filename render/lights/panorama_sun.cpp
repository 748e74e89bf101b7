#include "render/lights/panorama_sun.h"

#include "render/lights/sky_map.h"
#include "render/scene/bearing.h"
#include "render/scene/color.h"

namespace lampwright {
namespace {

constexpr double realSunDiameter = 0.53;
constexpr double leastSunContrast = 20; // Over what lies round it.
constexpr double leastSunPart = 0.04;   // Of all the light.

double pixelSolidAngle(const ivec2& size, int row)
{
    return 2 * pi * (std::cos(pi * row / size.y) - std::cos(pi * (row + 1) / size.y)) / size.x;
}

dvec3 pixelDirection(const ivec2& size, const ivec2& pixel)
{
    return panoramaDirectionAt((vec2(pixel) + 0.5F) / vec2(size));
}

/// The pixels within an angle of the brightest.
class Spot {
public:
    Spot(const Picture& picture, const ivec2& peak, double radius)
    {
        const ivec2 size = picture.size;
        const dvec3 centre = pixelDirection(size, peak);
        const auto rows = static_cast<int>(2 * radius / pi * size.y) + 1;
        for (int y = std::max(peak.y - rows, 0); y <= std::min(peak.y + rows, size.y - 1); ++y) {
            for (int x = 0; x < size.x; ++x) {
                const double cosine = dot(centre, pixelDirection(size, {x, y}));
                if (cosine >= std::cos(radius))
                    m_pixels.emplace_back(x, y);
                else if (cosine >= std::cos(2 * radius))
                    m_rim = std::max(m_rim, luminance(picture.at(x, y)));
            }
        }
    }

    /// The most luminance just outside it.
    float rim() const { return m_rim; }

    /// The sun that gives what is brighter than the rim.
    Panorama sunIn(const Picture& picture) const
    {
        Panorama sun{.brightest = dvec3(0)};
        double squares = 1e-300;
        for (const ivec2& pixel : m_pixels) {
            const dvec3 excess = excessOf(picture.at(pixel.x, pixel.y));
            const dvec3 lux = excess * pixelSolidAngle(picture.size, pixel.y);
            sun.sunlight += lux;
            sun.brightest += luminance(lux) * pixelDirection(picture.size, pixel);
            squares += luminance(lux) * luminance(excess);
        }
        const double flux = luminance(sun.sunlight);
        const double length = glm::length(sun.brightest);
        sun.sunlight *= length / flux;
        sun.brightest /= length;
        // An even disc of this solid angle has the same flux and the same mean square.
        sun.sunDiameter = std::max(2 * glm::degrees(std::sqrt(flux * flux / squares / pi)), realSunDiameter);
        return sun;
    }

    void takeOutOf(Picture& picture) const
    {
        for (const ivec2& place : m_pixels) {
            vec3& pixel = picture.pixels[static_cast<size_t>(place.y) * picture.size.x + place.x];
            pixel *= std::min(m_rim / (luminance(pixel) + 1e-30F), 1.0F);
        }
    }

private:
    vec3 excessOf(const vec3& pixel) const { return pixel * std::max(1 - m_rim / (luminance(pixel) + 1e-30F), 0.0F); }

    std::vector<ivec2> m_pixels;
    float m_rim = 0;
};

std::optional<Panorama> takeSunOutOf(Picture& picture)
{
    double total = 0;
    float most = 0;
    ivec2 peak(0);
    for (int y = 0; y < picture.size.y; ++y) {
        double row = 0;
        for (int x = 0; x < picture.size.x; ++x) {
            const float value = luminance(picture.at(x, y));
            row += value;
            if (value > most)
                std::tie(most, peak) = std::pair(value, ivec2(x, y));
        }
        total += row * pixelSolidAngle(picture.size, y);
    }
    const double pixelAngle = pi / std::min(picture.size.x / 2.0, 1.0 * picture.size.y);
    for (const double degrees : {1.5, 3.0, 6.0}) {
        if (glm::radians(degrees) < pixelAngle)
            continue;
        const Spot spot(picture, peak, glm::radians(degrees));
        if (most <= leastSunContrast * spot.rim())
            continue;
        Panorama sun = spot.sunIn(picture);
        if (luminance(sun.sunlight) < leastSunPart * total)
            return {};
        spot.takeOutOf(picture);
        return sun;
    }
    return {};
}

/// Well above the horizon and short of the zenith, since the user turns the picture by it.
dvec3 brightSideOf(const SkyMap& map)
{
    dvec3 pull(0);
    for (int axis = 0; axis < 3; ++axis)
        pull[axis] = luminance(map.illuminance(glm::mat3(1)[axis]) - map.illuminance(-glm::mat3(1)[axis]));
    const Bearing bearing = bearingOf(pull + dvec3(0, 0, -1e-4 * map.meanIlluminance() - 1e-30));
    return vectorOf({bearing.azimuth, std::clamp(bearing.elevation, 15.0, 50.0)});
}

} // namespace

Panorama panoramaOf(Picture picture)
{
    const std::optional<Panorama> sun = takeSunOutOf(picture);
    Panorama panorama = sun.value_or(Panorama());
    panorama.size = picture.size;
    panorama.map = std::make_shared<const SkyMap>(std::move(picture));
    if (!sun)
        panorama.brightest = brightSideOf(*panorama.map);
    return panorama;
}

} // namespace lampwright
