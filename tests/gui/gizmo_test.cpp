#include "render/design/aiming.h"
#include "tests/gui/viewport_rig.h"

#include <glm/ext.hpp>

#include <QWindow>

#include <random>

using namespace lampwright;
using namespace lampwright::test;

class GizmoTest : public QObject {
    Q_OBJECT

    static constexpr double pixel = 0.03; ///< Metres; a little over a pixel of the standard view.

    static Scene sceneWith(LightType type, const dvec3& position = {-2, 2, 1})
    {
        Scene scene = ballOnFloor();
        scene.lights = {lightNamed("Key", type, position)};
        return scene;
    }

    /// Drags the ring round by that angle, for a selection whose middle is `pivot`.
    static void turnRing(ViewportRig& rig, const QString& name, const dvec3& pivot, const dvec3& axis, double degrees,
                         Qt::KeyboardModifiers modifiers)
    {
        const dvec3 spoke = rig.onHandle(name, 0.3) - pivot;
        rig.press(rig.pixelOf(pivot + spoke), modifiers);
        for (int step = 1; step <= 6; ++step)
            rig.hover(rig.pixelOf(pivot + angleAxis(glm::radians(degrees * step / 6), axis) * spoke), modifiers);
        rig.release(modifiers);
    }

private slots:
    void movesAlongAnAxisAsOneUndoStep()
    {
        ViewportRig rig(sceneWith(LightType::Point));
        rig.click(rig.pixelOf(rig.light().position));
        for (int axis = 0; axis < 3; ++axis) {
            const Scene before = rig.scene();
            dvec3 travel(0);
            travel[axis] = 0.8;
            rig.dragHandle(QString("Move along ") + "XYZ"[axis], travel);
            const dvec3 moved = rig.light().position - before.lights[0].position;
            VERIFY_NEAR(moved[axis], 0.8, 1.5 * pixel);
            QCOMPARE(moved[(axis + 1) % 3], 0.0);
            QCOMPARE(moved[(axis + 2) % 3], 0.0);
            QCOMPARE(rig.undoSteps(), 1);
            rig.document.undoStack().undo();
            QVERIFY(rig.scene() == before);
        }
    }

    void movesSeveralItemsInAPlane()
    {
        ViewportRig rig(sceneWith(LightType::Point));
        rig.document.select({rig.light().id, rig.scene().objects[1].id});
        rig.dragHandle("Move in XZ", {1, 0, 0.5});
        const dvec3 moved = rig.light().position - dvec3(-2, 2, 1);
        VERIFY_NEAR(distance(moved, dvec3(1, 0, 0.5)), 0, 2 * pixel);
        QCOMPARE(moved.y, 0.0);
        VERIFY_NEAR(distance(rig.scene().objects[1].position, dvec3(0, 0.5, 0) + moved), 0, 1e-9);
        QVERIFY(rig.settle());
        QCOMPARE(rig.surfaceAt(rig.pixelOf(rig.scene().objects[1].position)).object, rig.scene().objects[1].id);
    }

    void onePressPicksALightUpAndMovesIt()
    {
        ViewportRig rig(sceneWith(LightType::Spot));
        const QPoint from = rig.pixelOf(rig.light().position);
        rig.drag(from, from + QPoint(60, -30));
        QVERIFY((rig.pixelOf(rig.light().position) - from - QPoint(60, -30)).manhattanLength() <= 1);
        QCOMPARE(rig.undoSteps(), 1);
    }

    void snapsByCtrlOrTheSwitch()
    {
        ViewportRig rig(sceneWith(LightType::Point, {-2.03, 2.01, 1}));
        rig.click(rig.pixelOf(rig.light().position));
        rig.dragHandle("Move along X", {1.06, 0, 0}, Qt::ControlModifier);
        QVERIFY(rig.light().position == dvec3(-1, 2.01, 1));
        rig.key(Qt::Key_S);
        rig.dragHandle("Move along Y", {0, 0.47, 0});
        QVERIFY(rig.light().position == dvec3(-1, 2.5, 1));
    }

