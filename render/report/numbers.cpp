#include "render/report/numbers.h"

namespace lampwright {

QString fixedFigure(double value, int decimals)
{
    QString text = QString::number(std::abs(value), 'f', decimals);
    const bool isNegative = value < 0 && text.toDouble() > 0;
    const qsizetype digits = decimals > 0 ? text.indexOf('.') : text.size();
    for (qsizetype at = digits - 3; digits > 4 && at > 0; at -= 3)
        text.insert(at, ' ');
    return isNegative ? "−" + text : text;
}

QString shortFigure(double value)
{
    const double size = std::abs(value);
    QString text = fixedFigure(value, size >= 100 ? 0 : size >= 10 ? 1 : size >= 1 ? 2 : 3);
    while (text.contains('.') && (text.endsWith('0') || text.endsWith('.')))
        text.chop(1);
    return text;
}

QString quantity(double value, const QString& unit)
{
    return shortFigure(value) + (unit.startsWith("°") || unit == "%" ? "" : " ") + unit;
}

QString rangeFigure(double least, double most, const QString& unit)
{
    return (shortFigure(least) == shortFigure(most) ? "" : shortFigure(least) + "–") + quantity(most, unit);
}

QString sizeFigure(const dvec2& size)
{
    return shortFigure(size.x) + " × " + quantity(size.y, "m");
}

} // namespace lampwright
