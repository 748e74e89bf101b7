#include "ui/meters/figures.h"

#include "render/scene/words.h"
#include "ui/properties/number_text.h"
#include "ui/theme.h"
#include "ui/views/amount_text.h"

namespace lampwright {

QString uniformityText(double uniformity)
{
    return QLocale().toString(std::floor(100 * uniformity + 1e-9) / 100, 'f', 2);
}

Verdict verdictOf(const Meter& meter, const MeterReading& reading, bool certain)
{
    if (!hasTarget(meter))
        return {{}, "No target", theme::mutedText};
    if (!certain)
        return {"…", "Not settled yet", theme::mutedText};
    if (reading.meets(meter.target))
        return {"Pass", "Meets its target", theme::good};
    QStringList reasons;
    if (reading.mean < meter.target.lux.value_or(0))
        reasons << luxText(*meter.target.lux - reading.mean) + " short of " + numberText(*meter.target.lux, "lx");
    if (reading.uniformity < meter.target.uniformity.value_or(0))
        reasons << (reading.min == 0 && reading.mean > 0 ? "a point gets no light. Is it inside furniture?"
                                                         : "uniformity under " + numberText(*meter.target.uniformity));
    return {"Fail", capitalised(reasons.join(", ")), theme::warning};
}

double exposureValue(double lux, double iso)
{
    constexpr double calibration = 250;
    return std::log2(lux * iso / calibration);
}

double fNumber(double lux, double iso, double seconds)
{
    return std::sqrt(std::exp2(exposureValue(lux, iso)) * seconds);
}

QString ratioText(double ratio)
{
    return QString("%L1:1, %L2 stops").arg(ratio, 0, 'f', 1).arg(std::abs(std::log2(ratio)), 0, 'f', 1);
}

} // namespace lampwright
