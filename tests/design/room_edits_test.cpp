#include "render/design/hanging.h"
#include "render/design/mounts.h"
#include "render/design/room_fill.h"
#include "render/formats/links.h"
#include "render/formats/project.h"
#include "render/scene/item_kinds.h"
#include "render/scene/validation.h"
#include "tests/design/room_samples.h"
#include "tests/support/compare.h"
#include "tests/support/dice.h"
#include "tests/support/paths.h"
#include "tests/support/seeds.h"

using namespace lampwright;
using namespace lampwright::test;

/// Rooms in files, what follows them through edits, and filling them.
class RoomEditsTest : public QObject, Dice {
    Q_OBJECT

    static Scene parsed(const QByteArray& members)
    {
        return parseProject(R"({"format": "lampwright", "version": 2, )" + members + '}', "/nowhere/rooms.lamp").scene;
    }

    static void edit(Scene& scene, const std::function<void()>& change)
    {
        const Scene before = scene;
        change();
        followRooms(scene, before);
        QCOMPARE(problemWith(scene).value_or(""), "");
    }

    static Proposal filled(const Room& room, const Light& fixture, std::optional<double> tile = {})
    {
        return fillRooms({.rooms = {room}}, {.rooms = {room.id}, .fixture = fixture, .tile = tile});
    }

