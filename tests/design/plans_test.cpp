#include "render/design/room_finding.h"
#include "render/formats/dxf/read.h"
#include "render/formats/files.h"
#include "render/formats/links.h"
#include "render/formats/outside.h"
#include "render/formats/plans.h"
#include "render/scene/open_gaps.h"
#include "render/scene/validation.h"
#include "tests/support/compare.h"
#include "tests/support/dxf_text.h"
#include "tests/support/ifc_text.h"
#include "tests/support/paths.h"
#include "tests/support/scenes.h"
#include "tests/support/scratch.h"

using namespace lampwright;
using namespace lampwright::test;

class PlansTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;

    ImportedPlan imported(const DxfText& file, std::optional<double> unit = {})
    {
        return importPlan(m_scratch.write("plan.dxf", file.bytes()), unit);
    }

    std::vector<Room> roomsOf(const DxfText& file)
    {
        return newRoomsIn({.underlays = {imported(file).underlay}}).rooms;
    }

    static Room named(const std::vector<Room>& rooms, const QString& name)
    {
        const auto found = std::ranges::find(rooms, name, &Room::name);
        return found == rooms.end() ? Room() : *found;
    }

    static QString refusalOf(const QByteArray& bytes)
    {
        try {
            dxf::read(bytes);
        } catch (const Error& error) {
            return error.message();
        }
        return {};
    }

    /// Number, floor, height, area and a point inside, by IfcOpenShell.
    static QList<QStringList> trueSpacesOf(const QString& ifc)
    {
        QList<QStringList> rows;
        for (const QString& row : QString(readFile(sharedPath("data/buildings/room-areas.tsv"), 1 << 20)).split('\n'))
            if (row.startsWith(ifc))
                rows << row.trimmed().split('\t');
        return rows;
    }

