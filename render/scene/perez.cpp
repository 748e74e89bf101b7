#include "render/scene/perez.h"

#include "render/scene/geometry.h"

namespace lampwright {
namespace {

/// The fits for one range of clearness.
struct PerezBin {
    double clearness; ///< From here up.
    dvec4 a, b, c, d, e;
    dvec4 diffuseEfficacy, directEfficacy;
};

constexpr std::array<PerezBin, 8> perezBins{{
    {1,
     {1.3525, -0.2576, -0.269, -1.4366},
     {-0.767, 0.0007, 1.2734, -0.1233},
     {2.8, 0.6004, 1.2375, 1.0},
     {1.8734, 0.6297, 0.9738, 0.2809},
     {0.0356, -0.1246, -0.5718, 0.9938},
     {97.24, -0.46, 12.0, -8.91},
     {57.2, -4.55, -2.98, 117.12}},
    {1.065,
     {-1.2219, -0.773, 1.4148, 1.1016},
     {-0.2054, 0.0367, -3.9128, 0.9156},
     {6.975, 0.1774, 6.4477, -0.1239},
     {-1.5798, -0.5081, -1.7812, 0.108},
     {0.2624, 0.0672, -0.219, -0.4285},
     {107.22, 1.15, 0.59, -3.95},
     {98.99, -3.46, -1.21, 12.38}},
    {1.23,
     {-1.1, -0.2515, 0.8952, 0.0156},
     {0.2782, -0.1812, -4.5, 1.1766},
     {24.7219, -13.0812, -37.7, 34.8438},
     {-5.0, 1.5218, 3.9229, -2.6204},
     {-0.0156, 0.1597, 0.4199, -0.5562},
     {104.97, 2.96, -5.53, -8.77},
     {109.83, -4.9, -1.71, -8.81}},
    {1.5,
     {-0.5484, -0.6654, -0.2672, 0.7117},
     {0.7234, -0.6219, -5.6812, 2.6297},
     {33.3389, -18.3, -62.25, 52.0781},
     {-3.5, 0.0016, 1.1477, 0.1062},
     {0.4659, -0.3296, -0.0876, -0.0329},
     {102.39, 5.59, -13.95, -13.9},
     {110.34, -5.84, -1.99, -4.56}},
    {1.95,
     {-0.6, -0.3566, -2.5, 2.325},
     {0.2937, 0.0496, -5.6812, 1.8415},
     {21.0, -4.7656, -21.5906, 7.2492},
     {-3.5, -0.1554, 1.4062, 0.3988},
     {0.0032, 0.0766, -0.0656, -0.1294},
     {100.71, 5.94, -22.75, -23.74},
     {106.36, -3.97, -1.75, -6.16}},
    {2.8,
     {-1.0156, -0.367, 1.0078, 1.4051},
     {0.2875, -0.5328, -3.85, 3.375},
     {14.0, -0.9999, -7.1406, 7.5469},
     {-3.4, -0.1078, -1.075, 1.5702},
     {-0.0672, 0.4016, 0.3017, -0.4844},
     {106.42, 3.83, -36.15, -28.83},
     {107.19, -1.25, -1.51, -26.73}},
    {4.5,
     {-1.0, 0.0211, 0.5025, -0.5119},
     {-0.3, 0.1922, 0.7023, -1.6317},
     {19.0, -5.0, 1.2438, -1.9094},
     {-4.0, 0.025, 0.3844, 0.2656},
     {1.0468, -0.3788, -2.4517, 1.4656},
     {141.88, 1.9, -53.24, -14.03},
     {105.75, 0.77, -1.26, -34.44}},
    {6.2,
     {-1.05, 0.0289, 0.426, 0.359},
     {-0.325, 0.1156, 0.7781, 0.0025},
     {31.0625, -14.5, -46.1148, 55.375},
     {-7.2312, 0.405, 13.35, 0.6234},
     {1.5, -0.6426, 1.8564, 0.5636},
     {152.23, 0.35, -45.27, -7.98},
     {101.18, 1.58, -1.1, -8.29}},
}};

/// In W/m², outside the air.
double solarIrradianceOn(int day)
{
    const double turn = 2 * pi * (day - 1) / 365;
    return 1367 * (1.00011 + 0.034221 * std::cos(turn) + 0.00128 * std::sin(turn) + 0.000719 * std::cos(2 * turn) +
                   0.000077 * std::sin(2 * turn));
}

SkyShape perezShape(const PerezBin& bin, double zenithAngle, double brightness)
{
    const dvec4 terms(1, zenithAngle, brightness, brightness * zenithAngle);
    double c = dot(bin.c, terms);
    double d = dot(bin.d, terms);
    if (&bin == perezBins.data()) {
        c = std::exp(std::pow(brightness * (bin.c.x + bin.c.y * zenithAngle), bin.c.z)) - bin.c.w;
        d = -std::exp(brightness * (bin.d.x + bin.d.y * zenithAngle)) + bin.d.z + brightness * bin.d.w;
    }
    const auto narrowed = [](double value) { return static_cast<float>(value); };
    return {narrowed(dot(bin.a, terms)), narrowed(dot(bin.b, terms)), narrowed(c), narrowed(d),
            narrowed(dot(bin.e, terms))};
}

} // namespace

double airMassAt(double zenithAngle)
{
    const double angle = std::min(zenithAngle, pi / 2);
    return 1 / (std::cos(angle) + 0.15 * std::pow(93.885 - glm::degrees(angle), -1.253));
}

// The bounds keep the fits within what they were made from, and are those of Radiance's gendaymtx.
PerezSky perezSky(const Radiation& radiation, double zenithAngle, int day)
{
    const double angle = std::clamp(zenithAngle, glm::radians(3.0), pi / 2);
    const double slant = 1.041 * angle * angle * angle;
    const double clearness =
        std::clamp((1 + radiation.direct / std::max(radiation.diffuse, 1e-6) + slant) / (1 + slant), 1.0, 11.9);
    const double brightness = std::clamp(radiation.diffuse * airMassAt(angle) / solarIrradianceOn(day), 0.01, 0.6);
    const PerezBin& bin = std::ranges::upper_bound(perezBins, clearness, {}, &PerezBin::clearness)[-1];
    const double water = std::exp(0.07 * radiation.dewPoint - 0.075);
    const double diffuse = dot(bin.diffuseEfficacy, {1, water, std::cos(angle), std::log(brightness)});
    const double direct = dot(bin.directEfficacy, {1, water, std::exp(5.73 * angle - 5), brightness});
    const bool isInBetween = clearness > 1.065 && clearness < 2.8;
    return {perezShape(bin, angle, isInBetween ? std::max(brightness, 0.2) : brightness),
            radiation.diffuse * std::max(diffuse, 0.0), radiation.direct * std::max(direct, 0.0), clearness};
}

} // namespace lampwright
