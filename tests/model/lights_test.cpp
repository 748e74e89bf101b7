#include "render/lights/emitter.h"
#include "render/scene/color.h"
#include "render/scene/playback.h"
#include "tests/model/sample_files.h"

using namespace lampwright;
using namespace lampwright::test;

namespace {

Light lightAt(const QByteArray& light, const QByteArray& cues, double seconds)
{
    return sceneAt(sceneFrom(R"("lights": [{"name": "A", )" + light + "}], \"cues\": [" + cues + ']'), seconds)
        .lights[0];
}

} // namespace

class LightsTest : public QObject {
    Q_OBJECT

private slots:
    void temperatureLeavesLuxAlone()
    {
        Light light;
        light.intensity = 1000 / lumensPerCandela(light);
        for (const double kelvin : {2700, 6500}) {
            light.temperature = kelvin;
            VERIFY_NEAR(luminance(weightOf(light)) / (2 * 2), 19.89, 0.005);
        }
        QVERIFY(blackBodyColor(2700).r > 3 * blackBodyColor(2700).b);
    }

    void aHardSpotsLumensGiveItsCandela()
    {
        Light light;
        light.type = LightType::Spot;
        light.cone = 30;
        VERIFY_NEAR(1000 / lumensPerCandela(light), 1187.9, 0.05);
        light.cone = 15;
        VERIFY_NEAR(1000 / lumensPerCandela(light), 4670.8, 0.05);
        light.softness = 1; // ∫ t² dt is a third.
        VERIFY_WITHIN_PERCENT(1000 / lumensPerCandela(light), 3 * 4670.8, 0.01);
    }

    void aCueFadesLinearlyAndStays()
    {
        const QByteArray cue = R"({"time": 4, "fade": 2, "lights": {"A": {"intensity": 300, "position": [2, 0, 0]}}})";
        for (const auto& [seconds, part] : {std::pair(0.0, 0.0), {4, 0}, {4.5, 0.25}, {6, 1}, {99, 1}}) {
            const Light light = lightAt(R"("type": "point")", cue, seconds);
            QCOMPARE(light.intensity, 100 + 200 * part);
            QCOMPARE(light.position.x, 2 * part);
        }
    }

    void aLaterCueTakesOverFromWhereAFadeHasGot()
    {
        const QByteArray cues = R"({"time": 2, "fade": 2, "lights": {"A": {"dimmer": 1}}},)"
                                R"({"time": 0, "fade": 4, "lights": {"A": {"dimmer": 0, "intensity": 500}}})";
        QCOMPARE(lightAt(R"("type": "point")", cues, 2).dimmer, 0.5);
        QCOMPARE(lightAt(R"("type": "point")", cues, 3).dimmer, 0.75);
        QCOMPARE(lightAt(R"("type": "point")", cues, 3).intensity, 400);
    }

    void aSwitchFadesLikeADimmer()
    {
        const QByteArray cues = R"({"time": 0, "fade": 4, "lights": {"A": {"enabled": false}}},)"
                                R"({"time": 10, "fade": 2, "lights": {"A": {"enabled": true}}})";
        const auto candela = [&](double seconds) {
            return weightOf(lightAt(R"("type": "point", "dimmer": 0.5)", cues, seconds)).g;
        };
        QCOMPARE(candela(1), 37.5);
        QCOMPARE(candela(5), 0);
        QCOMPARE(candela(11), 25);
        QCOMPARE(candela(12), 50);
    }

    void aFadeStartsFromADefaultAndNeverLosesItsDirection()
    {
        const Light light =
            lightAt(R"("type": "area")",
                    R"({"fade": 2, "lights": {"A": {"flux": 3000, "direction": [0, 1, 0], "shadows": false}}})", 1);
        QCOMPARE(lumensOf(light), 2000);
        QVERIFY(light.direction != dvec3(0));
        QVERIFY(!light.shadows);
    }

    void cuesFollowARenameAndForgetADeletedLight()
    {
        Scene scene = sceneFrom(R"("lights": [{"type": "sun"}, {"type": "point"}],)"
                                R"("cues": [{"lights": {"Sun": {"dimmer": 0}, "Point": {"dimmer": 0}}}])");
        scene.lights.pop_back();
        scene.lights[0].name = "Day";
        VERIFY_CONTAINS(serializeProject(scene, "a.lamp"), R"("lights": {"Day": {"dimmer": 0}})");
    }
};

QTEST_GUILESS_MAIN(LightsTest)
#include "lights_test.moc"
