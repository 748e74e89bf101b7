#include "render/design/solver.h"
#include "render/scene/surfaces.h"
#include "render/trace/glare.h"
#include "render/trace/measure.h"
#include "tests/design/room_samples.h"
#include "tests/support/compare.h"
#include "tests/support/dice.h"
#include "tests/support/seeds.h"

using namespace lampwright;
using namespace lampwright::test;

/// What rooms, and the meters that came with them, read.
class RoomCheckTest : public QObject, Dice {
    Q_OBJECT

    static Polygon rectangle(double left, double right) { return rectangleBetween({left, 0}, {right, 4}); }

    /// Two black rooms `gap` apart, with a bulb of 1000 cd in the first and a meter that faces it 4 m away in the
    /// second.
    static Scene neighbours(double gap, std::optional<OpeningType> type)
    {
        Scene scene{.lights = {pointLight({2, 1.5, 2}, 1000)},
                    .meters = {pointMeter({6, 1.5, 2}, {-1, 0, 0})},
                    .rooms = {bareRoom(rectangle(0, 4), 3, 0), bareRoom(rectangle(4 + gap, 8), 3, 0)}};
        if (type)
            scene.rooms[0].openings = {
                {.type = *type, .wall = 1, .start = 1.5, .size = dvec2(1, 2), .sill = 0.5, .transmittance = 0.6}};
        return scene;
    }

