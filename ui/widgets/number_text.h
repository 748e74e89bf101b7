#pragma once

#include <QLocale>

namespace lampwright {

/// A few digits, for reading: "1.235 m".
QString numberText(double value, const QString& unit = {});

/// Enough digits for editing, without the rounding noise of derived values.
QString preciseNumberText(double value);

/// A number as people type it: with a decimal point or comma, grouped or not, and with or without its unit. Lengths may
/// be in mm, cm, km, in or ft, amounts may have a k, and plain factors a %. A camera takes "f/4", "1/125" and "ISO
/// 400". Throws Error for anything else, and for "1,250" where the locale does not settle what the comma means.
double parseNumber(const QString& text, const QString& unit, const QLocale& locale = {});

} // namespace lampwright
