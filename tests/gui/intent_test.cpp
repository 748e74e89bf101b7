#include "render/raster/still.h"
#include "render/scene/color.h"
#include "tests/gui/viewport_rig.h"

using namespace lampwright;
using namespace lampwright::test;

/// The tools that point at a result, judged by the rendered result.
class IntentTest : public QObject {
    Q_OBJECT

    static Scene closeScene(LightType type, const dvec3& position = {-2, 2.5, 1})
    {
        Scene scene = ballOnFloor();
        scene.camera.position = {1, 2.5, 4};
        scene.camera.target = {0, 0.3, 0};
        scene.lights = {lightNamed("Key", type, position)};
        return scene;
    }

    static void choose(ViewportRig& rig, Qt::Key tool)
    {
        rig.document.select({rig.light().id});
        rig.key(tool);
    }

    Picture rendered(const ViewportRig& rig, View view)
    {
        return m_renderer.render({rig.scene(), {rig.view.width(), rig.view.height()}, view}).picture;
    }

    static double valueAt(const Picture& picture, const QPoint& pixel)
    {
        return luminance(picture.at(pixel.x(), pixel.y()));
    }

    double luxAt(const ViewportRig& rig, const QPoint& pixel) { return valueAt(rendered(rig, View::Lux), pixel); }

    static void addTypeRows()
    {
        QTest::addColumn<LightType>("type");
        QTest::newRow("point") << LightType::Point;
        QTest::newRow("spot") << LightType::Spot;
        QTest::newRow("sun") << LightType::Sun;
    }

    StillRenderer m_renderer;

private slots:
    void aimsTheBeamAtTheClick()
    {
        Scene scene = closeScene(LightType::Spot);
        scene.lights[0].cone = 2;
        ViewportRig rig(scene);
        const QPoint pixel = rig.pixelOf({-1, 0, 1});
        QCOMPARE(luxAt(rig, pixel), 0.0);
        choose(rig, Qt::Key_A);
        rig.click(pixel);
        VERIFY_WITHIN_PERCENT(luxAt(rig, pixel), 1000 * 2.5 / std::pow(7.25, 1.5), 1);
        QCOMPARE(rig.undoSteps(), 1);
    }

    void lightsAPointHeadOn_data() { addTypeRows(); }
    void lightsAPointHeadOn()
    {
        QFETCH(LightType, type);
        ViewportRig rig(closeScene(type));
        const QPoint pixel = rig.pixelOf({0.3, 0.8, 0.26});
        const double reach = distance(rig.light().position, rig.surfaceAt(pixel).position);
        choose(rig, Qt::Key_N);
        rig.click(pixel);
        VERIFY_WITHIN_PERCENT(luxAt(rig, pixel), type == LightType::Sun ? 1000 : 1000 / (reach * reach), 1);
    }

    void stopsAtTheCeilingWithTheLuxHeld()
    {
        Scene scene = closeScene(LightType::Spot, {-4, 2, 1});
        scene.objects.push_back(scene.objects[0]);
        scene.objects[2].id = newId();
        scene.objects[2].position.y = 3;
        ViewportRig rig(scene);
        const QPoint pixel = rig.pixelOf({1, 0, 1});
        choose(rig, Qt::Key_N);
        rig.click(pixel);
        QVERIFY(rig.light().position.y < 3);
        VERIFY_WITHIN_PERCENT(luxAt(rig, pixel), 1000.0 / 29, 1);
    }

    void putsTheHighlightUnderTheCursor_data() { addTypeRows(); }
    void putsTheHighlightUnderTheCursor()
    {
        QFETCH(LightType, type);
        Scene scene = closeScene(type);
        scene.objects[1].material = Material{.roughness = 0.25};
        ViewportRig rig(scene);
        choose(rig, Qt::Key_H);
        for (const dvec3& normal : {dvec3(0.6, 0.6, 0.53), dvec3(-0.3, 0.5, 0.81)}) {
            const QPoint pixel = rig.pixelOf(dvec3(0, 0.5, 0) + 0.5 * normal);
            rig.drag(pixel + QPoint(-5, 12), pixel);
            const Picture picture = rendered(rig, View::Lit);
            const auto brightest = std::ranges::max_element(picture.pixels, {}, luminance<float>);
            const auto index = static_cast<int>(brightest - picture.pixels.begin());
            VERIFY_NEAR(std::hypot(index % picture.size.x - pixel.x(), index / picture.size.x - pixel.y()), 0, 2);
        }
        QCOMPARE(rig.undoSteps(), 2);
    }