    void escapeCancelsAndKeepsRedo()
    {
        ViewportRig rig(sceneWith(LightType::Spot));
        rig.click(rig.pixelOf(rig.light().position));
        rig.dragHandle("Move along Y", {0, 0.5, 0});
        rig.document.undoStack().undo();
        const Scene before = rig.scene();
        for (const char* name : {"Move along Y", "Aim", "Change cone"}) {
            const QPoint grip = rig.pixelOf(rig.onHandle(name));
            rig.press(grip);
            rig.hover(grip + QPoint(25, -25));
            QVERIFY2(rig.scene() != before, name);
            QVERIFY(rig.view.request().interacting);
            rig.key(Qt::Key_Escape);
            rig.hover(grip + QPoint(40, -40));
            rig.release();
            QVERIFY2(rig.scene() == before, name);
            QVERIFY(!rig.view.request().interacting);
        }
        QVERIFY(rig.document.undoStack().canRedo());
        QCOMPARE(rig.document.selection().size(), 1U);
    }

    void aDragBackToItsStartIsNoEdit()
    {
        ViewportRig rig(sceneWith(LightType::Point, {-2.123456789012, 2, 1}));
        rig.click(rig.pixelOf(rig.light().position));
        const QPoint grip = rig.pixelOf(rig.onHandle("Move along X"));
        rig.press(grip);
        rig.hover(grip + QPoint(30, 0));
        rig.hover(grip);
        rig.release();
        QCOMPARE(rig.undoSteps(), 0);
    }

    void rotatesAnObjectBeyondAQuarterTurn()
    {
        ViewportRig rig(sceneWith(LightType::Point));
        rig.click(rig.pixelOf({0, 0.5, 0}));
        rig.key(Qt::Key_E);
        turnRing(rig, "Rotate about Y", {0, 0.5, 0}, {0, 1, 0}, 122, Qt::ControlModifier);
        QVERIFY(rig.scene().objects[1].rotation == dvec3(0, 120, 0));
        QVERIFY(rig.scene().objects[1].position == dvec3(0, 0.5, 0));
        turnRing(rig, "Rotate about Z", {0, 0.5, 0}, {0, 0, 1}, 46, Qt::ControlModifier);
        QVERIFY(rig.scene().objects[1].rotation == dvec3(0, 120, 45));
        QCOMPARE(rig.undoSteps(), 2);
    }

    void rotatesSeveralLightsAboutTheirMiddle()
    {
        Scene scene = sceneWith(LightType::Spot, {-1, 1, 0});
        scene.lights.push_back(lightNamed("Fill", LightType::Point, {1, 1, 0}));
        ViewportRig rig(scene);
        rig.document.select({rig.light(0).id, rig.light(1).id});
        rig.key(Qt::Key_E);
        turnRing(rig, "Rotate about Y", {0, 1, 0}, {0, 1, 0}, 90, Qt::ControlModifier);
        QVERIFY(rig.light(0).position == dvec3(0, 1, 1));
        QVERIFY(rig.light(1).position == dvec3(0, 1, -1));
        VERIFY_NEAR(degreesBetween(rig.light(0).direction, {0, -1, -1}), 0, 1e-6);
    }

    void scalesAnObject()
    {
        ViewportRig rig(sceneWith(LightType::Point));
        rig.click(rig.pixelOf({0, 0.5, 0}));
        rig.key(Qt::Key_R);
        const dvec3 centre(0, 0.5, 0);
        const dvec3 knob = rig.onHandle("Scale along X", 1);
        rig.drag(rig.pixelOf(knob), rig.pixelOf(centre + 1.5 * (knob - centre)), Qt::ControlModifier);
        QVERIFY(rig.scene().objects[1].scale == dvec3(1.5, 1, 1));
        rig.drag(rig.pixelOf(centre), rig.pixelOf(centre) + QPoint(120, 0));
        QVERIFY(rig.scene().objects[1].scale == dvec3(3, 2, 2));
        QVERIFY(rig.scene().objects[1].position == centre);
    }

    void aimsAtSurfaces_data()
    {
        QTest::addColumn<LightType>("type");
        QTest::newRow("spot") << LightType::Spot;
        QTest::newRow("area") << LightType::Area;
        QTest::newRow("sun") << LightType::Sun;
    }

    void aimsAtSurfaces()
    {
        QFETCH(LightType, type);
        ViewportRig rig(sceneWith(type));
        const dvec3 place = rig.view.toolContext().placeOf(rig.light());
        rig.click(rig.pixelOf(place));
        for (const dvec3& point : {dvec3(1.5, 0, 2), dvec3(-0.3, 0.5, 0.4)}) {
            rig.drag(rig.pixelOf(rig.onHandle("Aim")), rig.pixelOf(point));
            VERIFY_NEAR(degreesBetween(rig.light().direction, point - place), 0, 1);
            VERIFY_NEAR(distance(rig.view.toolContext().placeOf(rig.light()), place), 0, 1e-6);
        }
        QCOMPARE(rig.undoSteps(), 2);
    }

