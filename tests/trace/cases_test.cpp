#include "render/formats/project.h"
#include "render/trace/meter_shares.h"
#include "tests/support/paths.h"
#include "tests/trace/readings.h"

using namespace lampwright;
using namespace lampwright::test;

/// Small projects of the kinds that real jobs are made of, each with its value from physics.
class CasesTest : public QObject {
    Q_OBJECT

    static Scene sceneOf(const QString& name)
    {
        return readProject(sourcePath("tests/data/cases/light/" + name + ".lamp")).scene;
    }

    static MeterReading settled(const QString& name, size_t meter = 0)
    {
        MeterReading reading = measure(sceneOf(name)).at(meter);
        if (!reading.settled())
            QTest::qFail(qPrintable(name + " is not settled"), __FILE__, __LINE__);
        return reading;
    }

    static double raysToSettle(const Scene& scene)
    {
        MeterShares shares({.precision = 1});
        shares.update(scene);
        shares.settle();
        return shares.readings()[0].settled() ? static_cast<double>(shares.rayCount()) : infinity;
    }

private slots:
    void aLinearLuminaireOverAWorktopEqualsItsPieces()
    {
        VERIFY_WITHIN_PERCENT(settled("whole0.45").mean, 3470, 1);
        const MeterReading whole = settled("whole0.45", 1);
        const MeterReading pieces = settled("split0.45", 1);
        for (size_t i = 0; i < whole.points.size(); ++i)
            VERIFY_WITHIN_PERCENT(whole.points[i].lux, pieces.points.at(i).lux, 0.2);

        Scene scene = sceneOf("whole0.45");
        QVERIFY(verdictOf(scene.meters[1], whole) == Verdict::Pass);
        scene.meters[1].points = {6, 3};
        VERIFY_NEAR(measure(scene)[1].uniformity, 0.68, 0.005);
    }

    void aTiltedDownlightLosesNothingToItsCeiling()
    {
        for (const char* name : {"downlight-2.9", "downlight-2.998"})
            VERIFY_WITHIN_PERCENT(settled(name).mean, 1108.87 / (2 * 2), 0.5);
    }

    void glossyPaintMakesNoLight()
    {
        const double incident = 1000 / std::sqrt(37);
        const double reflected = settled("gloss-gain", 1).mean;
        QVERIFY(reflected > 0.9 * incident && reflected < incident);

        Scene scene = sceneOf("gloss-gain");
        scene.objects[0].material = {.color = dvec3(0.9), .roughness = 1, .metallic = 1};
        VERIFY_WITHIN_PERCENT(measure(scene)[1].mean, 0.9 * incident, 2);
    }

    void aMirrorThrowsASpotsBeamOnTheMeter()
    {
        VERIFY_WITHIN_PERCENT(settled("mirror-alone").mean, 300 + 32000 * std::sqrt(0.5) / 32, 0.5);
    }

    void aMirrorWallIsAsARoomOfTwiceTheSize()
    {
        const Scene mirrored = sceneOf("mirror-wall-point");
        Scene doubled = mirrored;
        doubled.objects.pop_back();
        const double matteRays = raysToSettle(doubled);
        doubled.objects[0].size.x = 7.998;
        doubled.objects[0].position.x = 1.999;
        doubled.lights.push_back(doubled.lights[0]);
        doubled.lights[1].position.x = 2.998;
        VERIFY_WITHIN_PERCENT(settled("mirror-wall-point").mean, measure(doubled)[0].mean, 0.5);
        QCOMPARE_LT(raysToSettle(mirrored), 4 * matteRays);
    }

    void aPaneThatIsABoxCountsOnce() { VERIFY_WITHIN_PERCENT(settled("glass_box").mean, 800, 0.01); }

    void metalPassesNoLight() { QCOMPARE(settled("metal-transmission").mean, 0); }

    void aShadePassesDiffuseLight() { VERIFY_WITHIN_PERCENT(settled("shade").mean, 490, 1); }

    void shadowsCannotBeSwitchedOffForMeters()
    {
        QCOMPARE(settled("no-shadows").mean, 0);
        MeterShares shares;
        shares.update(sceneOf("no-shadows"));
        shares.settle();
        QCOMPARE(shares.readings()[0].mean, 0);
    }

    void aCorridorsGridFollowsItsWidth()
    {
        const MeterReading reading = settled("corridor");
        VERIFY_NEAR(reading.mean, 154, 0.5);
        VERIFY_NEAR(reading.uniformity, 0.23, 0.005);
        QVERIFY(verdictOf(sceneOf("corridor").meters[0], reading) == Verdict::Fail);
    }

    /// Paths alone take over 400 million rays here.
    void aRoomLitThroughItsDoorSettlesSoon() { QCOMPARE_LT(raysToSettle(sceneOf("dark-room")), 40e6); }
};

QTEST_GUILESS_MAIN(CasesTest)
#include "cases_test.moc"
