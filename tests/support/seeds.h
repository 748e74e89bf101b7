#pragma once

#include <QTest>

namespace lampwright::test {

/// Gives a test the column "seed", and a row for each from 1 to `count`, or for those of LAMPWRIGHT_SEEDS=FIRST:LAST.
inline void addSeedRows(int count)
{
    QTest::addColumn<int>("seed");
    const QString seeds = qEnvironmentVariable("LAMPWRIGHT_SEEDS", QString("1:%1").arg(count));
    for (int seed = seeds.section(':', 0, 0).toInt(); seed <= seeds.section(':', -1).toInt(); ++seed)
        QTest::addRow("%d", seed) << seed;
}

} // namespace lampwright::test
