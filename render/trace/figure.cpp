#include "render/trace/figure.h"

#include <cmath>

namespace lampwright {
namespace {

constexpr int mostDecimals = 6;

int amountDecimals(double amount)
{
    return amount >= 99.95 || amount == 0 ? 0 : amount >= 9.995 ? 1 : 2;
}

QLocale withoutGroups(QLocale locale)
{
    locale.setNumberOptions(QLocale::OmitGroupSeparator);
    return locale;
}

} // namespace

bool Figure::isOnTarget(double shown) const
{
    return !target || (kind->goal == FigureKind::Goal::AtLeast ? shown >= *target : shown <= *target);
}

Figure::Rounded Figure::rounded(int extraDecimals) const
{
    for (int decimals = kind->decimals.value_or(amountDecimals(value)) + extraDecimals;; ++decimals) {
        const double scale = std::pow(10.0, decimals);
        const double nearest = std::round(value * scale) / scale;
        if (isOnTarget(nearest) == meetsTarget())
            return {nearest, decimals};
        if (decimals >= mostDecimals)
            return {nearest + std::copysign(1 / scale, value - nearest), decimals};
    }
}

QString Figure::text(const QLocale& locale, int extraDecimals) const
{
    const auto [shown, decimals] = rounded(extraDecimals);
    return withoutGroups(locale).toString(shown, 'f', decimals);
}

QString Figure::targetText(const QLocale& locale) const
{
    return target ? withoutGroups(locale).toString(*target, 'g', 12) : QString();
}

QString Figure::missText(const QLocale& locale) const
{
    const auto [shown, decimals] = rounded();
    const QString gap = withoutGroups(locale).toString(std::abs(target.value_or(shown) - shown), 'f', decimals);
    return kind->withUnit(gap) + (kind->goal == FigureKind::Goal::AtLeast ? " short of " : " over ") +
           kind->withUnit(targetText(locale));
}

QString amountText(double amount)
{
    return Figure{&figures::mean, amount}.text();
}

QString luxText(double lux)
{
    return amountText(lux) + " lx";
}

} // namespace lampwright
