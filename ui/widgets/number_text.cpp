#include "ui/widgets/number_text.h"

#include "render/scene/error.h"
#include "render/scene/rounding.h"

#include <QRegularExpression>

namespace lampwright {
namespace {

QString digitsText(double value, int digits)
{
    return QString::number(value + 0.0, 'g', digits).replace('.', QLocale().decimalPoint());
}

/// As a numerator and a denominator, since 35 / 100 is nearer to 0.35 than 35 × 0.01 is.
std::optional<std::pair<double, double>> unitRatio(const QString& typed, const QString& unit)
{
    static const QHash<QString, std::pair<double, double>> lengths{
        {"mm", {1, 1000}}, {"cm", {1, 100}}, {"in", {254, 10000}}, {"ft", {3048, 10000}}};
    if (typed.isEmpty() || typed == unit || (unit == "°" && typed == "deg"))
        return std::pair(1, 1);
    if (typed == "k" || typed == "k" + unit)
        return std::pair(1000, 1);
    if (typed == "%" && unit.isEmpty())
        return std::pair(1, 100);
    if (unit == "m" && lengths.contains(typed))
        return lengths[typed];
    if (unit == "mm" && (typed == "m" || lengths.contains(typed)))
        return std::pair(1000 * lengths.value(typed, {1, 1}).first, lengths.value(typed, {1, 1}).second);
    if (unit == "s" && (typed == "ms" || typed == "sec" || typed == "\""))
        return std::pair(1, typed == "ms" ? 1000 : 1);
    return {};
}

bool standsBefore(const QString& unit)
{
    return unit == "f/" || unit == "ISO";
}

/// With "." as the only separator. Groups that are not of three digits are left in, and so fail to convert.
QString withPlainSeparators(QString digits, const QLocale& locale)
{
    static const QRegularExpression oneGroup("^[+-]?[1-9]\\d{0,2}([.,])\\d{3}$");
    static const QRegularExpression grouped("^[+-]?\\d{1,3}([.,])\\d{3}(\\1\\d{3})*((?!\\1)[.,]\\d*)?$");
    if (const QRegularExpressionMatch match = oneGroup.match(digits); match.hasMatch()) {
        const QString separator = match.captured(1);
        if (separator != locale.decimalPoint())
            throw Error(QString("“%1” could be %2 or %3; type one of those")
                            .arg(digits, QString(digits).remove(separator),
                                 QString(digits).replace(separator, locale.decimalPoint())));
    } else if (const QRegularExpressionMatch groups = grouped.match(digits);
               groups.hasMatch() && (groups.hasCaptured(2) || groups.hasCaptured(3))) {
        digits.remove(groups.captured(1));
    }
    return digits.replace(',', '.');
}

} // namespace

QString numberText(double value, const QString& unit)
{
    const double size = std::abs(value);
    const double shown = size < 1e-12   ? 0
                         : size < 0.01  ? roundedToDigits(value, 2)
                         : size < 100   ? roundedToStep(value, size < 10 ? 0.001 : 0.01)
                         : size < 10000 ? roundedToStep(value, 0.1)
                                        : std::round(value);
    if (standsBefore(unit))
        return unit + (unit == "ISO" ? " " : "") + digitsText(shown, 9);
    return digitsText(shown, 9) + (unit.isEmpty() || unit == "°" ? unit : ' ' + unit);
}

QString preciseNumberText(double value)
{
    return digitsText(value, 12);
}

double parseNumber(const QString& text, const QString& unit, const QLocale& locale)
{
    static const QRegularExpression blanks("[\\s'’]", QRegularExpression::UseUnicodePropertiesOption);
    static const QRegularExpression parts("^([+-]?[\\d.,]+)(e[+-]?\\d+)?(.*)$");
    static const QHash<QString, QRegularExpression> prefixes{{"f/", QRegularExpression("^([fƒ][/:]?|1:)")},
                                                             {"ISO", QRegularExpression("^iso")},
                                                             {"s", QRegularExpression("^1/")}};
    QString plain = text.toLower().remove(blanks).replace(u'−', u'-');
    const bool isFraction = unit == "s" && plain.startsWith("1/");
    if (prefixes.contains(unit))
        plain.remove(prefixes[unit]);
    const QRegularExpressionMatch match = parts.match(plain);
    const auto ratio = unitRatio(match.captured(3), unit.toLower());
    bool converted = false;
    const double number = (withPlainSeparators(match.captured(1), locale) + match.captured(2)).toDouble(&converted);
    if (!converted || !ratio || (isFraction && number == 0))
        throw Error(
            QString("“%1” is not a number%2").arg(text, unit.isEmpty() || standsBefore(unit) ? "" : " in " + unit));
    return (isFraction ? 1 / number : number) * ratio->first / ratio->second + 0.0;
}

} // namespace lampwright
