#pragma once

#include "render/scene/geometry.h"

// Angles, axes and random choices that the lights and both engines need.

namespace lampwright {

/// 1 - cos, without the cancellation.
inline float versineOf(double angle)
{
    return static_cast<float>(2 * std::pow(std::sin(angle / 2), 2));
}

inline constexpr float justUnderOne = 1 - 0x1p-24F;

/// True with probability `chance`. `u` is stretched back to the unit interval, so that it can be used again.
inline bool decide(float& u, float chance)
{
    const bool chosen = u < chance;
    u = std::min(chosen ? u / chance : (u - chance) / (1 - chance), justUnderOne);
    return chosen;
}

/// An evenly chosen point of the unit disc.
inline vec2 discPoint(const vec2& u)
{
    // By Taylor's series for half the angle, which needs no call and is exact to a float's last bits.
    const float half = std::numbers::pi_v<float> * (0.5F - u.y);
    const float h = half * half;
    const float sine =
        half *
        (1 - h * (1.0F / 6 - h * (1.0F / 120 - h * (1.0F / 5040 - h * (1.0F / 362880 - h * (1.0F / 39916800))))));
    const float cosine =
        1 - h * (0.5F - h * (1.0F / 24 -
                             h * (1.0F / 720 - h * (1.0F / 40320 - h * (1.0F / 3628800 - h * (1.0F / 479001600))))));
    return std::sqrt(u.x) * vec2(sine * sine - cosine * cosine, 2 * sine * cosine);
}

/// Axes whose third is the unit `normal` (Duff et al. 2017).
inline glm::mat3 axesAround(const vec3& normal)
{
    const float sign = std::copysign(1.0F, normal.z);
    const vec2 slope = vec2(normal) / (sign + normal.z);
    return {vec3(1 - sign * normal.x * slope.x, -sign * normal.x * slope.y, -sign * normal.x),
            vec3(-normal.x * slope.y, sign - normal.y * slope.y, -normal.y), normal};
}

} // namespace lampwright