    void dragsTheSunAcrossTheSky()
    {
        ViewportRig rig(sceneWith(LightType::Sun));
        const QPoint from = rig.pixelOf(rig.view.toolContext().placeOf(rig.light()));
        const QPoint to = rig.pixelOf(rig.camera().target) + QPoint(70, -90);
        rig.drag(from, to);
        QVERIFY((rig.pixelOf(rig.view.toolContext().placeOf(rig.light())) - to).manhattanLength() <= 2);
        QVERIFY(rig.light().direction.x < 0);
    }

    void nothingFlipsThroughStraightDown_data()
    {
        QTest::addColumn<QPoint>("step");
        QTest::addColumn<QPoint>("miss");
        QTest::newRow("along X") << QPoint(1, 0) << QPoint(0, 0);
        QTest::newRow("along Z") << QPoint(0, 1) << QPoint(0, 0);
        QTest::newRow("a millimetre aside") << QPoint(1, 0) << QPoint(0, 1);
    }

    void nothingFlipsThroughStraightDown()
    {
        QFETCH(QPoint, step);
        QFETCH(QPoint, miss);
        Scene scene = sceneWith(LightType::Spot, {0, 2, 0});
        scene.objects.pop_back();
        scene.lights[0].direction = {-0.1 * step.x(), -2, -0.1 * step.y()};
        // From above, at a millimetre to the pixel, with the middle of a pixel under the light.
        scene.camera = {.position = {-0.0005, 3, -0.0005},
                        .target = {-0.0005, 2.76, -0.0005},
                        .up = {0, 0, -1},
                        .fov = 90,
                        .orthographic = true};
        ViewportRig rig(scene);
        rig.document.select({rig.light().id});
        const QPoint from = rig.pixelOf(rig.onHandle("Aim"));
        rig.press(from);
        for (int i = 3; i <= 200; ++i) {
            const dvec3 before = aimOf(rig.light().direction, rig.light().across).across;
            rig.hover(from + i * step + miss);
            VERIFY_NEAR(degreesBetween(aimOf(rig.light().direction, rig.light().across).across, before), 0, 1);
        }
        rig.release();
        VERIFY_NEAR(degreesBetween(rig.light().direction, {0.1 * step.x(), -2, 0.1 * step.y()}), 0, 0.05);
    }

    void acrossNeverOutrunsTheAim()
    {
        std::mt19937 random(7);
        std::normal_distribution<double> normal;
        const auto anyVector = [&] { return dvec3{normal(random), normal(random), normal(random)}; };
        for (int i = 0; i < 20'000; ++i) {
            const Aim aim = aimOf(anyVector(), anyVector());
            const Aim next = swung(aim, aim.direction + 1e-3 * anyVector());
            QVERIFY(degreesBetween(aim.across, next.across) <= 4 * degreesBetween(aim.direction, next.direction));
        }
    }

    void aLevelSoftboxStaysLevel()
    {
        Scene scene = sceneWith(LightType::Area);
        scene.lights[0].across = dvec3(1, 0, 2);
        ViewportRig rig(scene);
        rig.document.select({rig.light().id});
        rig.drag(rig.pixelOf(rig.onHandle("Aim")), rig.pixelOf({1, 0, 3}));
        QCOMPARE(rig.undoSteps(), 1);
        VERIFY_NEAR(rig.light().across->y, 0, 1e-6);
    }

    void dragsTheConesRim()
    {
        Scene scene = sceneWith(LightType::Spot, {-2, 2, 1});
        scene.lights[0].direction = {0, -1, 0};
        scene.lights.push_back(lightNamed("Other", LightType::Spot, {2, 2, -2}));
        ViewportRig rig(scene);
        rig.document.select({rig.light(1).id, rig.light(0).id});
        const auto rimAt = [](double degrees) {
            return dvec3(-2 + 2 * std::sin(glm::radians(degrees)), 2 - 2 * std::cos(glm::radians(degrees)), 1);
        };
        rig.drag(rig.pixelOf(rimAt(20)), rig.pixelOf(rimAt(37)));
        VERIFY_NEAR(rig.light(0).cone, 37, 1);
        QCOMPARE(rig.light(1).cone, rig.light(0).cone);
        rig.drag(rig.pixelOf(rimAt(37)), rig.pixelOf(rimAt(110)));
        QCOMPARE(rig.light(0).cone, 90.0);
    }

