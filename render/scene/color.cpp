#include "render/scene/color.h"

#include <glm/gtc/color_space.hpp>

namespace lampwright {

dvec3 blackBodyColor(double kelvin)
{
    // Krystek's 1985 rational fit of the Planckian locus in CIE 1960 (u, v).
    const double t = kelvin;
    const double u =
        (0.860117757 + 1.54118254e-4 * t + 1.28641212e-7 * t * t) / (1 + 8.42420235e-4 * t + 7.08145163e-7 * t * t);
    const double v =
        (0.317398726 + 4.22806245e-5 * t + 4.20481691e-8 * t * t) / (1 - 2.89741816e-5 * t + 1.61456053e-7 * t * t);
    const dvec3 xyz(1.5 * u / v, 1, (4 - u - 10 * v) / (2 * v));
    const dvec3 rgb =
        max(dvec3(dot(xyz, {3.2404542, -1.5371385, -0.4985314}), dot(xyz, {-0.9692660, 1.8760108, 0.0415560}),
                  dot(xyz, {0.0556434, -0.2040259, 1.0572252})),
            0.0);
    return rgb / luminance(rgb);
}

QColor screenColorOf(const dvec3& linear)
{
    const glm::ivec3 bytes(255.0 * convertLinearToSRGB(linear / std::max(largestOf(linear), 1.0)) + 0.5);
    return {bytes.r, bytes.g, bytes.b};
}

} // namespace lampwright
