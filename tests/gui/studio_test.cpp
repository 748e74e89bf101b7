#include "render/lights/modifiers.h"
#include "render/scene/flash.h"
#include "render/scene/subject.h"
#include "tests/gui/editor_window.h"
#include "tests/gui/viewport_rig.h"

#include <QAction>
#include <QComboBox>
#include <QDockWidget>
#include <QLabel>
#include <QMenu>

using namespace lampwright;
using namespace lampwright::test;

/// Locks, modifiers and boards, in the viewport and the panel.
class StudioTest : public QObject {
    Q_OBJECT

    static constexpr dvec3 middle{0, 0.5, 0};

    static Scene lockedOnBall()
    {
        Scene scene = ballOnFloor();
        scene.objects[0].name = "Floor";
        scene.objects[1].name = "Ball";
        scene.lights = {lightNamed("Key", LightType::Spot, {-2, 2, 2})};
        scene.lights[0].across = acrossAtRoll(scene.lights[0].direction, 0);
        lockOn(scene.lights[0], middle, "Ball");
        faceSubject(scene.lights[0]);
        return scene;
    }

    static double degreesOff(const Light& light, const dvec3& point)
    {
        return degreesBetween(light.direction, point - light.position);
    }

    static void run(EditorWindow& editor, const QString& command)
    {
        auto* action = editor.window.findChild<QAction*>(command);
        QVERIFY2(action, qPrintable(command));
        action->trigger();
    }

private slots:
    void initTestCase() { prepareEditorTests(); }

    void aLockedLightKeepsItsAimUntilItIsTurned()
    {
        ViewportRig rig(lockedOnBall());
        const QPoint from = rig.pixelOf(rig.light().position);
        rig.drag(from, from + QPoint(150, -40));
        QVERIFY(distance(rig.light().position, dvec3(-2, 2, 2)) > 1);
        VERIFY_NEAR(degreesOff(rig.light(), middle), 0, 1e-3);
        VERIFY_NEAR(rig.light().across.value().y, 0, 1e-6);

        const dvec3 place = rig.light().position;
        rig.document.select({rig.scene().objects[1].id});
        rig.dragHandle("Move along X", {1, 0, 0});
        QVERIFY(rig.scene().objects[1].position.x > 0.9 && rig.light().position == place);
        VERIFY_NEAR(degreesOff(rig.light(), rig.scene().objects[1].position), 0, 1e-3);
        QCOMPARE(rig.undoSteps(), 2);

        QVERIFY(rig.settle());
        rig.document.select({rig.light().id});
        rig.drag(rig.pixelOf(rig.onHandle("Aim")), rig.pixelOf({2, 0, 2}));
        QCOMPARE(rig.light().follows, "Floor");
        VERIFY_NEAR(distance(rig.light().subject.value(), dvec3(2, 0, 2)), 0, 0.06);

        rig.document.edit("Turn", [](Scene& scene) { scene.lights[0].direction = {0, -1, 0}; });
        QVERIFY(!rig.light().subject && rig.light().direction == dvec3(0, -1, 0));
    }

    void theArcWalksItRoundItsSubject()
    {
        ViewportRig rig(lockedOnBall());
        rig.document.select({rig.light().id});
        const Stand start = standOf(rig.light().position, middle);
        const auto pixelAt = [&](double angle) {
            return rig.pixelOf(positionAt({angle, start.elevation, start.distance}, middle));
        };
        rig.press(pixelAt(0), Qt::ControlModifier);
        for (const double angle : {10, 30, 50, 70})
            rig.hover(pixelAt(angle), Qt::ControlModifier);
        rig.release(Qt::ControlModifier);
        const Stand end = standOf(rig.light().position, middle);
        VERIFY_NEAR(end.angle, -45 + 70, 1e-6);
        VERIFY_NEAR(end.distance, start.distance, 1e-6);
        VERIFY_NEAR(rig.light().position.y, 2, 1e-6);
        VERIFY_NEAR(degreesOff(rig.light(), middle), 0, 1e-3);
        QCOMPARE(rig.undoSteps(), 1);
    }

