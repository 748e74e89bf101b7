#pragma once

#include <QString>

namespace lampwright {

/// "14:05", with seconds only where there are any.
QString clockText(double hour);

/// Hours from "14:05", "14.05", "14:05:30", "14" or "2:05 pm". Throws Error for anything else.
double parseClock(const QString& text);

} // namespace lampwright
