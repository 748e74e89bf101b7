#include "render/scene/item_kinds.h"
#include "tests/gui/viewport_rig.h"
#include "tests/support/scenes.h"
#include "ui/viewport/picking.h"

#include <QLabel>
#include <QSignalSpy>
#include <QWindow>

using namespace lampwright;
using namespace lampwright::test;

/// Navigation, selection, and what reaches the screen.
class ViewportTest : public QObject {
    Q_OBJECT

    static Scene litScene()
    {
        Scene scene = ballOnFloor();
        scene.lights = {lightNamed("Left", LightType::Point, {-2, 2, 0}),
                        lightNamed("Right", LightType::Spot, {2, 2, 0})};
        scene.meters.emplace_back();
        scene.meters[0].position = {-1, 0, 2.5};
        scene.meters[0].size = dvec2(1);
        return scene;
    }

private slots:
    void showsTheFrameUprightAndUnchanged()
    {
        ViewportRig rig(litScene());
        const QImage screen = rig.view.grabFramebuffer();
        const QImage& frame = rig.view.frame().image;
        QCOMPARE(screen.size(), frame.size());
        for (const dvec3& point : {dvec3(0, 1, 0), dvec3(2, 0, 2), dvec3(-3, 0, -3), dvec3(0, 3.5, 0)}) {
            const QPoint pixel = rig.pixelOf(point) * rig.view.devicePixelRatio();
            QCOMPARE(screen.pixel(pixel), frame.pixel(pixel));
        }
        QVERIFY(!rig.view.findChild<QLabel*>("viewportFailure")->isVisible());
    }

    void drawsALightInItsColourAndDimsItWhenOff()
    {
        Scene scene = litScene();
        scene.lights[0].color = {1, 0, 0};
        ViewportRig rig(scene);
        const auto symbol = [&] {
            return rig.view.grabFramebuffer().pixelColor(rig.pixelOf(rig.light().position) *
                                                         rig.view.devicePixelRatio());
        };
        QVERIFY(symbol().red() > 240 && symbol().green() < 80);
        rig.document.edit("Switch", [](Scene& edited) { edited.lights[0].enabled = false; });
        QVERIFY(rig.settle());
        QVERIFY(symbol().red() < 150);
    }

    void orbits_data()
    {
        QTest::addColumn<Qt::MouseButton>("button");
        QTest::addColumn<Qt::KeyboardModifier>("modifier");
        QTest::newRow("right") << Qt::RightButton << Qt::NoModifier;
        QTest::newRow("middle") << Qt::MiddleButton << Qt::NoModifier;
        QTest::newRow("alt and left") << Qt::LeftButton << Qt::AltModifier;
    }

    void orbits()
    {
        QFETCH(Qt::MouseButton, button);
        QFETCH(Qt::KeyboardModifier, modifier);
        ViewportRig rig(litScene());
        const Camera before = rig.camera();
        rig.press({300, 200}, modifier, button);
        rig.hover({400, 200}, modifier);
        QVERIFY(rig.view.request().interacting);
        rig.release(modifier, button);
        QVERIFY(!rig.view.request().interacting);
        QVERIFY(rig.camera().target == before.target);
        QVERIFY(rig.camera().position.x < 0);
        VERIFY_NEAR(rig.camera().position.y, before.position.y, 1e-9);
        VERIFY_NEAR(distance(rig.camera().position, before.target), distance(before.position, before.target), 1e-9);
        QCOMPARE(rig.undoSteps(), 0);
    }

    void orbitStopsOverheadAndEscapeCancelsIt()
    {
        ViewportRig rig(litScene());
        const Camera before = rig.camera();
        rig.press({300, 20}, {}, Qt::RightButton);
        rig.hover({300, 470});
        VERIFY_NEAR(degreesBetween(rig.camera().position - before.target, {0, 1, 0}), 0, 1e-6);
        const Projection overhead = rig.view.toolContext().projection;
        VERIFY_NEAR(degreesBetween(overhead.aim.across, Projection(before, overhead.size).aim.across), 0, 1e-6);
        rig.key(Qt::Key_Escape);
        rig.release({}, Qt::RightButton);
        QVERIFY(rig.camera() == before);
    }

    void panAndZoomKeepTheSurfaceUnderTheCursor_data()
    {
        QTest::addColumn<double>("scale");
        QTest::addColumn<bool>("orthographic");
        QTest::newRow("centimetres") << 0.01 << false;
        QTest::newRow("kilometres") << 1000.0 << false;
        QTest::newRow("parallel") << 1.0 << true;
    }

