#include "render/formats/files.h"
#include "render/formats/links.h"
#include "render/formats/project.h"
#include "render/formats/skies/epw.h"
#include "render/lights/emitter.h"
#include "render/scene/color.h"
#include "render/scene/open_gaps.h"
#include "render/scene/panorama.h"
#include "render/scene/perez.h"
#include "render/scene/playback.h"
#include "tests/support/compare.h"
#include "tests/support/daylight.h"
#include "tests/support/scratch.h"

using namespace lampwright;
using namespace lampwright::test;

namespace {

constexpr vec3 level(0, 1, 0);
constexpr vec3 southWall(0, 0, 1);

double openLux(const Light& sky, const vec3& normal)
{
    double lux = 0;
    for (const Light& part : withSuns({sky}))
        lux += luminance(weightOf(part) * dvec3(emitterOf(part).illuminance({}, normal)));
    return lux;
}

Light placedSky(int type, double hour)
{
    Light sky = cieSkyLight(type);
    sky.byPlace = true;
    sky.hour = hour;
    return sky;
}

QByteArray midsummerWeek()
{
    return epwText({1999, 6, 18}, 7, [](const QDate&, int hour) { return QByteArray::number(10 * hour) + ",100.5"; });
}

QString epwProblem(const QByteArray& text)
{
    try {
        parseEpw(text);
        return {};
    } catch (const Error& error) {
        return error.message();
    }
}

} // namespace

