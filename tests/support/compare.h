#pragma once

#include <QTest>

#include <cmath>

/// Fails unless `actual` is within `tolerance` of `expected`.
#define VERIFY_NEAR(actual, expected, tolerance)                                                                       \
    do {                                                                                                               \
        const double got = (actual);                                                                                   \
        const double wanted = (expected);                                                                              \
        QVERIFY2(std::abs(got - wanted) <= (tolerance),                                                                \
                 qPrintable(QString("%1 is %2, not %3").arg(#actual).arg(got, 0, 'g', 9).arg(wanted, 0, 'g', 9)));     \
    } while (false)

/// Fails unless `actual` is within `percent` of `expected`.
#define VERIFY_WITHIN_PERCENT(actual, expected, percent)                                                               \
    VERIFY_NEAR(actual, expected, std::abs(expected) * (percent) / 100.0)