    void panAndZoomKeepTheSurfaceUnderTheCursor()
    {
        QFETCH(double, scale);
        QFETCH(bool, orthographic);
        Scene scene = ballOnFloor();
        for (Object& object : scene.objects) {
            object.position *= scale;
            object.size *= scale;
        }
        scene.camera.position *= scale;
        scene.camera.target *= scale;
        scene.camera.orthographic = orthographic;
        ViewportRig rig(scene);
        const QPoint from(420, 380);
        const QPoint to(350, 300);
        const dvec3 point = rig.surfaceAt(from).position;
        rig.drag(from, to, Qt::ShiftModifier, Qt::RightButton);
        QCOMPARE(rig.pixelOf(point), to);

        const double pixelSize = rig.view.toolContext().pixelSizeAt(point);
        rig.wheel(to, 8);
        QCOMPARE(rig.pixelOf(point), to);
        QVERIFY(rig.view.toolContext().pixelSizeAt(point) < pixelSize / 2);
        rig.wheel(to, -8);
        VERIFY_WITHIN_PERCENT(rig.view.toolContext().pixelSizeAt(point), pixelSize, 0.1);
        QVERIFY(rig.settle());
    }

    void turnsOnTheSpot()
    {
        ViewportRig rig(litScene());
        const Camera before = rig.camera();
        rig.drag({300, 200}, {400, 200}, Qt::ShiftModifier | Qt::ControlModifier, Qt::RightButton);
        VERIFY_NEAR(distance(rig.camera().position, before.position), 0, 1e-9);
        VERIFY_NEAR(rig.pixelOf(before.target).x(), 220, 2);
    }

    void twoFingersOrbit()
    {
        ViewportRig rig(litScene());
        const Camera before = rig.camera();
        QWheelEvent event({300, 200}, {}, {40, 0}, {80, 0}, {}, {}, Qt::ScrollUpdate, false);
        QCoreApplication::sendEvent(&rig.view, &event);
        QVERIFY(rig.camera().position.x < before.position.x);
        VERIFY_NEAR(distance(rig.camera().position, before.target), distance(before.position, before.target), 1e-9);
    }

    void standardViewsAreParallelAndLeadBack()
    {
        ViewportRig rig(litScene());
        const Camera before = rig.camera();
        for (const auto& [key, sight] :
             {std::pair(Qt::Key_7, dvec3(0, -1, 0)), {Qt::Key_1, {0, 0, -1}}, {Qt::Key_3, {-1, 0, 0}}}) {
            rig.key(key);
            const Projection projection = rig.view.toolContext().projection;
            QVERIFY(projection.orthographic);
            VERIFY_NEAR(degreesBetween(projection.aim.direction, sight), 0, 1e-9);
            for (const dvec3& corner : boundsOf(partsOf(rig.scene().objects)).corners())
                QVERIFY(projection.depthOf(corner) > 0);
        }
        rig.key(Qt::Key_5);
        QVERIFY(rig.camera() == before);
    }

    void theAxisIndicatorTurnsTheView()
    {
        ViewportRig rig(litScene());
        rig.key(Qt::Key_1);
        rig.click({46, rig.view.height() - 46 - 27});
        VERIFY_NEAR(degreesBetween(rig.camera().position - rig.camera().target, {0, 1, 0}), 0, 1e-9);
    }

    void framesTheSelectionOrEverything()
    {
        ViewportRig rig(litScene());
        rig.click(rig.pixelOf({0, 0.5, 0}));
        rig.key(Qt::Key_F);
        VERIFY_NEAR(distance(rig.camera().target, dvec3(0, 0.5, 0)), 0, 1e-6);
        QVERIFY(rig.view.toolContext().pixelSizeAt(rig.camera().target) < 1.0 / 200);
        rig.key(Qt::Key_F, Qt::ShiftModifier);
        for (const dvec3& corner : boundsOf(partsOf(rig.scene().objects)).corners())
            QVERIFY(rig.view.rect().contains(rig.pixelOf(corner)));
    }

