#pragma once

#include "render/trace/reading.h"

#include <QColor>

// A reading in the words of lighting designers and photographers.

namespace lampwright {

/// Rounded down, so that a figure which misses its target never looks as if it met it.
QString uniformityText(double uniformity);

struct Verdict {
    QString word; ///< Empty where the meter has no target.
    QString reason;
    QColor color;
};

/// A reading that is not yet `certain` neither passes nor fails.
Verdict verdictOf(const Meter& meter, const MeterReading& reading, bool certain = true);

/// As an incident-light meter with a flat diffuser gives it: N² / t = lux · ISO / 250.
double exposureValue(double lux, double iso);
double fNumber(double lux, double iso, double seconds);

/// "4.0:1, 2.0 stops".
QString ratioText(double ratio);

} // namespace lampwright
