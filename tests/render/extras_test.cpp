#include "render/formats/picture_file.h"
#include "render/raster/still.h"
#include "render/scene/color.h"
#include "render/trace/light_layers.h"
#include "render/trace/traced_still.h"
#include "tests/support/compare.h"
#include "tests/support/scenes.h"
#include "tests/support/scratch.h"

#include <QElapsedTimer>

using namespace lampwright;
using namespace lampwright::test;

/// Clear backgrounds, layers and the estimate of a picture's time.
class ExtrasTest : public QObject {
    Q_OBJECT

    static constexpr int side = 48;

    /// A glowing ball of 16 pixels' radius before a sky.
    static Scene ball()
    {
        Scene scene{.camera = {.position = {0, 0, 5}, .fov = 2 * glm::degrees(std::atan(0.15)), .orthographic = true},
                    .objects = {shapeAt(Shape::Sphere, {}, dvec3(1))},
                    .lights = {lightAt(LightType::Sky)}};
        scene.objects[0].material = Material{.color = dvec3(0), .specular = 0, .emissive = {600, 200, 100}};
        scene.camera.exposure = 10;
        return scene;
    }

    static FinalPicture clearPictureOf(const Scene& scene, bool forTheEye = true)
    {
        QFETCH(int, engine);
        if (engine == 0)
            return tracedStill(scene, ivec2(side), View::Lit,
                               {.samples = 16, .forTheEye = forTheEye, .extras = {true}});
        return StillRenderer().render({.scene = scene, .size = ivec2(side), .bounce = engine == 2}, {.isClear = true});
    }

    static void addEngines()
    {
        QTest::addColumn<int>("engine");
        for (int engine = 0; const char* name : {"traced", "viewport", "viewport with bounce"})
            QTest::newRow(name) << engine++;
    }

    static Scene studio()
    {
        Scene scene{.camera = {.position = {0, 1, 4}, .target = {0, 0.7, 0}},
                    .objects = {matte(Shape::Box, {4, 0.1, 4}, {0, -0.05, 0}, 0.5),
                                shapeAt(Shape::Sphere, {0, 0.5, 0}, dvec3(1)),
                                shapeAt(Shape::Box, {1, 0.2, 0}, dvec3(0.4))},
                    .lights = {areaLight({-0.6, 1.5, -1}, {0, -1, 1}, {0.5, 0.5}, 9000), pointLight({1, 2, 1}, 900),
                               pointLight({-1, 2, 1}, 500), lightAt(LightType::Sky, {}, {1, -2, -1}),
                               pointLight({0, 2, 0}, 100)}};
        scene.objects[1].material = Material{.color = dvec3(0.9), .roughness = 0, .transmission = 1};
        scene.objects[2].material = Material{.emissive = dvec3(50)};
        scene.ambient.illuminance = 30;
        for (int i = 0; const char* name : {"Key", "Left", "Right", "Sky", "Off"})
            scene.lights[i++].name = name;
        scene.lights[0].visible = true;
        scene.lights[1].group = scene.lights[2].group = "Fill";
        scene.lights[3].skyIlluminance = 300;
        scene.lights[3].model = SkyModel::Perez;
        scene.lights[3].byPlace = true;
        scene.lights[3].sunlight = 500;
        scene.lights[4].enabled = false;
        return scene;
    }

    static double meanOf(const Picture& picture)
    {
        double sum = 0;
        for (const vec3& pixel : picture.pixels)
            sum += luminance(pixel);
        return sum / static_cast<double>(picture.pixels.size());
    }

private slots:
    void anEdgeIsSmoothAndHasNoFringe_data() { addEngines(); }

    void anEdgeIsSmoothAndHasNoFringe()
    {
        const FinalPicture still = clearPictureOf(ball());
        const QRgb inside = still.image.pixel(side / 2, side / 2);
        double area = 0;
        int partial = 0;
        for (int i = 0; i < side * side; ++i) {
            const QRgb pixel = still.image.pixel(i % side, i / side);
            area += still.alpha[i];
            partial += qAlpha(pixel) > 0 && qAlpha(pixel) < 255;
            VERIFY_NEAR(qAlpha(pixel), 255 * still.alpha[i], 0.6);
            VERIFY_NEAR(still.picture.pixels[i].r, 600 * still.alpha[i], 6);
            if (qAlpha(pixel) > 0)
                VERIFY_NEAR(qRed(pixel), qRed(inside), 3);
        }
        VERIFY_WITHIN_PERCENT(area, pi * 16 * 16, 0.7);
        QCOMPARE_GT(partial, 80);
        QCOMPARE(qAlpha(still.image.pixel(0, 0)), 0);
    }

    void glassIsAsClearAsItsFigure_data() { addEngines(); }

