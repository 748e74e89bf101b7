#include "render/scene/gels.h"

#include "render/scene/color.h"

namespace lampwright {
namespace {

constexpr double miredsOf(double kelvin)
{
    return 1e6 / kelvin;
}

constexpr double plainWhiteKelvin = 6504;
constexpr double clearSheet = 0.9; // Its two faces reflect the rest.

} // namespace

const std::vector<Gel>& gels()
{
    constexpr double cto = miredsOf(3200) - miredsOf(6500);
    constexpr double ctb = miredsOf(5700) - miredsOf(3200);
    static const std::vector<Gel> all{
        {"full CTO", cto},
        {"half CTO", cto / 2},
        {"quarter CTO", cto / 4},
        {"eighth CTO", cto / 8},
        {"eighth CTB", ctb / 8},
        {"quarter CTB", ctb / 4},
        {"half CTB", ctb / 2},
        {"full CTB", ctb},
        {"plus green", 0, {0.6, 0.85, 0.5}},
        {"minus green", 0, {0.85, 0.52, 0.8}},
        {"ND 0.3", 0, dvec3(0.5)},
        {"ND 0.6", 0, dvec3(0.25)},
        {"ND 0.9", 0, dvec3(0.125)},
        {"red", 0, {0.8, 0.01, 0.01}},
        {"orange", 0, {0.88, 0.2, 0.01}},
        {"amber", 0, {0.9, 0.42, 0.04}},
        {"yellow", 0, {0.9, 0.78, 0.03}},
        {"green", 0, {0.02, 0.45, 0.04}},
        {"teal", 0, {0.02, 0.42, 0.46}},
        {"steel blue", 0, {0.3, 0.55, 0.85}},
        {"blue", 0, {0.01, 0.07, 0.7}},
        {"lavender", 0, {0.42, 0.26, 0.82}},
        {"magenta", 0, {0.75, 0.02, 0.5}},
        {"pink", 0, {0.9, 0.36, 0.5}},
    };
    return all;
}

const Gel* gelNamed(const QString& name)
{
    const auto found = std::ranges::find(gels(), name, &Gel::name);
    return found == gels().end() ? nullptr : &*found;
}

dvec3 gelFilterOf(const Light& light)
{
    const Gel* gel = light.gel.isEmpty() || isDaylight(light) ? nullptr : gelNamed(light.gel);
    if (!gel || gel->mireds == 0)
        return gel ? gel->color : dvec3(1);
    const double kelvin = light.temperature.value_or(plainWhiteKelvin);
    const double shifted = std::clamp(miredsOf(kelvin) + gel->mireds, miredsOf(40'000), miredsOf(1000));
    // A filter only takes away, so the colour that must gain most is the one that it leaves alone. A flame has next to
    // no blue to gain from.
    const dvec3 gain = blackBodyColor(1e6 / shifted) / max(blackBodyColor(kelvin), 0.05);
    return clearSheet * gain / largestOf(gain);
}

double gelLossInStops(const Light& light)
{
    const dvec3 lamp = light.temperature ? blackBodyColor(*light.temperature) : dvec3(1);
    return std::log2(luminance(lamp) / luminance(lamp * gelFilterOf(light)));
}

} // namespace lampwright