    void clicksSelect()
    {
        ViewportRig rig(litScene());
        const Id left = rig.light(0).id;
        const Id right = rig.light(1).id;
        const Id ball = rig.scene().objects[1].id;
        const auto selected = [&](const std::vector<Id>& ids) { return rig.document.selection() == ids; };
        rig.click(rig.pixelOf({-2, 2, 0}) + QPoint(4, 3));
        QVERIFY(selected({left}));
        rig.click(rig.pixelOf({2, 2, 0}), Qt::ShiftModifier);
        rig.click(rig.pixelOf({0, 0.9, 0}), Qt::ControlModifier);
        QVERIFY(selected({left, right, ball}));
        rig.click(rig.pixelOf({-2, 2, 0}), Qt::ControlModifier);
        QVERIFY(selected({right, ball}));
        rig.click(rig.pixelOf({-1.2, 0, 3}));
        QVERIFY(selected({rig.scene().meters[0].id}));
        rig.click({600, 10});
        QVERIFY(selected({}));
        QCOMPARE(rig.undoSteps(), 0);
    }

    void aGizmoCanBeGrabbedAmongManyLights()
    {
        Scene scene = ballOnFloor();
        for (int x = 0; x < 32; ++x)
            for (int z = 0; z < 16; ++z) {
                scene.lights.push_back(
                    lightNamed(QString("%1 %2").arg(x).arg(z), LightType::Point, {x / 8.0 - 2, 2, z / 8.0}));
                scene.lights.back().enabled = false;
            }
        ViewportRig rig(scene);
        rig.document.select({rig.light(8).id});
        rig.dragHandle("Move along X", {1, 0, 0});
        VERIFY_NEAR(rig.light(8).position.x, -1, 0.05);
    }

    void aBoxSelectsWhatItEncloses()
    {
        ViewportRig rig(litScene());
        rig.drag(rig.pixelOf({-2, 2, 0}) - QPoint(30, 30), rig.pixelOf({0, 0.5, 0}) + QPoint(45, 45));
        QVERIFY(rig.document.selection() == std::vector({rig.scene().objects[1].id, rig.light(0).id}));
        rig.key(Qt::Key_Escape);
        QVERIFY(rig.document.selection().empty());
    }

    void hiddenSymbolsCannotBePicked()
    {
        ViewportRig rig(litScene());
        rig.key(Qt::Key_O);
        rig.click(rig.pixelOf({2, 2, 0}));
        QVERIFY(rig.view.toolContext().selectedLights().empty());
    }

    void aPanelsEdgeIsPickedOnlyWhileItIsDrawn()
    {
        Scene scene = ballOnFloor();
        scene.lights = {areaLight({0, 2, 0}, {0, -1, 0}, {2, 2}, 100)};
        for (int i = 0; i < 30; ++i)
            scene.lights.push_back(pointLight({-4, 3, i / 10.0}, 0));
        ViewportRig rig(scene);
        const QPoint edge = rig.pixelOf({1, 2, 0.6});
        const auto picked = [&] { return markerAt(rig.view.toolContext(), dvec2(edge.x(), edge.y())); };
        QVERIFY(!picked());
        rig.document.select({rig.light().id});
        QCOMPARE(picked(), &rig.light());
        rig.document.select(selectableIds(scene));
        QVERIFY(!picked());
    }

    void hoveringNamesTheItemAndAsksForNoFrame()
    {
        ViewportRig rig(litScene());
        const QSignalSpy hints(&rig.view, &Viewport::hintChanged);
        rig.hover({600, 10});
        rig.hover(rig.pixelOf({2, 2, 0}));
        QVERIFY(!hints.isEmpty());
        QVERIFY(hints.last().first().toString().contains("Right"));
        QVERIFY(rig.view.isSettled());
    }

    void listenersChangeThePictureAndNotTheDocument()
    {
        ViewportRig rig(litScene());
        connect(&rig.view, &Viewport::aboutToRequest, this,
                [](FrameRequest& request) { request.scene.lights.clear(); });
        connect(&rig.view, &Viewport::aboutToPaint, this,
                [](Overlay& overlay) { overlay.fill(rectanglePath({2, 0, 2}, Aim(), dvec2(1)), Qt::green); });
        rig.view.refresh();
        QVERIFY(rig.settle());
        const QImage screen = rig.view.grabFramebuffer();
        QCOMPARE(screen.pixelColor(rig.pixelOf({2, 0, 2}) * screen.devicePixelRatio()), QColor(Qt::green));
        QCOMPARE(screen.pixelColor(rig.pixelOf({0, 0.8, 0}) * screen.devicePixelRatio()), QColor(Qt::black));
        QCOMPARE(rig.scene().lights.size(), 2U);
    }
};

QTEST_MAIN(ViewportTest)
#include "viewport_test.moc"
