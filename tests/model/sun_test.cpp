#include "render/formats/export.h"
#include "render/formats/import.h"
#include "render/lights/emitter.h"
#include "render/scene/playback.h"
#include "render/scene/sun.h"
#include "tests/model/sample_files.h"

#include <ctime>

using namespace lampwright;
using namespace lampwright::test;

namespace {

Light sunAt(double latitude, double longitude, const QString& date, double hour, double utcOffset)
{
    Light sun;
    sun.name = "Sun";
    sun.type = LightType::Sun;
    sun.byPlace = true;
    sun.latitude = latitude;
    sun.longitude = longitude;
    sun.date = date;
    sun.hour = hour;
    sun.utcOffset = utcOffset;
    return sun;
}

Light berlinSun(double hour)
{
    return sunAt(52.52, 13.4, "2025-09-01", hour, 2);
}

/// As the engines see it, where −Z is north.
Bearing seenByEngines(const Light& sun)
{
    const dvec3 towards = -emitterOf(sun).aim.direction;
    return {glm::mod(glm::degrees(std::atan2(towards.x, -towards.z)), 360.0), glm::degrees(std::asin(towards.y))};
}

} // namespace

class SunTest : public QObject {
    Q_OBJECT

private slots:
    void meetsNrelsExampleInAnyTimeZone()
    {
        for (const char* zone : {"UTC0", "MST7MDT,M3.2.0,M11.1.0", "LINT-14"}) {
            qputenv("TZ", zone);
            tzset();
            const Light sun = sunAt(39.742476, -105.1786, "2003-10-17", 12 + 30.5 / 60, -7);
            VERIFY_NEAR(seenByEngines(sun).azimuth, 194.340, 0.001);
            VERIFY_NEAR(seenByEngines(sun).elevation, 39.872, 0.001);
        }
    }

    /// The expected values are PyEphem 4.1.4's, without refraction.
    void agreesWithAnEphemeris()
    {
        for (const auto& [sun, azimuth, elevation] :
             {std::tuple{sunAt(-33.87, 151.21, "2024-12-21", 7.25, 11), 107.1312, 17.1112},
              {sunAt(69.65, 18.96, "2025-06-21", 0.5, 2), 356.3493, 3.1298},
              {sunAt(1.29, 103.85, "1985-03-02", 17, 8), 260.5061, 33.6955},
              {sunAt(28.61, 77.21, "2040-02-29", 9.75, 5.5), 125.2649, 35.4773},
              {sunAt(-36.85, 174.76, "2026-01-01", 3, 13), 155.4219, -25.9768}}) {
            VERIFY_NEAR(sunPositionAt(sun, sun.hour).azimuth, azimuth, 0.003);
            VERIFY_NEAR(sunPositionAt(sun, sun.hour).elevation, elevation, 0.003);
        }
        constexpr double twoSeconds = 2.0 / 3600;
        const SunHours hours = sunHoursOf(berlinSun(12));
        VERIFY_NEAR(hours.rise.value_or(0), 6.38623, twoSeconds);
        VERIFY_NEAR(hours.noon, 13.10593, twoSeconds);
        VERIFY_NEAR(hours.set.value_or(0), 19.80727, twoSeconds);
        for (const char* date : {"2025-06-21", "2025-12-21"}) {
            const SunHours polar = sunHoursOf(sunAt(78, 15, date, 12, 1));
            QVERIFY(!polar.rise && !polar.set);
        }
    }

    void northTurnsTheSky()
    {
        Light sun = berlinSun(13.10593);
        sun.north = 90;
        VERIFY_NEAR(seenByEngines(sun).azimuth, 270, 0.01); // North is +X, so the noon sun stands towards −X.
        for (const double hour : {0.5, 3.0, 9.25, 18.0, 23.5})
            VERIFY_NEAR(hourNearest(sun, towardsSun(sun, hour)), hour, 1e-4);
    }

    void givesNoLightFromBelowTheHorizon()
    {
        QVERIFY(weightOf(berlinSun(19.8)) == dvec3(1000));
        QVERIFY(weightOf(berlinSun(19.82)) == dvec3(0));
        Light byHand = berlinSun(23);
        byHand.byPlace = false;
        byHand.direction = {0, 1, 0};
        QVERIFY(weightOf(byHand) == dvec3(1000));
    }

    void aCueMovesItAlongTheDaysPath()
    {
        Scene scene{.lights = {berlinSun(8)}};
        Cue& cue = scene.cues.emplace_back();
        cue.name = "Night";
        cue.fade = 14;
        cue.lights[scene.lights[0].id].values["hour"] = 22.0;
        scene = parseProject(serializeProject(scene, "day.lamp"), "day.lamp").scene;
        VERIFY_NEAR(seenByEngines(sceneAt(scene, 5.10593).lights[0]).azimuth, 180, 0.01);
        QVERIFY(weightOf(sceneAt(scene, 14).lights[0]) == dvec3(0));
    }

    void refusesADateThatIsNone()
    {
        for (const char* date : {"2025-02-30", "21.06.2025", "2025-06-21T12:00", ""}) {
            const QByteArray text = serializeProject({.lights = {sunAt(0, 0, date, 12, 0)}}, "day.lamp");
            VERIFY_CONTAINS(errorOf([&] { parseProject(text, "day.lamp"); }), "must be a date");
        }
    }

    void travelsThroughGltf()
    {
        const Scratch scratch;
        const Light sun = berlinSun(16.5);
        const QString path = scratch.path("sun.gltf");
        QVERIFY(exportGltf({.lights = {sun}}, path).join(' ').contains("fixed direction"));
        const Light exact = importModel(path).lights.at(0);
        QVERIFY(exact.byPlace && directionOf(exact) == directionOf(sun));

        const QString foreign =
            scratch.write("other.gltf", scratch.read("sun.gltf").replace("\"extras\"", "\"other\""));
        const Light standIn = importModel(foreign).lights.at(0);
        QVERIFY(!standIn.byPlace);
        VERIFY_NEAR(distance(standIn.direction, directionOf(sun)), 0, 1e-6);
    }
};

QTEST_GUILESS_MAIN(SunTest)
#include "sun_test.moc"
