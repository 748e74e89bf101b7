#include "render/design/daylight/daylight_study.h"
#include "render/design/daylight/room_forecasts.h"
#include "render/design/daylighting.h"
#include "render/formats/links.h"
#include "render/formats/skies/epw.h"
#include "render/scene/perez.h"
#include "render/scene/sun.h"
#include "render/scene/surfaces.h"
#include "render/trace/measure.h"
#include "tests/design/room_samples.h"
#include "tests/support/compare.h"
#include "tests/support/ifc_text.h"
#include "tests/support/paths.h"
#include "tests/support/shoebox.h"

#include <QFile>

using namespace lampwright;
using namespace lampwright::test;

namespace {

FileLink weatherLink(const QByteArray& text)
{
    return {.path = "made-up.epw", .weather = std::make_shared<const Weather>(parseEpw(text))};
}

DaylightStudy studyIn(const Scene& scene, const FileLink& weather = {}, double precision = usualDaylightPrecision)
{
    Site site(scene);
    site.weather = weather;
    return DaylightStudies(precision).study(scene, site);
}

Scene openField()
{
    return {.meters = {pointMeter({0, 0, 0})}};
}

double valueOf(const AreaDaylight& area, const FigureKind& kind)
{
    return area.find(kind) ? area.find(kind)->value : -1;
}

/// Without its heading.
std::vector<QStringList> daylightTable(const QString& name)
{
    QFile file(sourcePath("tests/data/daylight/" + name));
    const QString text = file.open(QIODevice::ReadOnly) ? file.readAll() : "";
    std::vector<QStringList> rows;
    for (const QString& line : text.split('\n', Qt::SkipEmptyParts).mid(1))
        rows.push_back(line.split(','));
    return rows;
}

const DaylightPoint& shoeboxPointAt(const AreaDaylight& area, const QStringList& row)
{
    const dvec3 position(row[0].toDouble(), row[2].toDouble(), 8.4 - row[1].toDouble());
    return *std::ranges::min_element(area.points, {},
                                     [&](const DaylightPoint& point) { return distance(point.position, position); });
}

Light clearSkyAt(double hour)
{
    Light sky = lightAt(LightType::Sky);
    sky.byPlace = true;
    sky.cie = cieClear;
    sky.date = "2025-03-21";
    sky.hour = hour;
    return sky;
}

} // namespace

class DaylightYearTest : public QObject {
    Q_OBJECT

private slots:
    /// IFC's (1, 1) is half way from its Y, our -Z, to +X.
    void aBuildingBringsItsOwnNorth()
    {
        IfcText file;
        file.north = IfcText::direction("1,1");
        file.element("SLAB", "Floor", IfcText::block("0,0,0", "4,4,0.2"));
        Scene scene = sceneOf(file.imported());
        QCOMPARE(Site(scene).north, 45.0);
        scene.objects[0].rotation.y = 30;
        addDaylight(scene);
        QCOMPARE(scene.lights.at(0).north, 15.0);
    }

    void daylightFactorsMeetCie171()
    {
        const std::map<QString, std::pair<dvec3, dvec3>> holes{{"1x1", {{1.5, 3, 1.5}, {2.5, 3, 2.5}}},
                                                               {"4x4", {{0, 3, 0}, {4, 3, 4}}},
                                                               {"2x1", {{1, 1, 4}, {3, 2, 4}}},
                                                               {"4x3", {{0, 0, 4}, {4, 3, 4}}}};
        std::map<std::pair<QString, QString>, std::vector<QStringList>> cases;
        for (const QStringList& row : daylightTable("cie171.csv"))
            if (row[2] == "16")
                cases[{row[0], row[1]}].push_back(row);
        QCOMPARE(cases.size(), 8U);
        for (const auto& [name, rows] : cases) {
            const auto& [low, high] = holes.at(name.second);
            Scene scene{.objects = boxWithHole({4, 3, 4}, low, high, 0), .lights = {cieSkyLight(5)}};
            scene.lights[0].ground = 0.3;
            if (name.first == "5.10" || name.first == "5.12")
                scene.objects.push_back(rectangleBetween(low, high, paneOf(0.88)));
            for (const QStringList& row : rows)
                scene.meters.push_back(pointMeter({row[4].toDouble(), row[6].toDouble(), 4 - row[5].toDouble()},
                                                  {row[7].toDouble(), row[9].toDouble(), -row[8].toDouble()}));
            const DaylightStudy study = studyIn(scene);
            for (size_t i = 0; i < rows.size(); ++i)
                VERIFY_NEAR(valueOf(study.meters[i], figures::daylightFactor), rows[i][10].toDouble(),
                            std::max(rows[i][10].toDouble() / 100, 0.01));
        }
    }