    void dragsARectanglesEdges()
    {
        Scene scene = sceneWith(LightType::Area, {-1, 2, 1});
        scene.lights[0].direction = {0, 0, -1};
        scene.lights[0].size = dvec2(2, 1.6);
        ViewportRig rig(scene);
        rig.click(rig.pixelOf({-1.6, 2.8, 1}));
        rig.dragHandle("Move left edge", {-0.52, 0, 0}, Qt::ControlModifier);
        QVERIFY(rig.light().size == dvec2(2.5, 1.6));
        QVERIFY(rig.light().position == dvec3(-1.25, 2, 1));
        rig.dragHandle("Move bottom edge", {0, -0.3, 0}, Qt::ShiftModifier);
        VERIFY_NEAR(rig.light().size->y, 2.2, 2 * pixel);
        QVERIFY(rig.light().position == dvec3(-1.25, 2, 1));
        rig.dragHandle("Move left edge", {4, 0, 0});
        QVERIFY(rig.light().size->x > 0 && rig.light().size->x < 0.1);
    }

    void dragsADiscsRimAndEdges()
    {
        Scene scene = sceneWith(LightType::Area, {-1, 2, 1});
        scene.lights[0].shape = AreaShape::Disc;
        scene.lights[0].direction = {0, 0, -1};
        scene.lights[0].size = dvec2(2);
        ViewportRig rig(scene);
        const dvec3 centre = rig.light().position;
        const dvec3 upLeft = normalize(dvec3(-1, 1, 0));
        rig.click(rig.pixelOf(centre + dvec3(-1, 1, 0)));
        QVERIFY2(!rig.document.isSelected(rig.light().id), "a disc has no corners");
        rig.click(rig.pixelOf(centre + upLeft));
        rig.drag(rig.pixelOf(centre + upLeft), rig.pixelOf(centre + 1.25 * upLeft), Qt::ControlModifier);
        QVERIFY(rig.light().size == dvec2(2.5) && rig.light().position == centre);
        rig.dragHandle("Move left edge", {-0.52, 0, 0}, Qt::ControlModifier);
        QVERIFY(rig.light().size == dvec2(3, 2.5) && rig.light().position == dvec3(-1.25, 2, 1));
        QCOMPARE(rig.undoSteps(), 2);
    }

    void dragsATubesEndAndDiameter()
    {
        Scene scene = sceneWith(LightType::Area, {0, 2, 1});
        scene.camera.position = {0, 2, 7};
        scene.camera.target = {0, 2, 1};
        scene.lights[0].direction = {0, -1, 0};
        scene.lights[0].size = dvec2(2, 0.2);
        scene.lights.push_back(lightNamed("Panel", LightType::Area, {0, 3.5, 0}));
        scene.lights[0].shape = AreaShape::Tube;
        ViewportRig rig(scene);
        rig.document.select({rig.light(1).id, rig.light().id});
        rig.drag(rig.pixelOf({-0.7, 2.1, 1}), rig.pixelOf({-0.7, 2.2, 1}));
        VERIFY_NEAR(rig.light().size->y, 0.4, 2 * pixel);
        QVERIFY(rig.light().size->x == 2 && rig.light().position == dvec3(0, 2, 1));
        rig.dragHandle("Move left end", {-0.52, 0, 0}, Qt::ControlModifier);
        QVERIFY(rig.light().size->x == 2.5 && rig.light().position == dvec3(-0.25, 2, 1));
        QVERIFY2(rig.light(1) == scene.lights[1], "a panel does not take a tube's size");
    }

    void dragsAMetersEdge()
    {
        Scene scene = ballOnFloor();
        scene.meters.emplace_back();
        scene.meters[0].position = {-1, 0, 2};
        scene.meters[0].size = dvec2(2);
        ViewportRig rig(scene);
        rig.document.select({scene.meters[0].id});
        rig.dragHandle("Move left edge", {-1, 0, 0}, Qt::ControlModifier);
        QVERIFY(rig.scene().meters[0].size == dvec2(3, 2));
        QVERIFY(rig.scene().meters[0].position == dvec3(-1.5, 0, 2));
    }
};

QTEST_MAIN(GizmoTest)
#include "gizmo_test.moc"