class SkyTest : public QObject {
    Q_OBJECT

private slots:
    /// By quadrature of ISO 15469's formulas, for a sun 60° up: Eh / Lz, and the south and north walls over Eh.
    void cieSkiesHaveTheirShapes()
    {
        const std::array<dvec3, 16> known{{{2.4496, 0.3792, 0.3792},
                                           {2.0860, 0.4197, 0.2655},
                                           {2.7700, 0.4466, 0.4466},
                                           {2.3154, 0.4823, 0.3110},
                                           {3.1416, 0.5000, 0.5000},
                                           {2.5842, 0.5344, 0.3486},
                                           {2.4212, 0.5468, 0.2841},
                                           {2.3284, 0.5571, 0.2274},
                                           {3.4593, 0.6711, 0.4484},
                                           {3.1703, 0.6747, 0.3723},
                                           {2.9891, 0.6772, 0.3016},
                                           {3.1906, 0.7419, 0.3461},
                                           {3.0259, 0.7415, 0.2762},
                                           {3.2170, 0.8395, 0.3360},
                                           {3.0159, 0.8423, 0.2460},
                                           {2.4435, 0.3962, 0.3962}}};
        for (int type = 1; const dvec3& row : known) {
            const Light sky = cieSkyLight(type++);
            VERIFY_WITHIN_PERCENT(openLux(sky, level), 10'000, 0.01);
            VERIFY_WITHIN_PERCENT(1 / emitterOf(sky).sky()->luminanceFrom(level).g, row.x, 0.2);
            VERIFY_WITHIN_PERCENT(openLux(sky, southWall), 10'000 * row.y, 0.2);
            VERIFY_WITHIN_PERCENT(openLux(sky, -southWall), 10'000 * row.z, 0.2);
        }
    }

    void groundReflectsSkyAndSun()
    {
        Light sky = cieSkyLight(12, 30);
        sky.ground = 0.3;
        sky.sunlight = 60'000;
        VERIFY_WITHIN_PERCENT(openLux(sky, level), 40'000, 0.01);
        VERIFY_WITHIN_PERCENT(openLux(sky, -level), 12'000, 0.01);
        sky.skyIlluminance = 0;
        VERIFY_WITHIN_PERCENT(openLux(sky, -level), 9'000, 0.01);
    }

    /// Perez's formulas for day 80; Radiance's gendaylit agrees within 0.9%.
    void perezSkiesFollowTheRadiation()
    {
        struct Row {
            double elevation, direct, diffuse, sun, sky, zenith, south, north;
        };
        for (const Row& row :
             {Row{30, 0, 100, 0, 11955, 4235, 5699, 5027}, Row{45, 300, 200, 28824, 26831, 5446, 24068, 7976},
              Row{60, 800, 100, 82802, 13352, 3618, 10228, 5271}, Row{15, 500, 60, 40923, 9392, 1217, 14817, 4439}}) {
            const PerezSky perez = perezSky({row.direct, row.diffuse}, glm::radians(90 - row.elevation), 80);
            VERIFY_WITHIN_PERCENT(perez.sunlight, row.sun, 0.01);
            VERIFY_WITHIN_PERCENT(perez.illuminance, row.sky, 0.01);
            const auto map = SkyMap::of({perez.shape, -cieSkyLight(1, row.elevation).direction, 1}, 0);
            VERIFY_WITHIN_PERCENT(row.sky * map->luminanceFrom(level).g, row.zenith, 0.3);
            VERIFY_WITHIN_PERCENT(row.sky * map->illuminance(southWall).g, row.south, 0.3);
            VERIFY_WITHIN_PERCENT(row.sky * map->illuminance(-southWall).g, row.north, 0.3);
        }
    }

    void placedSkiesFollowTheSun()
    {
        // At midsummer noon in Greenwich the sun is 62° up: 0.8 + 15.5 √sin and 127.5 exp(-0.21 / sin) klx.
        const Daylight noon = daylightOf(placedSky(12, 12));
        VERIFY_WITHIN_PERCENT(noon.illuminance, 15'360, 0.2);
        VERIFY_WITHIN_PERCENT(noon.sunlight, 100'500, 0.2);
        VERIFY_WITHIN_PERCENT(openLux(placedSky(12, 12), level), noon.levelLux(), 0.01);
        const Daylight evening = daylightOf(placedSky(12, 19.5));
        QVERIFY(evening.sunlight < noon.sunlight / 3 && evening.sunColor.b < 0.7 * noon.sunColor.b);
        QVERIFY(noon.zenithColor.b > 2 * noon.zenithColor.r);
        QCOMPARE(daylightOf(placedSky(16, 12)).sunlight, 0);
        QCOMPARE(openLux(placedSky(12, 0), level), 0);
        // An overcast sky only changes its weight, so nothing is traced anew.
        QVERIFY(emitterOf(placedSky(16, 9)) == emitterOf(placedSky(16, 15)));
    }

    void cuesFadeSkies()
    {
        Scene scene{.lights = {cieSkyLight(16)}, .cues = {{.time = 0, .fade = 2}}};
        scene.cues[0].lights[scene.lights[0].id].values = {{"illuminance", 20'000.0}, {"dimmer", 0.5}};
        VERIFY_WITHIN_PERCENT(openLux(sceneAt(scene, 1).lights[0], level), 0.75 * 15'000, 0.01);
    }

    void imagesLieAsDocumented()
    {
        for (const ivec2 size : {ivec2(64, 32), ivec2(512, 256), ivec2(1000, 500)}) {
            Light sky = imageSkyLight(panoramaPicture(size, [](const dvec3& way) { return vec3(1.0 + way); }));
            // L = 1 + cos gives π + 2π/3 facing the bright side.
            const auto luxOn = [&](const vec3& normal) { return 1000.0F * emitterOf(sky).illuminance({}, normal); };
            VERIFY_WITHIN_PERCENT(luxOn({1, 0, 0}).r, 5000 * pi / 3, 0.2);
            VERIFY_WITHIN_PERCENT(luxOn({0, 1, 0}).g, 5000 * pi / 3, 0.2);
            VERIFY_WITHIN_PERCENT(luxOn({0, 0, -1}).b, 1000 * pi / 3, 0.5);
            sky.north = 90; // What was at +X goes to +Z.
            VERIFY_WITHIN_PERCENT(luxOn({0, 0, 1}).r, 5000 * pi / 3, 0.2);
        }
    }

    void aSunInAnImageBecomesASun()
    {
        const dvec3 towards = normalize(dvec3(1, 1, 0.3));
        const double cosine = std::cos(glm::radians(1.0));
        double solidAngle = 0; // Of the pixels in the disc.
        const Light sky = imageSkyLight(panoramaPicture({2048, 1024}, [&](const dvec3& way) {
            const bool isInDisc = dot(way, towards) > cosine;
            solidAngle += isInDisc ? std::pow(pi / 1024, 2) * std::hypot(way.x, way.z) : 0;
            return vec3(isInDisc ? 50'001 : 1);
        }));
        const Light sun = sunOf(sky);
        VERIFY_WITHIN_PERCENT(sun.illuminance, 5e7 * solidAngle, 0.1);
        VERIFY_NEAR(sun.diameter, 2, 0.05);
        VERIFY_NEAR(distance(sun.direction, -towards), 0, 1e-3);
        VERIFY_WITHIN_PERCENT(openLux(sky, level), 1000 * pi + sun.illuminance * towards.y, 0.1);
    }

    void radiancePicturesAreRead()
    {
        const QByteArray header = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 8\n";
        const QByteArray runs = QByteArray::fromHex("02020008 8880 87400120 8800 8881");
        const Picture packed = decodeLinearPicture(header + runs);
        QCOMPARE(packed.at(0, 0), vec3(1, 0.5, 0));
        QCOMPARE(packed.at(7, 0), vec3(1, 0.25, 0));
        QCOMPARE(decodeLinearPicture(header + QByteArray::fromHex("80400081 01010106 80200081")).pixels, packed.pixels);
        QVERIFY_THROWS_EXCEPTION(Error, decodeLinearPicture(header + runs.chopped(1)));
        QVERIFY_THROWS_EXCEPTION(Error, decodeLinearPicture("#?RADIANCE\n\n-Y 90000 +X 90000\n"));
        QVERIFY_THROWS_EXCEPTION(Error, decodeLinearPicture("\x76\x2f\x31\x01 cut short"));
    }

    void weatherIsReadHoweverItWasSaved()
    {
        const QByteArray clean = midsummerWeek();
        const auto with = [&](const char* from, const char* to) { return QByteArray(clean).replace(from, to); };
        for (const QByteArray& text : {clean, with("\n", "\r\n"), with("\n", "\r"), with("\n", ",,,\n\n"),
                                       "\xEF\xBB\xBF" + clean, clean.toLower(), with(",", ";").replace('.', ','),
                                       with(",", "\t"), with("Chicago", "\"Chicago, O'Hare\""), clean.chopped(1)}) {
            const Weather weather = parseEpw(text);
            QCOMPARE(weather.latitude, 41.98);
            QCOMPARE(weather.utcOffset, -6);
            // Hour 13 is from 12:00 to 13:00.
            QCOMPARE(weather.at({2025, 6, 21}, 12.5)->direct, 130);
            QCOMPARE(weather.at({2025, 6, 21}, 13)->direct, 135);
            QCOMPARE(weather.at({2025, 6, 24}, 23.5)->diffuse, 100.5);
            QVERIFY(!weather.at({2025, 7, 1}, 12));
        }
        QVERIFY(!parseEpw(with(",130,", ",9999,")).at({2025, 6, 21}, 12.5));
        QVERIFY(epwProblem(with(",130,", ",sunny,")).startsWith("line 21: the direct radiation"));
        QVERIFY(epwProblem(clean + clean.mid(clean.indexOf("1999"))).contains("only one year"));
        QVERIFY(epwProblem(clean.left(clean.indexOf("1999"))).contains("no rows"));
        QVERIFY(epwProblem(clean.chopped(40)).contains("needs at least 16"));
        QVERIFY(epwProblem(with(",100.5,", ",9999,")).contains("no solar radiation"));
    }

    void leapDaysAreKept()
    {
        const auto byDay = [](const QDate& date, int) { return QByteArray::number(date.day()) + ",1"; };
        const Weather leap = parseEpw(epwText({2020, 2, 27}, 5, byDay));
        const Weather plain = parseEpw(epwText({2021, 2, 27}, 5, byDay));
        QCOMPARE(leap.at({2024, 2, 29}, 12)->direct, 29);
        QCOMPARE(plain.at({2024, 2, 29}, 12)->direct, 28);
        QCOMPARE(leap.at({2025, 3, 1}, 12)->direct, 1);
        QCOMPARE(plain.at({2024, 3, 1}, 12)->direct, 1);
    }

    void skiesTravelInPackedProjects()
    {
        const Scratch folder;
        const QString weather = folder.write("week.epw", midsummerWeek());
        const QString image = folder.path("even.exr");
        writePicture(image, panoramaPicture({16, 8}, [](const dvec3&) { return vec3(2); }), {});
        const QString path = folder.write("a.lamp", R"({"format": "lampwright", "version": 2, "lights": [
            {"type": "sky", "model": "perez", "weather": "week.epw"}, {"type": "sky", "image": "even.exr"}]})");
        const LoadedScene loaded = readProject(path);
        QCOMPARE(loaded.warnings, QStringList());
        Scene scene = loaded.scene;
        QCOMPARE(scene.lights[0].longitude, -87.92);
        QCOMPARE(radiationOf(scene.lights[0])->direct, 125);
        QVERIFY(!serializeProject(scene, path).contains("\"files\""));

        const QByteArray packed = serializeProject(withModelsEmbedded(scene).scene, path);
        QVERIFY(QFile::remove(weather) && QFile::remove(image));
        QCOMPARE(openGapsOf(readProject(path).scene).size(), 2);
        scene = parseProject(packed, path).scene;
        QVERIFY(openGapsOf(scene).empty());
        QCOMPARE(radiationOf(scene.lights[0])->direct, 125);
        VERIFY_WITHIN_PERCENT(openLux(scene.lights[1], southWall), 2000 * pi, 0.1);
        scene.lights[0].date = "2025-12-01";
        QCOMPARE(openGapsOf(scene).size(), 1);
    }
};

QTEST_GUILESS_MAIN(SkyTest)
#include "sky_test.moc"