    void theOfficesDaylightFactorIsThatOfRadiance()
    {
        Scene scene = sideLitOffice();
        scene.meters[0].maintenance = 0.5;
        scene.lights = {pointLight({1, 2, 1}, 1e5)};
        const AreaDaylight area = studyIn(scene).meters.at(0);
        VERIFY_WITHIN_PERCENT(valueOf(area, figures::daylightFactor), 3.24, 1.5);
        VERIFY_WITHIN_PERCENT(valueOf(area, figures::medianFactor), 1.19, 4);
        QVERIFY(area.isSettled() && !area.find(figures::da));
    }

    void theOfficesYearInChicagoIsThatOfRadiance()
    {
        const QString path = qEnvironmentVariable("LAMPWRIGHT_CHICAGO_EPW", sharedPath("data/daylight/chicago.epw"));
        if (!QFileInfo::exists(path))
            QSKIP("LAMPWRIGHT_CHICAGO_EPW does not name Chicago's weather file");
        const AreaDaylight area = studyIn(sideLitOffice(), linkFile(path, PropertyKind::WeatherFile)).meters.at(0);
        VERIFY_NEAR(valueOf(area, figures::sda), 64.3, 100.0 * 6 / 84 + 0.05);
        VERIFY_NEAR(valueOf(area, figures::ase), 28.6, 100.0 * 6 / 84 + 0.05);
        VERIFY_NEAR(valueOf(area, figures::da), 63.9, 2);
        VERIFY_NEAR(valueOf(area, figures::udi), 75.7, 2);
        QCOMPARE(area.level, DaylightLevel::Minimum);
        const std::vector<QStringList> rows = daylightTable("shoebox.csv");
        QCOMPARE(rows.size(), 84U);
        for (const QStringList& row : rows) {
            const PointYear& year = shoeboxPointAt(area, row).year;
            VERIFY_WITHIN_PERCENT(year.meanLux, row[4].toDouble(), 10);
            VERIFY_NEAR(year.sunHours, row[7].toDouble(), 10 + row[7].toDouble() / 20);
        }
    }

    /// In Chicago the sun stands over 20° high from 11 to 13 h on every day.
    void hoursAreCountedInTheOpen()
    {
        const AreaDaylight sunny = studyIn(openField(), weatherLink(steadyYear(800, 100, 11, 13))).meters.at(0);
        VERIFY_WITHIN_PERCENT(valueOf(sunny, figures::daylightFactor), 100, 0.1);
        QCOMPARE(sunny.points[0].year.sunHours, 730.0);
        for (const auto& [kind, percent] : {std::pair(&figures::da, 20.0),
                                            {&figures::sda, 0},
                                            {&figures::ase, 100},
                                            {&figures::udi, 0},
                                            {&figures::udiBelow, 80},
                                            {&figures::udiAbove, 20}})
            VERIFY_NEAR(valueOf(sunny, *kind), percent, 1e-9);
        QCOMPARE(sunny.level, DaylightLevel::None);

        // A watt of daylight is 100 to 160 lm. Of the hours from 6 to 13, five are working hours.
        const AreaDaylight dull = studyIn(openField(), weatherLink(steadyYear(0, 10, 6, 13))).meters.at(0);
        for (const auto& [kind, percent] :
             {std::pair(&figures::da, 50.0), {&figures::sda, 100}, {&figures::ase, 0}, {&figures::udi, 50}})
            VERIFY_NEAR(valueOf(dull, *kind), percent, 1e-9);
        QCOMPARE(dull.level, DaylightLevel::High);
        QCOMPARE(studyIn(openField(), weatherLink(steadyYear(0, 3))).meters.at(0).level, DaylightLevel::Minimum);
    }

    /// The walls' lux are from a quadrature of Perez's formulas.
    void patchesGiveAPerezSkysLux()
    {
        const DaylightShares shares(RayScene::of({}), {{{}, {0, 0, 1}}, {{}, {0, 0, -1}}, {{}, {0, -1, 0}}},
                                    ShareGoal(2, 3));
        const PerezSky perez = perezSky({300, 200}, pi / 4, 80);
        Daylight sky{perez.shape, normalize(dvec3(0, 1, 1)), perez.illuminance};
        std::vector<double> lux = shares.luxUnder({sky, 0});
        VERIFY_WITHIN_PERCENT(lux[0], 24068, 1);
        VERIFY_WITHIN_PERCENT(lux[1], 7976, 1);
        sky.sunlight = perez.sunlight;
        lux = shares.luxUnder({sky, 0.2});
        const double level = 26831 + 28824 / std::sqrt(2);
        VERIFY_WITHIN_PERCENT(lux[0], 24068 + 28824 / std::sqrt(2) + 0.1 * level, 1);
        VERIFY_WITHIN_PERCENT(lux[2], 0.2 * level, 1);
    }

