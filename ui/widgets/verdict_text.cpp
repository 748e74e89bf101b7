#include "ui/widgets/verdict_text.h"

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

VerdictText textOfVerdict(Verdict verdict, bool current, const QString& reasonsToFail)
{
    switch (!current && (verdict == Verdict::Pass || verdict == Verdict::Fail) ? Verdict::Unsettled : verdict) {
    case Verdict::NoTarget:
        return {{}, "No target", theme::mutedText};
    case Verdict::Unsettled:
        return {"…", "Not settled", theme::mutedText};
    case Verdict::Incomplete:
        return {"?", "Something in the scene's files is missing or guessed", theme::warning};
    case Verdict::Pass:
        return {"Pass", "Meets its target", theme::good};
    case Verdict::Fail:
        return {"Fail", reasonsToFail, theme::warning};
    }
    return {};
}

} // namespace

VerdictText verdictTextOf(const Meter& meter, const MeterReading& reading, bool current)
{
    return textOfVerdict(verdictOf(meter, reading), current, reasonsForFailing(meter, reading));
}

VerdictText verdictTextOf(const RoomReading& reading, bool current)
{
    QStringList misses = missesOf(reading);
    for (QString& miss : misses)
        miss = capitalised(miss) + '.';
    return textOfVerdict(verdictOf(reading), current,
                         reading.lights == 0 && reading.workPlane.reading.mean < 1 ? "No light is on in this room."
                                                                                   : misses.join('\n'));
}

FigureTable* newRoomTable(const QString& name)
{
    auto* table = new FigureTable(name, {{"Room"}, {"lx", 46}, {"U", 40}, {"UGR", 40}, {{}, 38}});
    table->setAccessibleName("Rooms");
    table->setToolTip("The work plane's mean lux and uniformity, and the glare at the worst seat.");
    return table;
}

FigureTable::Row roomRowOf(const RoomReading& reading, bool current)
{
    const VerdictText verdict = verdictTextOf(reading, current);
    const bool isSettled = current && reading.settled();
    const AreaReading& plane = reading.workPlane;
    return {{reading.name, (isSettled ? "" : "≈") + meanText(plane.meter, plane.reading),
             uniformityText(plane.meter, plane.reading),
             reading.ugr ? Figure{&figures::ugr, *reading.ugr, reading.target.ugr}.text() : QString(), verdict.word},
            verdict.color,
            !isSettled};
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
