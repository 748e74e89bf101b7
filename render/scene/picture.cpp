#include "render/scene/picture.h"

#include "render/scene/color.h"
#include "render/scene/formulas.h"
#include "render/scene/rounding.h"

#include <algorithm>
#include <numeric>

namespace lampwright {

double exposureFactor(double ev100)
{
    return 1 / (1.2 * std::exp2(ev100));
}

vec3 gainOf(const Display& display)
{
    return exposureFactor(display.exposure) / (display.whiteBalance ? blackBodyColor(*display.whiteBalance) : dvec3(1));
}

Display meteredDisplay(View view, std::optional<double> exposure, std::vector<float> luminances)
{
    Display display{.view = view, .exposure = exposure.value_or(0)};
    // What is a millionth of the brightest pixel is darkness, or rounding, and says nothing of the exposure.
    const float darkness = luminances.empty() ? 0 : 1e-6F * std::ranges::max(luminances);
    std::erase_if(luminances, [&](float value) { return !(value > darkness); });
    if (luminances.empty())
        return display;
    std::ranges::sort(luminances);
    const auto percentile = [&](double part) {
        return luminances.begin() + std::lround(part * static_cast<double>(luminances.size() - 1));
    };

    // The scale ends at the next 1, 2 or 5 above all but the brightest glints.
    display.scale.top = roundStep(*percentile(0.99));
    // An evenly lit room gets a short scale, or it would be all one colour.
    display.scale.decades = std::clamp(std::ceil(std::log10(display.scale.top / *percentile(0.15))), 1.0, 3.0);

    if (!exposure) {
        // The mean becomes middle grey, unless that would burn out a small lit subject in a dark scene.
        const auto end = percentile(0.99) + 1;
        const double mean =
            std::accumulate(luminances.begin(), end, 0.0) / static_cast<double>(end - luminances.begin());
        const double factor = std::min(0.2 / mean, 1.1 / *percentile(0.98));
        display.exposure = std::round(10 * std::log2(exposureFactor(0) / factor)) / 10;
    }
    return display;
}

Display meteredDisplay(View view, std::optional<double> exposure, const Picture& picture)
{
    const int step = std::max(1, picture.size.y / 90);
    std::vector<float> luminances;
    for (int y = step / 2; y < picture.size.y; y += step)
        for (int x = std::min(step, picture.size.x) / 2; x < picture.size.x; x += step)
            luminances.push_back(luminance(picture.at(x, y)));
    return meteredDisplay(view, exposure, std::move(luminances));
}

QImage displayed(const Picture& picture, const Display& display)
{
    QImage image(picture.size.x, picture.size.y, QImage::Format_RGB32);
    const vec3 factor = gainOf(display);
    const vec2 scale(display.scale.top, display.scale.decades);
    for (int y = 0; y < picture.size.y; ++y) {
        auto* row = reinterpret_cast<QRgb*>(image.scanLine(y));
        for (int x = 0; x < picture.size.x; ++x) {
            const vec3& pixel = picture.at(x, y);
            const vec3 color = display.view == View::Lit ? glsl::encodeSrgb(glsl::toneMap(pixel * factor))
                                                         : glsl::falseColor(luminance(pixel), scale.x, scale.y);
            const glm::ivec3 bytes(color * 255.0F + 0.5F);
            row[x] = qRgb(bytes.r, bytes.g, bytes.b);
        }
    }
    return image;
}

} // namespace lampwright
