#pragma once

#include "render/scene/geometry.h"

#include <QString>

// Numbers as the report prints them, whatever the locale.

namespace lampwright {

/// With a true minus sign, and thousands set apart from 10 000 up.
QString fixedFigure(double value, int decimals);

/// Whole from 100 up, else three digits without trailing zeros.
QString shortFigure(double value);

/// The same, followed by its unit.
QString quantity(double value, const QString& unit);

/// "2.4 m", or "2.4–2.8 m" where the two would be printed differently.
QString rangeFigure(double least, double most, const QString& unit);

/// "1.2 × 0.6 m"
QString sizeFigure(const dvec2& size);

} // namespace lampwright