    static Light namedPanel(double lumens = 3600)
    {
        Light panel = ceilingPanel({0, 0, 0}, lumens);
        panel.name = "Panel";
        return panel;
    }

private slots:
    void aRoomIsSavedWholeAndItsMetersShareItsMaintenance()
    {
        const Scene scene =
            parsed(R"("rooms": [{"name": "Office", "outline": [[0, 0], [9, 0], [9, 5], [0, 5], [0, 0]], "floor": 1,
            "height": 3, "thickness": 0.3, "reflectance": {"walls": 0.6}, "use": "office", "workPlane": 0.75, "border": 0.3,
            "maintenance": 0.7, "target": {"lux": 400, "ugr": 22},
            "openings": [{"type": "window", "wall": 0, "start": 1, "size": [3, 1.5], "sill": 1, "transmittance": 0.6},
                         {"type": "rooflight", "position": [4, 2]}]}],
            "meters": [{"position": [1, 1.8, 1], "kind": "glare", "maintenance": 1}, {"position": [20, 1, 1]}])");
        const Room& room = scene.rooms.at(0);
        QCOMPARE(room.outline.size(), 4);
        QCOMPARE(targetOf(room).lux, 400);
        QCOMPARE(targetOf(room).uniformity, 0.6);
        QCOMPARE(scene.meters[0].maintenance, 0.7);
        QCOMPARE(scene.meters[1].maintenance, 1);
        Room again =
            parseProject(serializeProject(scene, "/nowhere/rooms.lamp"), "/nowhere/rooms.lamp").scene.rooms.at(0);
        again.id = room.id;
        QVERIFY(again == room);
    }

    void aBadRoomIsRefusedWithItsCause_data()
    {
        QTest::addColumn<QByteArray>("room");
        QTest::addColumn<QString>("cause");
        const QByteArray square = R"("outline": [[0, 0], [4, 0], [4, 4], [0, 4]], )";
        const auto add = [](const QByteArray& room, const char* cause) { QTest::newRow(cause) << room << cause; };
        add(R"("name": "Bare")", "has 0 corners");
        add(R"("outline": [[0, 0], [4, 4], [4, 0], [0, 5]])", "walls cross");
        add(R"("outline": [[0, 0], [1, 1], [2, 2]])", "no area");
        add(R"("outline": [[0, 0, 0], [4, 0], [4, 4]])", "outline");
        add(square + R"("use": "dungeon")", "must be one of");
        add(square + R"("openings": [{"wall": 4}])", "the walls are 0 to 3");
        add(square + R"("openings": [{"start": 3.5}])", "along a wall of 4 m");
        add(square + R"("openings": [{"sill": 2}])", "up a wall of 2.8 m");
        add(square + R"("openings": [{"start": 1}, {"start": 1.5}])", "overlap");
        add(square + R"("openings": [{"type": "rooflight", "position": [0, 0]}])", "past the walls");
    }
    void aBadRoomIsRefusedWithItsCause()
    {
        QFETCH(QByteArray, room);
        QFETCH(QString, cause);
        try {
            parsed(R"("rooms": [{)" + room + "}]");
            QFAIL("It was read.");
        } catch (const Error& error) {
            QVERIFY2(error.message().contains(cause) && error.message().contains("line 1"), error.what());
        }
    }

    void mountedLightsAndOpeningsFollowTheirRoom()
    {
        Scene scene{.rooms = {lShapedOffice()}};
        Room& room = scene.rooms[0];
        room.openings = {{.wall = 0, .start = 6, .size = dvec2(2, 1.6)}};
        edit(scene, [&] {
            scene.lights = {ceilingPanel({8, 2.798, 2}), ceilingPanel({2, 2.798, 2}),
                            areaLight({8.998, 2, 3}, {-1, 0, 0}, {0.2, 0.2}, 500), pointLight({3, 1.5, 3}, 100)};
            for (Light& light : scene.lights)
                light.name = QString::number(light.id);
        });
        std::vector<Light>& lights = scene.lights;
        QVERIFY(lights[0].mount == Fixing::Recessed && lights[2].mount == Fixing::Wall &&
                lights[3].mount == Fixing::Free);
        edit(scene, [&] { lights[1].mount = Fixing::Pendant; });
        VERIFY_NEAR(lights[1].position.y, 2.2, 1e-9);

        edit(scene, [&] { room.height = 2.4; });
        VERIFY_NEAR(lights[0].position.y, 2.398, 1e-9);
        VERIFY_NEAR(lights[1].position.y, 1.8, 1e-9);
        VERIFY_NEAR(sillOf(room.openings[0]), 0.8, 1e-9);
        edit(scene, [&] { room.outline[1].x = room.outline[2].x = 7; });
        QCOMPARE(lights[2].position, dvec3(6.998, 2, 3));
        QCOMPARE(lights[0].position, dvec3(6.7, 2.398, 2));
        QCOMPARE(room.openings[0].start, 5);
        edit(scene, [&] { room.outline.insert(room.outline.begin() + 1, {2, -1}); });
        QCOMPARE(room.openings[0].wall, 1);

        edit(scene, [&] { moveTo(room, {10, 3, 0}); });
        QCOMPARE(lights[1].position, dvec3(12, 4.8, 2));
        QCOMPARE(lights[3].position, dvec3(3, 1.5, 3));
    }

    void aRoomAndItsLightsFollowTheirModel()
    {
        Object building = texturedSquare({});
        building.scale = {40, 1, 40};
        Scene scene{.objects = {building},
                    .lights = {namedPanel()},
                    .rooms = {bareRoom(rectangleBetween({0, 0}, {4, 2}), 0.4, 0.5)}};
        scene.rooms[0].surfaces = false;
        scene.lights[0].position = {1, 0.398, 1};
        edit(scene, [&] {
            scene.objects[0].position = {10, 3, 0};
            scene.objects[0].rotation.y = 90;
        });
        QCOMPARE(scene.rooms[0].outline[2], dvec2(12, -4));
        QCOMPARE(scene.lights[0].position, dvec3(11, 3.398, -1));
    }

    void aMetersMaintenanceIsItsRooms()
    {
        Scene scene{.rooms = {lShapedOffice()}};
        edit(scene, [&] { scene.meters = {pointMeter({1, 1, 1}), pointMeter({2, 1, 1})}; });
        QCOMPARE(scene.meters[0].maintenance, 0.8);
        edit(scene, [&] { scene.meters[0].maintenance = 0.67; });
        QCOMPARE(scene.rooms[0].maintenance, 0.67);
        QCOMPARE(scene.meters[1].maintenance, 0.67);
    }

    void fillHangsTheFewestInsideTheWalls()
    {
        Room room = lShapedOffice();
        room.target = {.lux = 500, .uniformity = 0.6};
        const Proposal proposal = filled(room, namedPanel());
        QCOMPARE(proposal.shortfalls, QStringList());
        QCOMPARE(problemWith(proposal.scene).value_or(""), "");
        const RoomReading reading = checkRooms(proposal.scene)[0];
        QCOMPARE(verdictOf(reading), Verdict::Pass);
        for (const Light& light : proposal.scene.lights) {
            QVERIFY(depthIn(room.outline, onPlan(light.position)) > 0.3);
            VERIFY_NEAR(light.position.y, 2.8, 0.003);
        }
        // Lux go with the count, so two fewer would fall short.
        const auto count = static_cast<double>(proposal.scene.lights.size());
        QVERIFY(reading.workPlane.reading.mean * (count - 2) / count < 500);

        const Proposal again = fillRooms(proposal.scene, {.rooms = {room.id}, .fixture = namedPanel()});
        QCOMPARE(again.scene.lights.size(), proposal.scene.lights.size());
    }

    void fillPassesAnyLShapedOffice_data() { addSeedRows(3); }
    void fillPassesAnyLShapedOffice()
    {
        QFETCH(int, seed);
        reseed(seed);
        const dvec2 notch(between(3, 6), between(3, 6));
        const dvec2 end = notch + dvec2(between(2, 5), between(2, 5));
        const Room room{.outline = {{0, 0}, {end.x, 0}, {end.x, notch.y}, notch, {notch.x, end.y}, {0, end.y}},
                        .use = "office"};
        const Light panel = luminaireOf(linkProfile(sourcePath("resources/luminaires/ceiling/office-panel.ies")));
        QCOMPARE(filled(room, panel).shortfalls, QStringList());
    }

    void fillKeepsToACeilingGrid()
    {
        Room room = lShapedOffice();
        room.target.lux = 300;
        const std::vector<Light> lights = filled(room, namedPanel(), 0.6).scene.lights;
        QVERIFY(lights.size() > 4);
        for (const Light& light : lights) {
            const dvec2 tiles = onPlan(light.position - lights[0].position) / 0.6;
            VERIFY_NEAR(distance(tiles, round(tiles)), 0, 1e-6);
        }
    }

    void fillFollowsATurnedCorridorRoundItsCorner()
    {
        Room room = bareRoom({{0, 0}, {14, 0}, {14, 1.5}, {1.5, 1.5}, {1.5, 10}, {0, 10}}, 2.6, 0.5);
        mapPlan(room, [](const dvec2& point) { return point.x * dvec2(0.8, 0.6) + point.y * dvec2(-0.6, 0.8); });
        room.workPlane = 0;
        room.target = {.lux = 100, .uniformity = 0.4};
        const Proposal proposal = filled(room, namedPanel(1500));
        QCOMPARE(verdictOf(proposal.rooms.at(0)), Verdict::Pass);
        for (const Light& light : proposal.scene.lights)
            QVERIFY(depthIn(room.outline, onPlan(light.position)) > 0.3);
    }

    void fillSaysWhatNoCountCanMend()
    {
        Room room = lShapedOffice();
        room.target = {.lux = 300, .ugr = 13};
        const Proposal proposal = filled(room, namedPanel());
        QCOMPARE(verdictOf(proposal.rooms.at(0)), Verdict::Fail);
        QVERIFY(proposal.rooms[0].workPlane.reading.mean >= 300);
        QVERIFY(proposal.shortfalls.at(0).contains("UGR is"));
        room.target = {};
        QVERIFY_THROWS_EXCEPTION(Error, filled(room, namedPanel()));
    }
};

QTEST_GUILESS_MAIN(RoomEditsTest)
#include "room_edits_test.moc"