    /// Of 3000 cd/m², `side` to the right of an eye at the origin that looks along -Z.
    static WeightedEmitter glaringPanel(double side, double ahead, double above)
    {
        const Light panel = ceilingPanel({side, above, -ahead}, 3000 * pi * 0.36);
        return {emitterOf(panel), weightOf(panel)};
    }

private slots:
    /// By symmetry each face of a cube gets flux / (area · (1 - reflectance)).
    void aCubeReadsAsAnIntegratingSphere()
    {
        Scene scene{.lights = {pointLight({2, 2, 2}, 10'000 / (4 * pi))}, .rooms = {bareRoom(rectangle(0, 4), 4, 0.8)}};
        scene.rooms[0].workPlane = 0;
        scene.rooms[0].maintenance = 0.8;
        const RoomReading reading = checkRooms(scene)[0];
        QVERIFY(reading.settled());
        for (const AreaReading* part : {&reading.workPlane, &reading.walls, &reading.ceiling})
            VERIFY_WITHIN_PERCENT(part->reading.mean, 0.8 * 10'000 / (96 * 0.2), 2);
    }

    void anyRoomAbsorbsWhatItsLightsGive_data() { addSeedRows(4); }
    void anyRoomAbsorbsWhatItsLightsGive()
    {
        QFETCH(int, seed);
        reseed(seed);
        Polygon outline(5 + below(5));
        for (size_t i = 0; i < outline.size(); ++i) {
            const double angle = (seed % 2 == 0 ? 2 : -2) * pi * (static_cast<double>(i) + between(0, 0.5)) /
                                 static_cast<double>(outline.size());
            outline[i] = 300.0 + double{between(2.5, 6)} * dvec2(std::cos(angle), std::sin(angle));
        }
        Room room = bareRoom(outline, between(2.4, 4), 0);
        room.reflectance = {between(0.3, 0.8), between(0.2, 0.7), between(0.1, 0.4)};
        room.workPlane = 0;
        room.openings = {{.type = OpeningType::Door, .start = 0.2}};
        const Scene scene{.lights = {ceilingPanel({300, room.height, 300}), pointLight({300.5, 1.5, 299.5}, 100)},
                          .rooms = {room}};
        const RoomReading reading = checkRooms(scene)[0];
        const double absorbed =
            reading.area * (reading.workPlane.reading.mean * (1 - room.reflectance.floor) +
                            reading.ceiling.reading.mean * (1 - room.reflectance.ceiling)) +
            perimeterOf(outline) * room.height * reading.walls.reading.mean * (1 - room.reflectance.walls);
        VERIFY_WITHIN_PERCENT(absorbed, 3600 + 400 * pi, 2.5);
    }

    /// Nearly half of its light falls on a patch of a few centimetres, be the ceiling the room's or a model's.
    void aLampCloseUnderTheCeilingIsCounted()
    {
        Scene scene{.lights = {pointLight({2, 2.98, 2}, 1000)}, .rooms = {bareRoom(rectangle(0, 4), 3, 0)}};
        const double solidAngle = 4 * std::asin(4 / (4 + 0.02 * 0.02));
        for (const bool isInModel : {false, true}) {
            if (isInModel) {
                scene.objects = {matte(Shape::Box, {4, 3, 4}, {2, 1.5, 2}, 0)};
                scene.rooms[0].surfaces = false;
                scene.rooms[0].height = 3.1;
            }
            const RoomReading reading = checkRooms(scene)[0];
            QVERIFY(reading.ceiling.reading.settled());
            VERIFY_WITHIN_PERCENT(reading.ceiling.reading.mean, 1000 * solidAngle / 16, 1);
        }
    }

    void theWorkPlaneKeepsItsBorderAndAvoidsFurniture()
    {
        Scene scene{.objects = {matte(Shape::Box, {1.5, 2, 1.5}, {2, 1, 2}, 0.5)}, .rooms = {lShapedOffice()}};
        scene.lights = {ceilingPanel({4, 2.8, 2}), ceilingPanel({2, 2.8, 7})};
        scene.meters = {gridMeter({2, 0.8, 2}, {0, 1, 0}, {6, 1}, {6, 1})};
        const RoomReading reading = checkRooms(scene)[0];
        QCOMPARE(reading.area, 70);
        VERIFY_NEAR(*reading.watts, 60, 1e-9);
        QVERIFY(std::ranges::distance(reading.workPlane.reading.counted()) > 80);
        for (const PointReading& point : reading.workPlane.reading.counted()) {
            QVERIFY(depthIn(scene.rooms[0].outline, onPlan(point.position)) >= 0.5 - 1e-6);
            QVERIFY(any(greaterThan(abs(onPlan(point.position) - 2.0), dvec2(0.749))));
        }
        // Of the meter's six points, one is outdoors and two are in the cabinet.
        const MeterReading meter = measure(scene)[0];
        QCOMPARE(std::ranges::distance(meter.counted()), 3);
        QVERIFY(meter.min > 1);
    }

    void theEndsOfALongCorridorCount()
    {
        const Scene scene{.rooms = {bareRoom(rectangleBetween({0, 0}, {1.2, 80}), 2.4, 0.5)}};
        const RoomGauges gauges(scene, scene.rooms[0], *RayScene::of(surfacesOf(scene)));
        QCOMPARE(gauges.workPlane().sensors.size(), gauges.workPlane().places.size());
    }

    void anOpeningReachesTheNeighbour_data()
    {
        QTest::addColumn<double>("gap");
        for (const double gap : {0.0, 0.1, 0.2, 0.4})
            QTest::addRow("%g m apart", gap) << gap;
    }
    void anOpeningReachesTheNeighbour()
    {
        QFETCH(double, gap);
        VERIFY_NEAR(measure(neighbours(gap, {}))[0].mean, 0, 1e-9);
        VERIFY_NEAR(measure(neighbours(gap, OpeningType::Door))[0].mean, 0, 1e-9);
        VERIFY_WITHIN_PERCENT(measure(neighbours(gap, OpeningType::Gap))[0].mean, 1000.0 / 16, 0.1);
        Scene glazed = neighbours(gap, OpeningType::Window);
        VERIFY_WITHIN_PERCENT(measure(glazed)[0].mean, 0.6 * 1000 / 16, 0.5);
        QVERIFY(checkRooms(glazed)[1].walls.reading.mean > 1);
        // Stated from both sides, it is still one pane.
        glazed.rooms[1].openings = glazed.rooms[0].openings;
        glazed.rooms[1].openings[0].wall = 3;
        VERIFY_WITHIN_PERCENT(measure(glazed)[0].mean, 0.6 * 1000 / 16, 0.5);
    }

    void roomsThatTouchKeepTheirOwnSurfaces()
    {
        Scene scene{.objects = {matte(Shape::Plane, {40, 1, 40}, {0, 0, 0}, 0)},
                    .lights = {pointLight({2, 2, 2}, 10'000 / (4 * pi))},
                    .rooms = {bareRoom(rectangle(-4, 0), 4, 0), bareRoom(rectangle(0, 4), 4, 0.8),
                              bareRoom(rectangle(4, 8), 4, 0), bareRoom(rectangle(1, 6), 3, 0)}};
        scene.rooms[3].floor = 4;
        const std::vector<RoomReading> readings = checkRooms(scene);
        VERIFY_WITHIN_PERCENT(readings[1].walls.reading.mean, 10'000 / (96 * 0.2), 2);
        scene.meters = {pointMeter({6, 2, 2}, {-1, 0, 0}), pointMeter({2, 5, 2}, {0, -1, 0})};
        for (const MeterReading& dark : measure(scene))
            VERIFY_NEAR(dark.mean, 0, 0.01);
    }

    void theSunComesThroughARoofLight()
    {
        Scene scene{.lights = {sunLight({0, -1, 0}, 1000)},
                    .meters = {pointMeter({1, 0, 1}), pointMeter({3, 0, 3})},
                    .rooms = {bareRoom(rectangle(0, 4), 3, 0)}};
        scene.rooms[0].openings = {{.type = OpeningType::RoofLight, .position = {1, 1}, .transmittance = 0.5}};
        VERIFY_WITHIN_PERCENT(measure(scene)[0].mean, 500, 0.5);
        VERIFY_NEAR(measure(scene)[1].mean, 0, 0.01);
        QVERIFY(checkRooms(scene)[0].hasDaylight);
    }

    /// Ez = En sin t / π.
    void aCylindricalMeterReadsTheMeanAllRound()
    {
        for (const double offset : {0.0, 1.0, 2.0, 3.0}) {
            Scene scene{.lights = {pointLight({0.6 * offset, 1.8, 0.8 * offset}, 1000)},
                        .meters = {pointMeter({0, 0, 0})}};
            scene.meters[0].kind = MeterKind::Cylindrical;
            const double expected = 1000 * offset / std::pow(std::hypot(offset, 1.8), 3) / pi;
            VERIFY_NEAR(measure(scene)[0].mean, expected, 0.003 * expected + 1e-3);
        }
    }

    void aRoomsCylindricalLuxIsThatOfItsMeters()
    {
        Scene scene{.lights = {ceilingPanel({1, 3, 1})}, .rooms = {bareRoom(rectangle(0, 4), 3, 0)}};
        scene.meters = {gridMeter({2, 1.2, 2}, {0, 1, 0}, {4, 4}, {12, 12})};
        scene.meters[0].kind = MeterKind::Cylindrical;
        VERIFY_WITHIN_PERCENT(checkRooms(scene)[0].cylindrical.reading.mean, measure(scene)[0].mean, 2.5);
    }

    /// L² ω / p², with ω = 0.36 m² · cos γ / r² and p from Guth's table.
    void glareFollowsTheFormula()
    {
        const Ray sight{{0, 0, 0}, {0, 0, -1}};
        VERIFY_WITHIN_PERCENT(glareOf(glaringPanel(0, 4, 2), sight), 9e6 * 0.0080498 / (2.86 * 2.86), 0.05);
        VERIFY_WITHIN_PERCENT(glareOf(glaringPanel(-2, 4, 2), sight), 9e6 * 0.0061237 / (2.91 * 2.91), 0.05);
        VERIFY_WITHIN_PERCENT(glareOf(glaringPanel(1, 4, 1.8), sight), 9e6 * 0.0071164 / (2.453 * 2.453), 0.1);
        VERIFY_NEAR(*ugrOf(glareOf(glaringPanel(0, 4, 2), sight), 100), 14.74, 0.01);
        for (const WeightedEmitter& unseen : {glaringPanel(0, 1, 2), glaringPanel(7, 2, 1), glaringPanel(0, -4, 2)})
            QVERIFY(!ugrOf(glareOf(unseen, sight), 100));
    }

    void aRoomsGlareIsThatOfItsWorstEye()
    {
        Scene scene{.rooms = {bareRoom(rectangle(0, 8), 3.2, 0.5)}};
        scene.rooms[0].border = 0.5;
        scene.lights = {ceilingPanel({5, 3.2, 2}), ceilingPanel({7, 3.2, 2})};
        const RoomReading reading = checkRooms(scene)[0];
        QCOMPARE(reading.worstEye.direction, dvec3(1, 0, 0));

        // The formula by hand, with the bounced lux as the difference of two plain meters.
        scene.meters = {pointMeter(reading.worstEye.origin, {1, 0, 0})};
        const double bounced = measure(scene)[0].mean - measure(scene, {.bounces = 0})[0].mean;
        const double glare = glareOf(shiningEmitters(scene.lights), reading.worstEye, *RayScene::of(surfacesOf(scene)));
        VERIFY_NEAR(*reading.ugr, 8 * std::log10(pi / 4 * glare / bounced), 0.1);

        scene.meters = {gridMeter({4, 1.2, 2}, {1, 0, 0}, {3, 0.1}, {3, 1}), scene.meters[0]};
        for (Meter& meter : scene.meters)
            meter.kind = MeterKind::Glare;
        QVERIFY(*measure(scene)[0].ugr < *reading.ugr + 0.1);
        VERIFY_NEAR(*measure(scene)[1].ugr, *reading.ugr, 0.1);
        for (Light& light : scene.lights)
            light.dimmer = 2;
        scene.rooms[0].maintenance = 0.5;
        VERIFY_NEAR(*checkRooms(scene)[0].ugr, *reading.ugr + 8 * std::log10(2), 0.1);
        scene.objects = {matte(Shape::Box, {0.1, 3.2, 4}, {4.5, 1.6, 2}, 0.5)};
        QVERIFY(!measure(scene)[1].ugr);
    }

    void daylightDoesNotSoftenARoomsGlare()
    {
        Scene scene{.lights = {ceilingPanel({2, 2.99, 2}, 4000)}, .rooms = {bareRoom(rectangle(0, 6), 3, 0.5)}};
        scene.rooms[0].openings = {{.type = OpeningType::Window, .wall = 0, .start = 1, .size = dvec2(4, 1.5)}};
        const RoomReading night = checkRooms(scene, {.precision = 2})[0];
        scene.lights.push_back(sunLight({0, -1, 1}, 50'000));
        const RoomReading day = checkRooms(scene, {.precision = 2})[0];
        QVERIFY(day.walls.reading.mean > 3 * night.walls.reading.mean);
        VERIFY_NEAR(day.ugr.value_or(0), night.ugr.value_or(-1), 0.2);
    }

    void aUseGivesTargetsAndStatedOnesWin()
    {
        Scene scene{.lights = {ceilingPanel({2, 2.8, 2}, 1000)}, .rooms = {bareRoom(rectangle(0, 4), 2.8, 0.5)}};
        Room& room = scene.rooms[0];
        QCOMPARE(verdictOf(checkRooms(scene)[0]), Verdict::NoTarget);
        room.use = "office";
        QCOMPARE(verdictOf(checkRooms(scene)[0]), Verdict::Fail);
        QVERIFY(missesOf(checkRooms(scene)[0])[0].endsWith("short of 500 lx"));
        room.target = {
            .lux = 10, .uniformity = 0, .ugr = 40, .walls = 0, .ceiling = 0, .cylindrical = 0, .wattsPerM2 = 2};
        QCOMPARE(verdictOf(checkRooms(scene)[0]), Verdict::Pass);
        scene.lights[0].watts.reset();
        QCOMPARE(verdictOf(checkRooms(scene)[0]), Verdict::Incomplete);
    }

    void aTaskAreaIsCheckedWithItsSurround()
    {
        Scene scene{.lights = {spotLight({2, 2.8, 2}, {0, -1, 0}, 2400, 12)},
                    .rooms = {bareRoom(rectangle(0, 4), 2.8, 0)}};
        scene.meters = {gridMeter({2, 0.8, 2}, {0, 1, 0}, {0.4, 0.4}, {2, 2})};
        scene.meters[0].task = true;
        scene.meters[0].name = "Desk";
        scene.meters[0].target.lux = 500;
        const RoomReading reading = checkRooms(scene)[0];
        QCOMPARE(reading.tasks.size(), 2);
        QVERIFY(reading.tasks[0].reading.meets(reading.tasks[0].meter.target));
        QCOMPARE(reading.tasks[1].meter.target.lux, 300);
        QCOMPARE(reading.target.lux, 100);
        QCOMPARE(missesOf(reading).filter("Desk, surround: the mean").size(), 1);
    }

    void anEditReadsOnlyTheRoomsThatItReaches()
    {
        Scene scene = neighbours(0.2, OpeningType::Gap);
        scene.rooms.push_back(bareRoom(rectangle(8.2, 12), 3, 0.5));
        scene.lights.push_back(ceilingPanel({10, 3, 2}));
        RoomChecks checks;
        const auto outdatedBy = [&](const std::function<void()>& edit) {
            edit();
            checks.update(scene);
            const std::vector<Id> outdated = checks.outdated();
            std::vector<size_t> places(outdated.size());
            std::ranges::transform(outdated, places.begin(),
                                   [&](Id id) { return placesOf(scene.rooms).at(checks.check(id).room); });
            return places;
        };
        QCOMPARE(outdatedBy([] {}), (std::vector<size_t>{0, 1, 2}));
        QCOMPARE(outdatedBy([&] { scene.camera.fov = 20; }), std::vector<size_t>());
        QCOMPARE(outdatedBy([&] { scene.lights[1].dimmer = 0.5; }), std::vector<size_t>{2});
        QCOMPARE(outdatedBy([&] { scene.lights[0].position.z = 1; }), (std::vector<size_t>{0, 1}));
        QCOMPARE(outdatedBy([&] { scene.rooms[2].reflectance.walls = 0.3; }), std::vector<size_t>{2});
        QCOMPARE(outdatedBy([&] { scene.objects = {matte(Shape::Box, dvec3(1), {10, 0.5, 2}, 0.5)}; }),
                 std::vector<size_t>{2});
        QCOMPARE(checks.readingOf(scene.rooms[2].id)->workPlane.reading.mean,
                 checkRooms(scene)[2].workPlane.reading.mean);
    }

    void solveDimsRoomsToTheirTargetsAndLeavesOthersAlone()
    {
        Scene scene{.rooms = {bareRoom(rectangle(0, 4), 4, 0.8), bareRoom(rectangle(5, 9), 4, 0.8),
                              bareRoom(rectangle(10, 14), 4, 0.8)}};
        for (const double x : {2, 7, 12})
            scene.lights.push_back(pointLight({x, 2, 2}, 10'000 / (4 * pi)));
        const double full = 10'000 / (96 * 0.2);
        scene.rooms[0].workPlane = 0;
        scene.rooms[0].target.lux = full / 2;
        scene.rooms[1].target.walls = full / 4;
        const Solution solution = solve(scene);
        QVERIFY(solution.shortfalls.empty());
        VERIFY_WITHIN_PERCENT(solution.lights[0].dimmer, 0.5, 2);
        VERIFY_WITHIN_PERCENT(solution.lights[1].dimmer, 0.25, 4);
        QVERIFY(solution.lights[2] == scene.lights[2]);
        scene.rooms[1].target.walls = 2 * full;
        QVERIFY(describe(solve(scene).shortfalls.at(0), scene).contains("the walls' mean is"));
    }
};

QTEST_GUILESS_MAIN(RoomCheckTest)
#include "room_check_test.moc"