    void rimLightsTheEdgeAndNotTheFront_data()
    {
        QTest::addColumn<int>("miss");
        QTest::newRow("on the edge") << 0;
        QTest::newRow("just outside it") << 7;
    }

    void rimLightsTheEdgeAndNotTheFront()
    {
        QFETCH(int, miss);
        ViewportRig rig(closeScene(LightType::Spot));
        const Aim view = rig.view.toolContext().projection.aim;
        const dvec3 centre(0, 0.5, 0);
        const QPoint edge = rig.pixelOf(centre + 0.48 * view.across);
        choose(rig, Qt::Key_K);
        rig.click(edge + QPoint(miss, 0));
        const Picture lux = rendered(rig, View::Lux);
        QVERIFY(valueAt(lux, edge) > 20);
        QCOMPARE(valueAt(lux, rig.pixelOf(centre)), 0.0);
        QCOMPARE(valueAt(lux, rig.pixelOf(centre - 0.45 * view.across)), 0.0);
    }

    void theShadowLandsWhereItIsDropped_data() { addTypeRows(); }
    void theShadowLandsWhereItIsDropped()
    {
        QFETCH(LightType, type);
        const dvec3 ball(0, 1, 0);
        Scene scene = closeScene(type, {-2, 3, 0});
        scene.lights[0].direction = {1, -1, 0};
        scene.objects[1].position = ball;
        scene.objects[1].size = dvec3(0.2);
        ViewportRig rig(scene);
        const QPoint from = rig.pixelOf({1, 0, 0});
        const QPoint to = rig.pixelOf({-0.5, 0, 0.8});
        QCOMPARE(luxAt(rig, from), 0.0);
        choose(rig, Qt::Key_D);
        rig.drag(from, to);

        // The dark patch is centred on the drop.
        const Picture lux = rendered(rig, View::Lux);
        dvec3 sum(0);
        for (int y = -24; y <= 24; ++y)
            for (int x = -40; x <= 40; ++x)
                if (valueAt(lux, to + QPoint(x, y)) < 10)
                    sum += dvec3(x, y, 1);
        QCOMPARE(valueAt(lux, to), 0.0);
        VERIFY_NEAR(length(dvec2(sum) / sum.z), 0, 2);
        if (type != LightType::Sun)
            VERIFY_WITHIN_PERCENT(distance(rig.light().position, ball), std::sqrt(8.0), 1);
    }

    void pullingHoldsTheLux_data()
    {
        QTest::addColumn<LightType>("type");
        QTest::addColumn<double>("spread");
        QTest::addColumn<Shading>("shading");
        QTest::newRow("spot with a range") << LightType::Spot << 90.0 << Shading::Physical;
        QTest::newRow("classic spot") << LightType::Spot << 90.0 << Shading::Classic;
        QTest::newRow("softbox") << LightType::Area << 90.0 << Shading::Physical;
        QTest::newRow("softbox with a grid") << LightType::Area << 25.0 << Shading::Physical;
        QTest::newRow("classic softbox") << LightType::Area << 60.0 << Shading::Classic;
    }

    void pullingHoldsTheLux()
    {
        QFETCH(LightType, type);
        QFETCH(double, spread);
        QFETCH(Shading, shading);
        Scene scene = closeScene(type, {0, 2, 0});
        scene.objects.pop_back();
        scene.shading = shading;
        scene.attenuation = {1, 0.5, 0.2};
        scene.lights[0].spread = spread;
        scene.lights[0].range = 3;
        ViewportRig rig(scene);
        const QPoint target = rig.pixelOf(dvec3(0));
        const double lux = luxAt(rig, target);
        QVERIFY(lux > 10);
        choose(rig, Qt::Key_P);
        rig.drag({500, 100}, {500, 260});
        VERIFY_NEAR(distance(rig.light().position, dvec3(0, 1, 0)), 0, 1e-5);
        VERIFY_WITHIN_PERCENT(luxAt(rig, target), lux, 1);
        rig.drag({500, 400}, {500, 80});
        VERIFY_NEAR(distance(rig.light().position, dvec3(0, 4, 0)), 0, 1e-5);
        VERIFY_WITHIN_PERCENT(luxAt(rig, target), lux, 1);
    }

