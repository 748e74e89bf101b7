#include "render/trace/meter_ratio.h"

namespace lampwright {

QString MeterRatio::text(const QLocale& locale) const
{
    if (!ratio)
        return "one side is dark";
    const QString larger = locale.toString(std::max(*ratio, 1 / *ratio), 'f', 1);
    return QString("%1, %2 stops")
        .arg(*ratio < 1 ? "1:" + larger : larger + ":1", locale.toString(std::abs(stops()), 'f', 1));
}

MeterRatio ratioBetween(const Meter& lit, const MeterReading& litReading, const Meter& shadow,
                        const MeterReading& shadowReading)
{
    const bool isDark = std::min(litReading.mean, shadowReading.mean) < negligibleLux;
    return {lit.name, shadow.name, isDark ? std::nullopt : std::optional(litReading.mean / shadowReading.mean),
            litReading.settled() && shadowReading.settled()};
}

std::vector<MeterRatio> ratiosOf(std::span<const Meter> meters, std::span<const MeterReading> readings)
{
    std::vector<MeterRatio> ratios;
    for (size_t i = 0; i < meters.size(); ++i) {
        if (meters[i].against.isEmpty())
            continue;
        if (const auto other = std::ranges::find(meters, meters[i].against, &Item::name); other != meters.end())
            ratios.push_back(ratioBetween(meters[i], readings[i], *other, readings[other - meters.begin()]));
    }
    return ratios;
}

} // namespace lampwright