    void northComesFromTheSceneAndThePlaceFromTheWeather()
    {
        Scene scene = sideLitOffice();
        scene.meters[0].points = dvec2(1, 7);
        scene.lights = {sunLight({0, -1, 0}, 1)};
        scene.lights[0].byPlace = true;
        scene.lights[0].latitude = -40;
        DaylightStudies studies(6);
        const auto aseAt = [&, weather = weatherLink(steadyYear(800, 100))](double north) {
            scene.lights[0].north = north;
            Site site(scene);
            site.weather = weather;
            return valueOf(studies.study(scene, site).meters.at(0), figures::ase);
        };
        QCOMPARE_GT(aseAt(0), 20);
        const std::uint64_t rays = studies.rayCount();
        QCOMPARE(aseAt(180), 0.0);
        QCOMPARE(studies.rayCount(), rays);
    }

    void sharedPathsCarryNoLightThroughAWall()
    {
        const Scene scene{
            .objects = {matte(Shape::Box, {2, 2, 2}, {1, 1, 0}, 0.8), matte(Shape::Box, {1, 4, 4}, {-2, 2, 0}, 0.8)},
            .meters = {gridMeter({0, 1, 0}, {0, 1, 0}, {0.4, 0.4}, {4, 4})}};
        const DaylightStudy study = studyIn(scene, {}, 10);
        for (const DaylightPoint& point : study.meters.at(0).points)
            QVERIFY(point.position.x > 0 ? point.factor == 0 : point.factor > 20);
    }

    void foreseenDaylightAgreesWithTheTracer()
    {
        Scene scene = sideLitOffice();
        scene.objects[0].material = {.color = {0.8, 0.3, 0.1}, .roughness = 0.3};
        scene.objects.push_back(shapeAt(Shape::Box, {1, 1, 5}, {1.5, 2, 0.1}));
        scene.objects.back().material = {.color = dvec3(0.8), .roughness = 0.4, .metallic = 1};
        scene.meters = {gridMeter({1.8, 0.76, 3.2}, {0, 1, 0}, {3, 2.4}, {4, 4})};
        scene.lights = {clearSkyAt(9), ceilingPanel({1.8, 2.7, 3})};
        MeterShares shares({.precision = 4});
        shares.update(scene);
        shares.settle();
        shares.learnSky();
        for (const auto& [hour, type] : {std::pair(13.0, cieClear), {16.0, 7}, {23.0, cieClear}}) {
            scene.lights[0].hour = hour;
            scene.lights[0].cie = type;
            scene.lights[0].dimmer = 0.5;
            const std::uint64_t rays = shares.rayCount();
            shares.update(scene, MeterShares::Skies::Foreseen);
            QVERIFY(shares.hasEveryShare() && !shares.readings()[0].settled());
            QCOMPARE(shares.rayCount() - rays, 16U);
            VERIFY_WITHIN_PERCENT(shares.readings()[0].mean, measure(scene, {.precision = 2})[0].mean, 5);
        }
        shares.update(scene);
        shares.settle();
        QVERIFY(!shares.isForeseen() && shares.readings()[0].settled());
    }

    void aRoomsWorkPlaneIsForeseenUntilALampChanges()
    {
        Room room{.outline = {{0, 0}, {3, 0}, {3, -3}, {0, -3}}};
        room.openings = {{.start = 0.5, .size = dvec2(2, 1.5), .sill = 1}};
        Scene scene{.lights = {clearSkyAt(9), ceilingPanel({1.5, 2.7, -1.5})}, .rooms = {room}};
        RoomForecasts forecasts;
        forecasts.update(scene);
        QVERIFY(!forecasts.workPlaneOf(room.id));
        forecasts.prepare(room.id);
        for (const double hour : {17.0, 23.0}) {
            scene.lights[0].hour = hour;
            forecasts.update(scene);
            VERIFY_WITHIN_PERCENT(forecasts.workPlaneOf(room.id).value().reading.mean,
                                  checkRooms(scene, {.precision = 3})[0].workPlane.reading.mean, 4);
        }
        scene.lights[1].position.x = 1;
        forecasts.update(scene);
        QVERIFY(!forecasts.workPlaneOf(room.id));
    }

