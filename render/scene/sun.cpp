#include "render/scene/sun.h"

#include <QDate>

#include <glm/ext.hpp>

// The steps are those of Reda and Andreas's Solar Position Algorithm, with its series cut to their largest terms.

namespace lampwright {
namespace {

using glm::radians;

constexpr double arcsecond = pi / 180 / 3600;

/// amplitude · cos(phase + rate · millennia), in 1e-8 radians.
struct OrbitTerm {
    double amplitude;
    double phase;
    double rate;
};

double sumOfTerms(std::initializer_list<OrbitTerm> terms, double millennia)
{
    double sum = 0;
    for (const OrbitTerm& term : terms)
        sum += term.amplitude * std::cos(term.phase + term.rate * millennia);
    return sum * 1e-8;
}

/// The Earth's heliocentric longitude in radians, by VSOP87.
double earthLongitude(double millennia)
{
    const double steady = sumOfTerms({{175347046, 0, 0},           {3341656, 4.6692568, 6283.07585},
                                      {34894, 4.6261, 12566.1517}, {3497, 2.7441, 5753.3849},
                                      {3418, 2.8289, 3.5231},      {3136, 3.6277, 77713.7715},
                                      {2676, 4.4181, 7860.4194},   {2343, 6.1352, 3930.2097},
                                      {1324, 0.7425, 11506.7698},  {1273, 2.0371, 529.691},
                                      {1199, 1.1096, 1577.3435},   {990, 5.233, 5884.927},
                                      {902, 2.045, 26.298},        {857, 3.508, 398.149},
                                      {780, 1.179, 5223.694},      {753, 2.533, 5507.553},
                                      {505, 4.583, 18849.228},     {492, 4.205, 775.523},
                                      {357, 2.92, 0.067},          {317, 5.849, 11790.629}},
                                     millennia);
    const double linear =
        sumOfTerms({{628331966747, 0, 0}, {206059, 2.678235, 6283.07585}, {4303, 2.6351, 12566.1517}}, millennia);
    const double square = sumOfTerms({{52919, 0, 0}, {8720, 1.0721, 6283.0758}}, millennia);
    return steady + millennia * (linear + millennia * square);
}

/// The sun on the turning sky, in radians.
struct SkyPlace {
    double hourAngle; ///< West of the meridian.
    double declination;
};

SkyPlace skyPlaceAt(const Light& sun, double hour)
{
    constexpr double epoch = 2451545.5;       // Noon on 2000-01-01, less the half day by which QDate's count is ahead.
    constexpr double clockLag = 69.0 / 86400; // ΔT in days. A minute's error moves the sun by 0.0007°.
    const auto day = static_cast<double>(QDate::fromString(sun.date, Qt::ISODate).toJulianDay());
    const double days = day - epoch + (hour - sun.utcOffset) / 24;
    const double centuries = (days + clockLag) / 36525;

    const double moonNode = radians(125.04452 - 1934.136261 * centuries);
    const double twiceSun = 2 * radians(280.4665 + 36000.7698 * centuries);
    const double nutation = arcsecond * (-17.20 * std::sin(moonNode) - 1.32 * std::sin(twiceSun));
    const double obliquity =
        arcsecond * (84381.448 - 46.815 * centuries + 9.20 * std::cos(moonNode) + 0.57 * std::cos(twiceSun));
    const double aberration = -20.49 * arcsecond;
    const double longitude = earthLongitude(centuries / 10) + pi + nutation + aberration;

    const double ascension = std::atan2(std::sin(longitude) * std::cos(obliquity), std::cos(longitude));
    const double sidereal = radians(280.46061837 + 360.98564736629 * days + 0.000387933 * centuries * centuries) +
                            nutation * std::cos(obliquity);
    return {sidereal + radians(sun.longitude) - ascension, std::asin(std::sin(obliquity) * std::sin(longitude))};
}

/// Columns: the equator's highest point, west and the north celestial pole, where −Z is north and +X east.
dmat3 skyAxes(const Light& sun)
{
    const double sine = std::sin(radians(sun.latitude));
    const double cosine = std::cos(radians(sun.latitude));
    return {dvec3(0, cosine, sine), dvec3(-1, 0, 0), dvec3(0, sine, -cosine)};
}

/// Where −Z is north and +X east.
dvec3 compassVectorAt(const Light& sun, double hour)
{
    const auto [hourAngle, declination] = skyPlaceAt(sun, hour);
    const dvec3 fromCentre = skyAxes(sun) * dvec3(std::cos(declination) * std::cos(hourAngle),
                                                  std::cos(declination) * std::sin(hourAngle), std::sin(declination));
    constexpr double parallax = 8.794 * arcsecond; // The Earth's radius over the sun's distance.
    return normalize(fromCentre - dvec3(0, parallax, 0));
}

glm::dquat compassToScene(const Light& sun)
{
    return angleAxis(-radians(sun.north), dvec3(0, 1, 0));
}

double hourOfAngle(const Light& sun, double hourAngle)
{
    double hour = 12;
    for (int step = 0; step < 2; ++step)
        hour += std::remainder(hourAngle - skyPlaceAt(sun, hour).hourAngle, 2 * pi) * 12 / pi;
    return std::clamp(hour, 0.0, 24.0);
}

/// Between an hour of light and one of darkness.
std::optional<double> horizonCrossing(const Light& sun, double light, double dark)
{
    if (compassVectorAt(sun, light).y <= 0 || compassVectorAt(sun, dark).y > 0)
        return {};
    constexpr double second = 1.0 / 3600;
    while (std::abs(light - dark) > second) {
        const double middle = (light + dark) / 2;
        (compassVectorAt(sun, middle).y > 0 ? light : dark) = middle;
    }
    return glm::mod(light, 24.0);
}

} // namespace

Bearing sunPositionAt(const Light& sun, double hour)
{
    return bearingOf(compassVectorAt(sun, hour));
}

dvec3 towardsSun(const Light& sun, double hour)
{
    return compassToScene(sun) * compassVectorAt(sun, hour);
}

double hourNearest(const Light& sun, const dvec3& towards)
{
    const dvec3 onSky = transpose(skyAxes(sun)) * (inverse(compassToScene(sun)) * towards);
    return hourOfAngle(sun, std::atan2(onSky.y, onSky.x));
}

SunHours sunHoursOf(const Light& sun)
{
    const double noon = hourOfAngle(sun, 0);
    return {horizonCrossing(sun, noon, noon - 12), noon, horizonCrossing(sun, noon, noon + 12)};
}

} // namespace lampwright
