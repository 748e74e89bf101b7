#include "render/scene/sky_shape.h"

#include "render/scene/geometry.h"

namespace lampwright {
namespace {

SkyShape cieShape(const vec2& gradation, const vec3& scattering)
{
    return {gradation.x,  gradation.y,  scattering.x,
            scattering.y, scattering.z, 1 - scattering.x * std::exp(scattering.y * std::numbers::pi_v<float> / 2)};
}

} // namespace

float SkyShape::luminanceAt(float cosFromZenith, float cosFromSun) const
{
    if (isTraditional)
        return 1 + 2 * cosFromZenith;
    // A few of Perez's skies have b above 0, and would have no bound at the horizon.
    const float gradation = 1 + a * std::exp(b / std::max(cosFromZenith, b > 0 ? 0.1F : 1e-3F));
    if (!followsSun())
        return std::max(gradation * base, 0.0F);
    const float cosine = std::clamp(cosFromSun, -1.0F, 1.0F);
    return std::max(gradation * (base + c * std::exp(d * std::acos(cosine)) + e * cosine * cosine), 0.0F);
}

const CieSky& cieSky(int type)
{
    using enum Cloud;
    constexpr vec2 steep(4, -0.7);
    constexpr vec2 mild(1.1, -0.8);
    constexpr vec2 flat(0, -1);
    constexpr vec3 noHalo(0, -1, 0);
    constexpr vec3 faintHalo(2, -1.5, 0.15);
    constexpr vec3 brightHalo(5, -2.5, 0.3);
    constexpr vec3 strongHalo(10, -3, 0.45);
    static const std::array<CieSky, cieSkyCount> skies{{
        {"Standard overcast", cieShape(steep, noHalo), Overcast, false, 0},
        {"Overcast, brighter near the sun", cieShape(steep, faintHalo), Overcast, false, 0},
        {"Light overcast", cieShape(mild, noHalo), Overcast, false, 0},
        {"Light overcast, brighter near the sun", cieShape(mild, faintHalo), Overcast, false, 0},
        {"Uniform", cieShape(flat, noHalo), Overcast, false, 0},
        {"Cloudy, faint halo", cieShape(flat, faintHalo), Broken, false, 0.1F},
        {"Cloudy, bright halo", cieShape(flat, brightHalo), Broken, true, 0.25F},
        {"Cloudy, strong halo", cieShape(flat, strongHalo), Broken, true, 0.35F},
        {"Partly cloudy, sun hidden", cieShape({-1, -0.55}, faintHalo), Broken, false, 0.4F},
        {"Partly cloudy, bright halo", cieShape({-1, -0.55}, brightHalo), Broken, true, 0.5F},
        {"Whitish blue, strong halo", cieShape({-1, -0.55}, strongHalo), Clear, true, 0.7F},
        {"Standard clear", cieShape({-1, -0.32}, strongHalo), Clear, true, 1},
        {"Clear, polluted", cieShape({-1, -0.32}, {16, -3, 0.3}), Clear, true, 0.85F},
        {"Cloudless, turbid", cieShape({-1, -0.15}, {16, -3, 0.3}), Clear, true, 0.75F},
        {"Whitish blue, turbid", cieShape({-1, -0.15}, {24, -2.8, 0.15}), Clear, true, 0.6F},
        {"Traditional overcast", {.isTraditional = true}, Overcast, false, 0},
    }};
    return skies[std::clamp(type, 1, cieSkyCount) - 1];
}

} // namespace lampwright