    void eachBarnDoorIsDragged()
    {
        Scene scene = lockedOnBall();
        scene.lights[0].doors = true;
        scene.lights[0].doorsAcross = scene.lights[0].doorsUp = dvec2(35);
        scene.camera = {.position = {-4, 4, 5}, .target = {-1, 1.2, 1}, .exposure = 6};
        ViewportRig rig(scene);
        rig.document.select({rig.light().id});
        const Light start = rig.light();
        const Aim aim = aimOf(start.direction, start.across);
        for (int door = 0;
             const auto& [name, outwards] :
             {std::pair("left", -aim.across), {"right", aim.across}, {"top", aim.up}, {"bottom", -aim.up}}) {
            const dvec3 tip = rig.onHandle(QString("Move %1 barn door").arg(name));
            const dvec3 wanted =
                start.position + distance(tip, start.position) * (std::sqrt(0.75) * outwards + 0.5 * aim.direction);
            rig.drag(rig.pixelOf(tip), rig.pixelOf(wanted), Qt::ControlModifier);
            dvec4 expected(35);
            expected[door++] = 60;
            QVERIFY2(dvec4(rig.light().doorsAcross, rig.light().doorsUp) == expected, name);
            QCOMPARE(rig.undoSteps(), 1);
            rig.document.undoStack().undo();
        }
    }

    void aBoardIsPickedEdgeOnAndAimedLikeALight()
    {
        Scene scene = lockedOnBall();
        scene.camera = {.position = {0, 12, 0}, .up = {0, 0, -1}, .orthographic = true, .exposure = 6};
        Object flag{.shape = Shape::Plane, .position = {3, 0.5, 0}, .board = Board::Flag, .subject = middle};
        faceSubject(flag, {});
        scene.objects.push_back(flag);
        ViewportRig rig(scene);
        const auto board = [&] { return rig.scene().objects[2]; };
        const auto degreesOffSubject = [&] {
            return degreesBetween(facingOf(board()).direction, board().subject.value() - board().position);
        };
        rig.click(rig.pixelOf({3, 0.5, 0.3}) + QPoint(3, 0));
        QVERIFY(rig.document.isSelected(flag.id));
        rig.drag(rig.pixelOf(positionAt({50, 0, 3}, middle)), rig.pixelOf(positionAt({20, 0, 3}, middle)),
                 Qt::ControlModifier);
        VERIFY_NEAR(standOf(board().position, middle).angle, 60, 1e-6);
        VERIFY_NEAR(degreesOffSubject(), 0, 1e-3);
        QVERIFY(rig.settle());
        rig.drag(rig.pixelOf(middle), rig.pixelOf({-1, 0, -2}));
        QCOMPARE(board().follows, "Floor");
        VERIFY_NEAR(degreesOffSubject(), 0, 1e-3);
    }

