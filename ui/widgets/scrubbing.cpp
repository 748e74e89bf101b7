#include "ui/widgets/scrubbing.h"

#include "render/scene/rounding.h"

#include <QHash>

namespace lampwright {
namespace {

/// Amounts span decades, so equal drags should make equal ratios.
bool scrubsByRatio(const PropertyInfo& info)
{
    static const QStringList amounts{"cd", "lm", "lx", "W", "cd/m²", "lm/m", "W/m"};
    static const QStringList inStops{"focalLength", "sensor", "fNumber", "shutter", "iso"};
    return amounts.contains(info.unit) || inStops.contains(info.key) || info.key == "exponent" ||
           info.key == "shininess" || info.key == "scale";
}

bool isWhole(const PropertyInfo& info)
{
    return info.kind == PropertyKind::Counts || info.range.whole;
}

double stepPerPixel(const PropertyInfo& info, const Camera& camera)
{
    static const QHash<QString, double> steps{{"°", 0.25}, {"K", 20},  {"EV", 0.02},
                                              {"s", 0.02}, {"%", 0.5}, {"/m", 0.0005}};
    if (isWhole(info))
        return 0.1;
    if (info.unit == "m")
        return powerOfTenBelow(distance(camera.position, camera.target) / (info.key == "radius" ? 3000 : 300));
    return steps.value(info.unit, 0.005);
}

} // namespace

double scrubbed(const PropertyInfo& info, double start, double pixels, const Camera& camera)
{
    if (pixels == 0)
        return start;
    double value = 0;
    double least = 0;
    if (scrubsByRatio(info)) {
        const double ratio = std::exp2(pixels / 80);
        value = roundedToDigits(start == 0 ? ratio - 1 : start * ratio, 3);
    } else {
        const double step = stepPerPixel(info, camera);
        const double grid = isWhole(info) ? 1 : powerOfTenBelow(step);
        value = roundedToStep(start + pixels * step, pixels == std::round(pixels) || grid == 1 ? grid : grid / 10);
        if (info.range.excludesZero)
            least = std::min(grid, start);
    }
    return std::clamp(value, info.range.min == 0 ? least : info.range.min, info.range.max);
}

} // namespace lampwright