    void onlyAWholeYearGivesSettledFigures()
    {
        const auto studyOf = [](const QDate& first, int days, const std::function<bool(const QDate&, int)>& isMissing) {
            return studyIn(openField(), weatherLink(epwText(first, days, [&](const QDate& date, int hour) {
                               return isMissing(date, hour) ? "9999,9999" : hour > 9 && hour <= 15 ? "0,100" : "0,0";
                           })));
        };
        const auto none = [](const QDate&, int) { return false; };
        const DaylightStudy brief = studyOf({2025, 1, 1}, 181, none);
        QVERIFY(!brief.hasYear && !brief.meters.at(0).find(figures::sda));
        QVERIFY2(brief.yearProblem.contains("not a whole year") && brief.yearProblem.contains("1 July"),
                 qPrintable(brief.yearProblem));

        for (const DaylightStudy& whole :
             {studyOf({2024, 1, 1}, 366, none), studyOf({2025, 7, 1}, 365, none),
              studyOf({2025, 1, 1}, 365, [](const QDate&, int hour) { return hour < 4; })}) {
            VERIFY_NEAR(valueOf(whole.meters.at(0), figures::da), 60, 1e-9);
            QVERIFY(whole.meters[0].isSettled());
        }
        const DaylightStudy holed =
            studyOf({2025, 1, 1}, 365, [](const QDate& date, int) { return date.dayOfYear() == 60; });
        VERIFY_NEAR(valueOf(holed.meters.at(0), figures::da), 60, 1e-9);
        QVERIFY(!holed.meters[0].isSettled() && holed.notes.join(' ').contains("1 March"));
    }

    void doubtLeavesFiguresUnsettled()
    {
        Scene scene = openField();
        scene.lights = {lightAt(LightType::Luminaire)};
        scene.lights[0].profile.path = "missing.ies";
        QVERIFY(!studyIn(scene).meters.at(0).isSettled());

        AreaDaylight area{.points = std::vector<DaylightPoint>(10), .hourlyMean = {0}};
        area.points[0].year.autonomy = {50.5, 49.5, 51.5};
        area.sumUp(false, false);
        QVERIFY(area.find(figures::da)->isSettled);
        QCOMPARE(area.find(figures::sda)->text(QLocale::c()), "≈10.0");
    }

    /// 100 W give 1000 lx, and 800 lx once maintained, so that 400 lx take 50 W.
    void dimmingSavesWhatDaylightGives()
    {
        Scene scene = openField();
        scene.meters[0].target.lux = 400;
        scene.meters[0].maintenance = 0.8;
        scene.lights = {pointLight({0, 1, 0}, 1000), pointLight({0, 2, 0}, 1000)};
        scene.lights[0].watts = scene.lights[1].watts = 100;
        const LampEnergy bright = studyIn(scene, weatherLink(steadyYear(0, 100, 10, 14))).energy.at(0);
        QCOMPARE(bright.lampHours, 6 * 365);
        VERIFY_WITHIN_PERCENT(bright.kwh.value().asSet, 730, 1e-6);
        VERIFY_WITHIN_PERCENT(bright.kwh->undimmed, 182.5, 0.01);
        VERIFY_WITHIN_PERCENT(bright.kwh->dimmed, 109.5, 0.01);

        const DaylightStudy dull = studyIn(scene, weatherLink(steadyYear(0, 1)));
        QCOMPARE(dull.energy.at(0).lampHours, 3650);
        VERIFY_WITHIN_PERCENT(dull.energy[0].kwh.value().dimmed,
                              182.5 * (1 - dull.meters[0].points[0].year.meanLux / 400), 0.1);

        scene.lights[1].locked = true;
        const LampEnergy locked = studyIn(scene, weatherLink(steadyYear(0, 100, 10, 14))).energy.at(0);
        VERIFY_WITHIN_PERCENT(locked.kwh.value().dimmed, 365 + 109.5 / 2, 0.01);
        scene.lights[1].watts.reset();
        QVERIFY(!studyIn(scene, weatherLink(steadyYear(0, 1))).energy.at(0).kwh);
    }

    void aChartsHourKeepsTheSkysOwnClock()
    {
        Light sky = clearSkyAt(12);
        setWeather(sky, weatherLink(steadyYear(0, 1)));
        sky.utcOffset += 1;
        moveToHour(sky, 24 * 59 + 9);
        QCOMPARE(sky.date, "2025-03-01");
        QCOMPARE(sky.hour, 10.5);
        for (const int hour : {0, 23, 24 * 59 + 9, hoursInYear - 1}) {
            moveToHour(sky, hour);
            QCOMPARE(hourOfYearOf(sky), hour);
        }
    }
};

QTEST_GUILESS_MAIN(DaylightYearTest)
#include "daylight_year_test.moc"
