#include "render/trace/reading_notes.h"
#include "render/trace/reading_text.h"
#include "tests/support/scenes.h"

#include <QTest>

using namespace lampwright;
using namespace lampwright::test;

/// How readings are put into words.
class FiguresTest : public QObject {
    Q_OBJECT

private slots:
    void aFigureShowsOnItsOwnSideOfTheTarget_data()
    {
        QTest::addColumn<double>("value");
        QTest::addColumn<double>("target");
        QTest::addColumn<QString>("text");
        QTest::newRow("clear miss") << 0.512 << 0.6 << "0.51";
        QTest::newRow("narrow miss") << 0.5996 << 0.6 << "0.5996";
        QTest::newRow("miss by a hair") << 0.6 - 1e-12 << 0.6 << "0.599999";
        QTest::newRow("on target") << 0.6 << 0.6 << "0.60";
        QTest::newRow("narrow pass") << 0.6042 << 0.604 << "0.604";
    }

    void aFigureShowsOnItsOwnSideOfTheTarget()
    {
        QFETCH(double, value);
        QFETCH(double, target);
        QTEST((Figure{&figures::uniformity, value, target}.text(QLocale::c())), "text");
    }

    void anUpperLimitRoundsTheOtherWay()
    {
        constexpr FigureKind glare{.unit = "", .decimals = 0, .goal = FigureKind::Goal::AtMost};
        QCOMPARE((Figure{&glare, 19.04, 19}.text(QLocale::c())), "19.04");
        QCOMPARE((Figure{&glare, 19.04, 19}.missText(QLocale::c())), "0.04 over 19");
        QCOMPARE((Figure{&glare, 18.96, 19}.text(QLocale::c())), "19");
    }

    void anUnsettledReadingGivesItsCause()
    {
        const MeterReading reading = readingOf({}, {{.settled = true}, {.isBlurred = true}, {}, {}});
        QVERIFY(whyUnsettled(reading).contains("at 1 of its 4 points, a beam"));
        QVERIFY(whyUnsettled(reading).contains("2 of its 4 points hit the sample cap"));
    }

    void anUnsettledReadingNeverPasses()
    {
        Scene scene{.meters = {pointMeter(dvec3(0))}};
        scene.meters[0].target.lux = 100;
        for (const bool settled : {true, false}) {
            const MeterReading reading = readingOf(scene.meters[0], {{.lux = 500, .settled = settled}});
            QCOMPARE(verdictOf(scene.meters[0], reading), settled ? Verdict::Pass : Verdict::Unsettled);
            QCOMPARE(readingsAsTable(scene, {reading}).contains("pass"), settled);
            QCOMPARE(readingsAsJson(scene, {reading}).contains(R"("meets_target": true)"), settled);
        }
    }
};

QTEST_GUILESS_MAIN(FiguresTest)
#include "figures_test.moc"