    void glassIsAsClearAsItsFigure()
    {
        for (const Shape shape : {Shape::Box, Shape::Plane}) {
            Scene scene = ball();
            scene.lights.clear();
            scene.objects[0].shape = shape;
            scene.objects[0].rotation.x = 90;
            scene.objects[0].material = Material{.color = dvec3(0.7), .roughness = 0, .transmission = 1};
            const FinalPicture still = clearPictureOf(scene);
            VERIFY_NEAR(still.alpha[side * side / 2 + side / 2], 0.3, 0.01);
            VERIFY_NEAR(qAlpha(still.image.pixel(side / 2, side / 2)), 0.3 * 255, 3);
        }
    }

    void aVisibleLightIsNoBackground_data() { addEngines(); }

    void aVisibleLightIsNoBackground()
    {
        Scene scene = ball();
        scene.objects.clear();
        scene.lights = {pointLight({}, 1000)};
        scene.lights[0].visible = true;
        scene.lights[0].radius = 0.5;
        const FinalPicture still = clearPictureOf(scene);
        VERIFY_WITHIN_PERCENT(std::reduce(still.alpha.begin(), still.alpha.end()), pi * 16 * 16, 1);
    }

    void layersAddUpAndEachIsItsLightsAlone()
    {
        for (const double lensRadius : {0.0, 0.1}) {
            Scene scene = studio();
            scene.camera.focus = 3;
            scene.camera.lensRadius = lensRadius;
            const TracedStillOptions plain{.samples = 16, .forTheEye = false};
            TracedStillOptions layered = plain;
            layered.extras.hasLayers = true;
            const FinalPicture still = tracedStill(scene, ivec2(32), View::Lit, layered);
            const Picture whole = tracedStill(scene, ivec2(32), View::Lit, plain).picture;
            QStringList names;
            for (const PictureLayer& layer : still.layers)
                names << layer.name;
            QCOMPARE(names, QStringList({"Glow and ambient", "Key", "Fill", "Sky"}));
            for (size_t i = 0; i < whole.pixels.size(); ++i) {
                double sum = 0;
                for (const PictureLayer& layer : still.layers)
                    sum += layer.picture.pixels[i].g;
                VERIFY_WITHIN_PERCENT(sum, still.picture.pixels[i].g, 0.01);
                VERIFY_WITHIN_PERCENT(sum, whole.pixels[i].g, 0.01);
            }

            scene.ambient.illuminance = 0;
            scene.objects[2].material->emissive = dvec3(0);
            for (const PictureLayer& layer : std::span(still.layers).subspan(1)) {
                Scene alone = scene;
                for (Light& light : alone.lights)
                    light.dimmer = light.name == layer.name || light.group == layer.name ? 1 : 0;
                VERIFY_WITHIN_PERCENT(meanOf(layer.picture),
                                      meanOf(tracedStill(alone, ivec2(32), View::Lit, plain).picture), 4);
            }
        }
    }

    void namesStayApart()
    {
        std::vector<Light> lights;
        for (const QString& name : {QString("Key.R"), QString("key_r"), QString("Glow and ambient"), QString("rgba"),
                                    QString(), QString("<b>Süd</b>\n=1"), QString(300, u'光'), QString(301, u'光')}) {
            lights.push_back(pointLight({}, 1));
            lights.back().name = name;
        }
        lights.push_back(pointLight({}, 1));
        lights.back().group = "Key.R";
        QCOMPARE(LightLayers(lights, ivec2(8)).names(),
                 QStringList({"Glow and ambient", "Key_R", "key_r 2", "Glow and ambient 2", "rgba 2", "Light",
                              "<b>Süd</b> =1", QString(18, u'光'), QString(18, u'光') + " 2", "Key_R 3"}));
        QVERIFY_THROWS_EXCEPTION(Error, LightLayers(lights, ivec2(6000)));
    }

    void onlySomeFilesHoldThem()
    {
        const Scratch scratch;
        const FinalPicture still = tracedStill(ball(), ivec2(side), View::Lit, {.samples = 1, .extras = {true}});
        QVERIFY_THROWS_EXCEPTION(Error, writeFinalPicture(scratch.path("a.jpg"), still));
        QVERIFY(!QFile::exists(scratch.path("a.jpg")));
        writeFinalPicture(scratch.path("a.png"), still);
        QCOMPARE(QImage(scratch.path("a.png")), still.image);
    }

    void theEstimateIsNearTheTimeTaken()
    {
        const ivec2 size(320, 240);
        const TracedStillOptions options{.samples = 8};
        const double expected = tracingPaceOf(studio(), size, View::Lit, options).secondsFor(size, options.samples);
        QElapsedTimer timer;
        timer.start();
        tracedStill(studio(), size, View::Lit, options);
        // Other programs may start or stop meanwhile.
        VERIFY_NEAR(std::log2(static_cast<double>(timer.elapsed()) / 1000 / expected), 0, 2);
    }
};

QTEST_MAIN(ExtrasTest)
#include "extras_test.moc"