private slots:
    void entitiesLieWhereTheyAreDrawn_data()
    {
        QTest::addColumn<QString>("entity");
        QTest::addColumn<QRectF>("extent");
        QTest::newRow("arc") << "0 ARC|10 5|20 0|40 2|50 270|51 90" << QRectF(5, -2, 2, 4);
        QTest::newRow("mirrored arc") << "0 ARC|10 5|20 0|40 2|50 270|51 90|230 -1" << QRectF(-7, -2, 2, 4);
        QTest::newRow("bulge") << "0 LWPOLYLINE|10 0|20 0|42 1|10 2|20 0" << QRectF(0, -1, 2, 1);
        QTest::newRow("old polyline") << "0 POLYLINE|66 1|0 VERTEX|10 0|20 0|42 -0.5|0 VERTEX|10 4|20 0|0 SEQEND"
                                      << QRectF(0, 0, 4, 1);
        QTest::newRow("ellipse") << "0 ELLIPSE|10 0|20 0|11 0|21 4|40 0.5|41 0|42 3.14159265" << QRectF(-2, -4, 2, 8);
        QTest::newRow("spline") << "0 SPLINE|71 2|40 0|40 0|40 0|40 1|40 1|40 1|10 0|20 0|10 1|20 2|10 2|20 0"
                                << QRectF(0, 0, 2, 1);
        QTest::newRow("hatch") << "0 HATCH|10 0|20 0|70 1|91 1|92 1|93 2|72 1|10 3|20 1|11 1|21 1|72 2|10 2|20 1|40 1|"
                                  "50 180|51 360|73 0|97 0|75 0|98 1|10 50|20 50"
                               << QRectF(1, 1, 2, 1);
        QTest::newRow("multiline") << "0 MLINE|11 0|21 0|13 0|23 1|74 1|41 0.1|74 1|41 -0.1|"
                                      "11 5|21 0|13 0|23 1|74 1|41 0.1|74 1|41 -0.1"
                                   << QRectF(0, -0.1, 5, 0.2);
        QTest::newRow("nested blocks") << "0 INSERT|2 outer|10 10|20 0|41 -2|42 2" << QRectF(8, 0, 2, 4);
        QTest::newRow("array") << "0 INSERT|2 INNER|10 0|20 0|70 3|44 10" << QRectF(0, 0, 22, 1);
        QTest::newRow("unseen") << "0 LINE|11 1|21 1|0 LINE|8 off|11 5|0 INSERT|8 Frozen|2 outer|0 LINE|67 1|11 7"
                                << QRectF(0, 0, 1, 1);
    }

    void entitiesLieWhereTheyAreDrawn()
    {
        QFETCH(QString, entity);
        QFETCH(QRectF, extent);
        DxfText file;
        file.tables = DxfText::groups("0 LAYER|2 OFF|62 -7|0 LAYER|2 Frozen|70 1");
        file.blocks = DxfText::groups("0 BLOCK|2 Outer|0 INSERT|2 Inner|10 1|20 0|50 90|0 ENDBLK|"
                                      "0 BLOCK|2 Inner|10 1|20 1|0 LINE|10 1|20 1|11 3|21 2|0 ENDBLK");
        file.add(entity);
        const Drawing drawing = dxf::read(file.bytes());
        VERIFY_NEAR(distance(drawing.low, dvec2(extent.left(), -extent.bottom())), 0, 0.005);
        VERIFY_NEAR(distance(drawing.high, dvec2(extent.right(), -extent.top())), 0, 0.005);
    }

    void textLosesItsFormatting()
    {
        DxfText file;
        file.add(
            "0 LINE|11 1|0 MTEXT|3 {\\fArial;\\LBig |1 hall}\\P12 m\\S2^ ;|0 TEXT|1 %%uB\\U+00FCro|0 TEXT|1 Küche");
        const Drawing drawing = dxf::read(file.bytes().replace("\n", "\r\n"));
        QCOMPARE(drawing.labels.at(0).text, "Big hall\n12 m2");
        QCOMPARE(drawing.labels.at(1).text, "Büro");
        QCOMPARE(drawing.labels.at(2).text, "Küche");
    }

    void badFilesAreRefusedByName()
    {
        const QByteArray whole = twoRooms(true).bytes();
        QVERIFY(refusalOf("AutoCAD Binary DXF\r\n\x1a").contains("binary DXF"));
        QVERIFY(refusalOf("AC1032").contains("DWG"));
        QVERIFY(refusalOf("<html>").contains("not a DXF"));
        QVERIFY(refusalOf(whole.left(whole.lastIndexOf("0\nLINE"))).contains("cut short"));
        QVERIFY(refusalOf(QByteArray(whole).replace("8.400000", "8,4")).contains("\"8,4\""));
        DxfText file;
        QVERIFY(refusalOf(file.bytes()).contains("no lines"));
        file.add("0 INSERT|2 A");
        file.blocks = DxfText::groups("0 BLOCK|2 A|0 INSERT|2 A|0 ENDBLK");
        QVERIFY(refusalOf(file.bytes()).contains("within each other"));
        file.blocks = DxfText::groups("0 BLOCK|2 A|0 INSERT|2 B|70 30000|71 30000|0 ENDBLK");
        QVERIFY(refusalOf(file.bytes()).contains("limit"));
    }

    void aUnitIsGuessedOnlyWhereOneFits()
    {
        DxfText inches = twoRooms(true, [](const dvec2& point) { return point / 0.0254; });
        for (const int stated : {0, 4}) {
            inches.unit = stated;
            const ImportedPlan plan = imported(inches);
            QCOMPARE(plan.underlay.scale, 0.0254);
            QVERIFY(plan.warnings.at(0).contains("inches"));
        }
        QCOMPARE(imported(inches, 0.01).underlay.scale, 0.01);
        DxfText bare{.unit = 0};
        bare.polygon("0", rectangleBetween({0, 0}, {900, 600}));
        QVERIFY(imported(bare).doubt.contains("centimetres (9 × 6 m) or inches"));
    }

    void looseWallsEncloseRooms_data()
    {
        QTest::addColumn<bool>("withLayers");
        QTest::addColumn<double>("angle");
        QTest::addColumn<double>("offset");
        QTest::newRow("layers") << true << 0.0 << 0.0;
        QTest::newRow("one layer") << false << 0.0 << 0.0;
        QTest::newRow("turned and far") << true << 0.4 << 5.4e6;
        QTest::newRow("one layer, turned") << false << 2.2 << 30.0;
    }

    void looseWallsEncloseRooms()
    {
        QFETCH(bool, withLayers);
        QFETCH(double, angle);
        QFETCH(double, offset);
        const dvec2 x(std::cos(angle), std::sin(angle));
        const std::vector<Room> rooms = roomsOf(twoRooms(
            withLayers, [&](const dvec2& point) { return offset + point.x * x + point.y * quarterTurned(x); }));
        QCOMPARE(rooms.size(), 2);
        const Room office = named(rooms, "Office");
        VERIFY_NEAR(areaOf(office.outline), 20, 0.001);
        VERIFY_NEAR(areaOf(named(rooms, "Lager").outline), 12, 0.001);
        QCOMPARE(office.outline.size(), 4);
        QVERIFY(length(office.outline[0]) < 100);
        QCOMPARE(office.use, "office");
        QCOMPARE(named(rooms, "Lager").use, "store");
        QCOMPARE(office.thickness, 0.2);
        QCOMPARE(office.openings.size(), 2);
        for (const Opening& opening : office.openings)
            VERIFY_NEAR(sizeOf(opening).x, opening.type == OpeningType::Door ? 0.9 : 3, 0.003);
    }

    void closedPolylinesAreRooms_data()
    {
        QTest::addColumn<QString>("layer");
        QTest::addColumn<double>("wall");
        for (const char* layer : {"0", "A-AREA", "WALLS"})
            for (const double wall : {0.0, 0.15})
                QTest::addRow("%s, %g apart", layer, wall) << layer << wall;
    }

    void closedPolylinesAreRooms()
    {
        QFETCH(QString, layer);
        QFETCH(double, wall);
        DxfText file;
        file.polygon(layer, {{0, 0}, {9, 0}, {9, 5}, {5, 5}, {5, 10}, {0, 10}});
        file.polygon(layer, rectangleBetween(dvec2(5, 5) + wall, dvec2(9, 10) + wall));
        if (wall > 0)
            file.polygon(layer, rectangleBetween({-0.3, -0.3}, {9.45, 10.45}));
        file.polygon(layer, rectangleBetween({2, 2}, {2.4, 2.4}));
        file.polygon("0", rectangleBetween({5, 1}, {8, 2.4}));
        file.polygon("0", rectangleBetween({-5, -5}, {20, 15}));
        file.text("Open plan", {1, 7});
        const std::vector<Room> rooms = roomsOf(file);
        QCOMPARE(rooms.size(), 2);
        VERIFY_NEAR(areaOf(named(rooms, "Open plan").outline), 70, 1e-3);
        VERIFY_NEAR(areaOf(named(rooms, "Room").outline), 20, 1e-3);
        QCOMPARE(rooms[0].thickness, wall);
    }

    void manyChairsLeaveARoomWhole()
    {
        DxfText file = twoRooms(false);
        for (int i = 0; i < 24; ++i) {
            const dvec2 place = dvec2(5.8, 0.35) + 0.6 * dvec2(ivec2(i % 4, i / 4));
            if (i < 16)
                file.polygon("0", rectangleBetween(place - 0.2, place + 0.2));
            else
                file.add("0 CIRCLE|8 0|40 0.22" + DxfText::point(place));
        }
        VERIFY_NEAR(areaOf(named(roomsOf(file), "Lager").outline), 12, 1e-3);
    }

    void aStatedOutlineWinsOverItsWalls()
    {
        DxfText file = twoRooms(true);
        file.polygon("Raumpolygone", rectangleBetween({0, 0}, {5, 3.8}));
        const std::vector<Room> rooms = roomsOf(file);
        QCOMPARE(rooms.size(), 2);
        VERIFY_NEAR(areaOf(named(rooms, "Office").outline), 19, 1e-3);
    }

    void singleCarelessAndCurvedWallsAreClosed()
    {
        DxfText file;
        file.lines("0", {{0.02, 0}, {8.01, 0}});
        file.lines("0", {{8, -0.05}, {8, 4}, {3, 4}});
        file.lines("0", {{3, 4.006}, {0, 4.006}, {0, 0.01}});
        file.lines("0", {{5, 0}, {5, 1}});
        file.lines("0", {{5, 1.9}, {5, 3.98}});
        file.add("0 CIRCLE|10 20|20 0|40 3");
        std::vector<double> areas;
        std::ranges::transform(roomsOf(file), std::back_inserter(areas),
                               [](const Room& room) { return areaOf(room.outline); });
        std::ranges::sort(areas);
        QCOMPARE(areas.size(), 3);
        VERIFY_WITHIN_PERCENT(areas[0], 12, 0.3);
        VERIFY_WITHIN_PERCENT(areas[1], 20, 0.3);
        VERIFY_WITHIN_PERCENT(areas[2], 9 * pi, 0.3);
    }

    void roomsAndCornersFollowThePlan()
    {
        Scene scene{.underlays = {imported(twoRooms(true)).underlay}};
        scene.underlays[0].position = {10, 3, 0};
        scene.underlays[0].rotation = 90;
        const std::optional<Room> store = roomRound(scene, {8, 3, -7});
        QVERIFY(store);
        QCOMPARE(store->name, "Lager");
        QCOMPARE(store->floor, 3);
        QVERIFY(!roomRound(scene, {8, 0, -7}));
        QVERIFY(!roomRound(scene, {8, 3, -8.3}));
        VERIFY_NEAR(distance(planCornerNear(scene, {6.03, -8.15}, 0.1).value(), dvec2(6, -8.2)), 0, 1e-9);
        scene.rooms = {*store};
        QCOMPARE(newRoomsIn(scene).rooms.size(), 1);
    }

    void aPlanIsLinkedAndPackedAndWithholdsNothing()
    {
        const Scene scene{.underlays = {imported(twoRooms(true)).underlay}};
        writeProject(scene, m_scratch.path("away/linked.lamp"));
        writeProject(withModelsEmbedded(scene).scene, m_scratch.path("away/packed.lamp"));
        const Scene linked = readProject(m_scratch.path("away/linked.lamp")).scene;
        QCOMPARE(outsideFiles(linked, Taking::All).size(), 1);
        QVERIFY(outsideFiles(linked, Taking::Scene).isEmpty());
        QVERIFY(QFile::remove(m_scratch.path("plan.dxf")));
        QCOMPARE(newRoomsIn(readProject(m_scratch.path("away/packed.lamp")).scene).rooms.size(), 2);
        const LoadedScene without = readProject(m_scratch.path("away/linked.lamp"));
        QCOMPARE(without.warnings.size(), 1);
        QVERIFY(without.scene.underlays.at(0).file.isMissing());
        QVERIFY(openGapsOf(without.scene).empty());
    }

    void aRoomIsFoundAmongObjects()
    {
        const auto box = [](const dvec3& low, const dvec3& high) {
            return shapeAt(Shape::Box, (low + high) / 2.0, high - low);
        };
        const Scene scene{.objects = {box({-1, 0.8, -1}, {7, 1, 5}), box({-1, 4, -1}, {7, 4.2, 5}),
                                      box({-0.2, 1, -0.2}, {0, 4, 4.2}), box({6, 1, -0.2}, {6.2, 4, 4.2}),
                                      box({0, 1, 4}, {6, 4, 4.2}), box({0, 1, -0.2}, {2, 4, 0}),
                                      box({2, 3.1, -0.2}, {6, 4, 0}), box({1, 1, 1}, {2.6, 1.75, 1.8})}};
        for (const dvec3& point : {dvec3(4, 1, 3), dvec3(2, 1.75, 1.4)}) {
            const std::optional<Room> room = roomRound(scene, point);
            QVERIFY(room && !room->surfaces);
            VERIFY_NEAR(areaOf(room->outline), 24, 1e-3);
            VERIFY_NEAR(room->floor, 1, 1e-3);
            VERIFY_NEAR(room->height, 3, 1e-3);
        }
        QVERIFY(!roomRound(scene, {-0.7, 1, 2}));
    }

    void spacesTakeTheRealFloorAndCeiling()
    {
        IfcText file;
        file.element("SPACE", "Büro 1", IfcText::block("0,0,0", "5,4,3.5"));
        file.element("COVERING", "Screed", IfcText::block("0,0,0", "5,4,0.1"));
        file.element("COVERING", "Suspended", IfcText::block("0,0,2.8", "5,4,0.05"));
        Scene scene = sceneOf(importModel(m_scratch.write("office.ifc", file.bytes())));
        scene.objects[0].position = {20, 1, 0};
        scene.objects[0].scale = dvec3(2);
        const Room room = newRoomsIn(scene).rooms.at(0);
        QCOMPARE(room.use, "office");
        QVERIFY(!room.surfaces && encloses(room.outline, {29, -7}));
        VERIFY_NEAR(areaOf(room.outline), 80, 1e-3);
        VERIFY_NEAR(room.floor, 1.2, 1e-3);
        VERIFY_NEAR(room.ceiling(), 6.6, 1e-3);
    }

    void realBuildingsGiveTheirAreas_data()
    {
        QTest::addColumn<QString>("building");
        QTest::addColumn<QString>("section");
        QTest::addColumn<QString>("enclosed"); // The numbers of the spaces that have walls all round.
        QTest::newRow("Large") << "LargeBuilding" << "_section_mm.dxf" << ".";
        QTest::newRow("MultiZonal") << "MultiZonalBuilding" << "_section_cm.dxf" << ".";
        QTest::newRow("Duplex") << "Duplex_A_20110907" << "_section_m.dxf" << "104";
    }

    void realBuildingsGiveTheirAreas()
    {
        SKIP_WITHOUT_SHARED();
        QFETCH(QString, building);
        QFETCH(QString, section);
        QFETCH(QString, enclosed);
        const QString stem = sharedPath("data/buildings/" + building);
        const std::vector<Room> drawn = newRoomsIn({.underlays = {importPlan(stem + section).underlay}}).rooms;
        Scene scene = sceneOf(importModel(stem + ".ifc"));
        const std::vector<Room> spaces = newRoomsIn(scene).rooms;
        Model bare = *scene.objects[0].model.model;
        bare.spaces.clear();
        scene.objects[0].model.model = std::make_shared<const Model>(bare);
        const QList<QStringList> rows = trueSpacesOf(building + ".ifc");
        QCOMPARE(std::ssize(spaces), rows.size());
        if (enclosed == ".")
            QCOMPARE(std::ssize(drawn), rows.size());
        for (const QStringList& row : rows) {
            const double area = row[5].toDouble();
            const Room space = named(spaces, row[1] + ' ' + row[2]);
            VERIFY_NEAR(areaOf(space.outline), area, 0.011);
            if (!row[1].contains(QRegularExpression(enclosed)))
                continue;
            VERIFY_WITHIN_PERCENT(areaOf(named(drawn, row[1]).outline), area, 0.5);
            const Room cut = roomRound(scene, {row[8].toDouble(), space.floor, -row[9].toDouble()}).value_or(Room());
            VERIFY_WITHIN_PERCENT(areaOf(cut.outline), area, 0.5);
            VERIFY_NEAR(cut.ceiling(), space.ceiling(), 0.001);
        }
    }

    /// The sizes are those written on the plan, to the inch.
    void aDraughtsmansPlanGivesItsRooms()
    {
        SKIP_WITHOUT_SHARED();
        Scene scene{.underlays = {importPlan(sharedPath("data/buildings/floorplan.dxf")).underlay}};
        scene.rooms = newRoomsIn(scene).rooms;
        QCOMPARE(problemWith(scene), std::nullopt);
        for (const auto& [name, inches] : {std::pair("BEDROOM 2", 162 * 132),
                                           {"BEDROOM 3", 138 * 156},
                                           {"MASTER BEDROOM", 164 * 168},
                                           {"2 CAR GARAGE", 254 * 250}})
            VERIFY_WITHIN_PERCENT(areaOf(named(scene.rooms, name).outline), inches * 0.0254 * 0.0254, 1);
    }
};

QTEST_GUILESS_MAIN(PlansTest)
#include "plans_test.moc"
