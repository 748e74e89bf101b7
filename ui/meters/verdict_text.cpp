#include "ui/meters/verdict_text.h"

#include "render/scene/words.h"
#include "ui/theme.h"

namespace lampwright {
namespace {

/// One on each line.
QString reasonsForFailing(const Meter& meter, const MeterReading& reading)
{
    QStringList reasons;
    for (const Figure& figure : figuresOf(reading, meter.target)) {
        if (figure.meetsTarget())
            continue;
        if (figure.kind == &figures::mean)
            reasons << figure.missText();
        else if (figure.kind == &figures::uniformity && reading.min == 0 && reading.mean > 0)
            reasons << "A point gets no light. Is it inside furniture?";
        else
            reasons << capitalised(figure.kind->name) + ' ' + figure.missText();
    }
    return reasons.join('\n');
}

} // namespace

VerdictText verdictTextOf(const Meter& meter, const MeterReading& reading, bool current)
{
    switch (current || reading.isIncomplete || !hasTarget(meter) ? verdictOf(meter, reading) : Verdict::Unsettled) {
    case Verdict::NoTarget:
        return {{}, "No target", theme::mutedText};
    case Verdict::Unsettled:
        return {"…", "Not settled", theme::mutedText};
    case Verdict::Incomplete:
        return {"?", "Something in the scene's files is missing or guessed", theme::warning};
    case Verdict::Pass:
        return {"Pass", "Meets its target", theme::good};
    case Verdict::Fail:
        return {"Fail", reasonsForFailing(meter, reading), theme::warning};
    }
    return {};
}

QString meanText(const Meter& meter, const MeterReading& reading)
{
    return figureOf(figures::mean, reading, meter.target).text();
}

QString uniformityText(const Meter& meter, const MeterReading& reading)
{
    return figureOf(figures::uniformity, reading, meter.target).text();
}

} // namespace lampwright
