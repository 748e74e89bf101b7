#pragma once

#include <QLocale>

namespace lampwright {

/// Lux or cd/m², to no more digits than a reading is good for.
inline QString amountText(double amount)
{
    QLocale locale;
    locale.setNumberOptions(QLocale::OmitGroupSeparator);
    return locale.toString(amount, 'f', amount >= 99.95 || amount == 0 ? 0 : amount >= 9.995 ? 1 : 2);
}

inline QString luxText(double lux)
{
    return amountText(lux) + " lx";
}

} // namespace lampwright