    void thePanelLocksPlacesAndModifies()
    {
        Scene scene = lockedOnBall();
        scene.lights[0].subject.reset();
        scene.lights[0].follows.clear();
        EditorWindow editor(scene);
        editor.pixelOf(middle);
        editor.select({"Key"});
        const auto key = [&] { return editor.light("Key"); };
        editor.click(editor.find("light.subject.set"));
        QCOMPARE(key().follows, "Ball");
        QVERIFY(key().direction == scene.lights[0].direction);
        const dvec3 subject = key().subject.value();
        VERIFY_NEAR(distance(subject, middle), 0.5, 0.01);

        editor.enter("light.angle", "90");
        editor.enter("light.rise", "0");
        editor.enter("light.distance", "150 cm");
        VERIFY_NEAR(distance(key().position, subject + dvec3(1.5, 0, 0)), 0, 1e-6);
        VERIFY_NEAR(degreesOff(key(), subject), 0, 1e-3);
        editor.enter("light.roll", "90");
        VERIFY_NEAR(distance(key().across.value(), dvec3(0, -1, 0)), 0, 1e-6);

        const double lumens = lumensOf(key());
        for (const char* tile : {"modifier.Octabox 120 cm", "modifier.grid", "gel.ND 0.6"})
            editor.click(editor.find(tile));
        QVERIFY(sizeOf(key()) == dvec2(1.2) && key().shape == AreaShape::Disc);
        VERIFY_WITHIN_PERCENT(lumensOf(key()), lumens, 0.01);
        QCOMPARE(editor.find<QLabel>("modifier.caption")->text(), "Octabox 120 cm, 40° grid, ND 0.6 gel");
        QCOMPARE(editor.find<QLabel>("gel.caption")->text(), "Loses 2.0 stops");
        editor.click(editor.find("light.flash.set"));
        QVERIFY(flashOf(key()) && !editor.shows("light.flux"));
        VERIFY_WITHIN_PERCENT(lumensOf(key()), lumens, 0.5);

        editor.click(editor.find("light.only"));
        auto* menu = editor.find("light.only")->findChild<QMenu*>();
        QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(menu->actions().at(1)).center());
        QCOMPARE(key().only, QStringList("Ball"));
        editor.select({"Ball"});
        editor.enter("object.name", "Head");
        QCOMPARE(key().only, QStringList("Head"));
        QCOMPARE(key().follows, "Head");
    }

    void newLightsAndBoardsStartLocked()
    {
        Scene scene = lockedOnBall();
        scene.lights.clear();
        EditorWindow editor(scene);
        editor.pixelOf(middle);
        for (const char* command : {"Rembrandt", "Spot Light"}) {
            editor.select({"Ball"});
            run(editor, command);
        }
        QCOMPARE(editor.scene().lights.size(), 3);
        for (const Light& light : editor.scene().lights) {
            QCOMPARE(light.follows, "Ball");
            VERIFY_NEAR(degreesOff(light, middle), 0, 1e-3);
        }

        editor.select({"Key"});
        run(editor, "Silver Reflector");
        editor.select({"Key"});
        editor.enter("light.angle", "-80");
        const Object& board = editor.scene().objects.back();
        const dvec3 mirrored = reflect(board.position - editor.light("Key").position, facingOf(board).direction);
        VERIFY_NEAR(degreesBetween(mirrored, middle - board.position), 0, 1e-3);
    }

    void aMoveInALookKeepsItsAimThere()
    {
        Scene scene = lockedOnBall();
        scene.looks.emplace_back().name = "Side";
        Document document;
        document.reset(scene);
        document.showLook(scene.looks[0].id);
        document.edit("Move", [](Scene& edited) { edited.lights[0].position = {3, 1, 0}; });
        QVERIFY(document.baseScene().lights == scene.lights);
        document.edit("Move", [](Scene& edited) { edited.objects[1].position.z = -1; });
        for (const Light& light : {document.scene().lights[0], document.baseScene().lights[0]})
            VERIFY_NEAR(degreesOff(light, {0, 0.5, -1}), 0, 1e-3);
    }

    /// 100 Ws from a bare tube at 2 m are 31.8 lx·s, and N² = 31.8 · 400 / 250. The other meter is twice as far.
    void metersGiveTheFlashStopAndTheRatioOfSides()
    {
        Scene scene;
        scene.lights = {{{.name = "Flash"}}};
        scene.lights[0].position = {0, 2, 0};
        scene.lights[0].flash = 100;
        scene.meters = {{{.name = "Lit"}}, {{.name = "Shadow"}}};
        scene.meters[1].position.y = -2;
        EditorWindow editor(scene);
        editor.select({"Lit"});
        editor.find("meter.against")->setFocus();
        pickFromList(editor.find<QComboBox>("meter.against"), "Shadow");
        auto* dock = editor.window.findChild<QDockWidget*>("Meters");
        dock->show();
        dock->raise();
        QTRY_COMPARE_WITH_TIMEOUT(editor.window.findChild<QLabel*>("meters.sides")->text(), "4.0:1, 2.0 stops", 30'000);
        for (const char* shutter : {"1/60 s", "1/250 s"}) {
            pickFromList(editor.find<QComboBox>("meters.shutter"), shutter);
            QVERIFY(editor.find<QLabel>("meters.exposure")->text().startsWith("f/7.1 "));
        }
    }
};

QTEST_MAIN(StudioTest)
#include "studio_test.moc"