    void placesAPanelOnTheCeilingAndOnAWall()
    {
        Scene scene = closeScene(LightType::Area, {-1, 2, 0});
        scene.objects.pop_back();
        scene.objects[0].shape = Shape::Box;
        scene.objects[0].size = {6, 2, 12};
        scene.objects[0].position.y = 1;
        scene.camera.position = {0, 1, 5};
        scene.camera.target = {0, 1, 0};
        scene.lights[0].flux = 3141.6;
        ViewportRig rig(scene);
        choose(rig, Qt::Key_M);
        rig.click(rig.pixelOf({0, 2, 1}));
        // A square metre of 1000 cd/m² gives 230.84 lx at 2 m.
        VERIFY_WITHIN_PERCENT(luxAt(rig, rig.pixelOf({0, 0, 1})), 230.84, 1);
        rig.click(rig.pixelOf({-3, 1, -2}));
        VERIFY_NEAR(rig.light().position.x, -3, 0.01);
        VERIFY_NEAR(degreesBetween(rig.light().direction, {1, 0, 0}), 0, 1e-4);
        VERIFY_NEAR(rig.light().across->y, 0, 1e-6);
    }

    void looksThroughALightAndSteersIt()
    {
        ViewportRig rig(closeScene(LightType::Spot));
        const Scene before = rig.scene();
        choose(rig, Qt::Key_L);
        QVERIFY(rig.view.request().scene.camera.position == rig.light().position);

        // A drag from the sight to a point aims the light at it.
        const QPoint middle(320, 240);
        const dvec3 point = rig.surfaceAt(middle + QPoint(60, 40)).position;
        rig.drag(middle, middle + QPoint(60, 40));
        QVERIFY(rig.light().position == before.lights[0].position);
        VERIFY_NEAR(degreesBetween(rig.light().direction, point - rig.light().position), 0, 1.5);

        const dvec3 target = rig.view.toolContext().camera.target;
        const double reach = distance(rig.light().position, target);
        rig.drag(middle, middle + QPoint(-100, 0), {}, Qt::RightButton);
        VERIFY_NEAR(distance(rig.light().position, target), reach, 1e-6);
        VERIFY_NEAR(degreesBetween(rig.light().direction, target - rig.light().position), 0, 1e-4);
        rig.wheel(middle, 3);
        QVERIFY(distance(rig.light().position, target) < 0.8 * reach);
        QTRY_COMPARE(rig.undoSteps(), 3);

        rig.key(Qt::Key_Escape);
        QVERIFY(rig.view.request().scene.camera == before.camera);
        rig.document.undoStack().setIndex(0);
        QVERIFY(rig.scene() == before);
    }

    void aClickOnTheSkyChangesNothing()
    {
        ViewportRig rig(closeScene(LightType::Spot));
        for (const Qt::Key tool : {Qt::Key_N, Qt::Key_H, Qt::Key_K, Qt::Key_D, Qt::Key_P, Qt::Key_M}) {
            choose(rig, tool);
            rig.click({600, 10});
            QCOMPARE(rig.document.selection().size(), 1U);
            QCOMPARE(rig.undoSteps(), 0);
        }
    }

    void escapeCancelsAndThenLeavesTheTool()
    {
        ViewportRig rig(closeScene(LightType::Spot));
        const Scene before = rig.scene();
        choose(rig, Qt::Key_H);
        rig.press(rig.pixelOf({0, 0.6, 0}));
        QVERIFY(rig.scene() != before);
        rig.key(Qt::Key_Escape);
        rig.release();
        QVERIFY(rig.scene() == before);
        rig.key(Qt::Key_Escape);
        rig.click(rig.pixelOf({1.5, 0, 1.5}));
        QVERIFY(rig.document.selection() == std::vector{before.objects[0].id});
        QCOMPARE(rig.undoSteps(), 0);
    }
};

QTEST_MAIN(IntentTest)
#include "intent_test.moc"
