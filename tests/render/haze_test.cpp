#include "render/raster/show_renderer.h"
#include "render/scene/color.h"
#include "render/trace/haze/seen_haze.h"
#include "render/trace/reading_notes.h"
#include "render/trace/traced_picture.h"
#include "tests/render/stage.h"
#include "tests/support/compare.h"
#include "tests/support/daylight.h"

using namespace lampwright;
using namespace lampwright::test;

class HazeTest : public QObject {
    Q_OBJECT

    static constexpr double thin = 1e-5;
    static constexpr ivec2 size{96, 64};

    /// A cube of haze of side 10 round the origin, with nothing in it, seen in parallel along -Z through a pinhole.
    static Scene hazeCube(const Light& light, double density = thin, double forward = 0)
    {
        Scene scene{.haze = {density, forward, dvec3(0), dvec3(10)}, .lights = {light}};
        scene.camera = {.position = {0, 0, 20}, .target = dvec3(0), .fov = 0.01, .orthographic = true};
        return scene;
    }

    static Picture traced(const Scene& scene, const ivec2& pixels, int samples)
    {
        TracedPicture picture(scene, pixels, View::Lit, 0);
        picture.refine(samples);
        return picture.picture();
    }

    static void verifyBothEngines(const Scene& scene, double expected, double percent = 1)
    {
        VERIFY_WITHIN_PERCENT(luminance(traced(scene, {5, 5}, 1024).at(2, 2)), expected, percent);
        VERIFY_WITHIN_PERCENT(luminance(StillRenderer().render({scene, {9, 9}}).picture.at(4, 4)), expected, percent);
    }

    /// Black things in a beam from above, so that all that shows is haze.
    static Scene blackStage(const Light& light)
    {
        Scene scene{.haze = {0.03}, .lights = {light}};
        scene.objects = {matte(Shape::Plane, dvec3(8), dvec3(0), 0), matte(Shape::Sphere, dvec3(0.8), {0.3, 2, 0}, 0)};
        scene.camera = {.position = {0, 2, 7}, .target = {0, 1.8, 0}, .fov = 28, .exposure = 4};
        return scene;
    }

    /// The mean difference, as a part of the mean.
    static double difference(const Picture& a, const Picture& b)
    {
        double error = 0;
        double sum = 0;
        for (size_t i = 0; i < a.pixels.size(); ++i) {
            error += luminance(abs(a.pixels[i] - b.pixels.at(i)));
            sum += luminance(b.pixels[i]);
        }
        return error / sum;
    }

private slots:
    /// Along a line that passes it at h, σ·I / (4π·r²) adds up to σ·I / (4π·h) times the angle that the line spans.
    void pointLightMatchesTheClosedForm()
    {
        for (const double h : {0.2, 1.0, 4.0})
            verifyBothEngines(hazeCube(pointLight({0, h, 1}, 1000)),
                              thin * 1000 / (4 * pi * h) * (std::atan(4 / h) + std::atan(6 / h)));
    }

    void spotLightsOnlyItsCone()
    {
        verifyBothEngines(hazeCube(spotLight({0, 3, 0}, {0, -1, 0}, 1000, 4)),
                          thin * 1000 / (4 * pi * 3) * glm::radians(8.0));
        verifyBothEngines(hazeCube(spotLight({0, 3, 0}, {0, 1, 0}, 1000, 40)), 0);
    }

    void parallelBeamIsAsDeepAsItsFace()
    {
        verifyBothEngines(hazeCube(areaLight({0, 3, 0}, {0, -1, 0}, {0.5, 0.5}, 1000, 0)),
                          thin * (1000 / 0.25) * 0.5 / (4 * pi), 2);
    }

    /// Looking into it, Henyey and Greenstein give (1 + g) / (4π·(1 - g)²); the veil takes 1 - exp(-σ·depth) of that.
    void sunScattersForwardAndStaysFinite()
    {
        for (const double density : {0.01, 1.0})
            verifyBothEngines(hazeCube(sunLight({0, 0, 1}, 1000), density, 0.6),
                              1000 * 1.6 / (4 * pi * 0.16) * (1 - std::exp(-10 * density)));
    }

    void evenSkyIsScatteredAsItIs()
    {
        Light sky = imageSkyLight({{8, 4}, std::vector<vec3>(32, vec3(1))});
        sky.isBackground = false;
        verifyBothEngines(hazeCube(sky, 0.05), sky.luminance * (1 - std::exp(-0.5)), 3);
    }

    void shadowsAndGobosCutTheBeam()
    {
        Scene scene = hazeCube(spotLight({0, 3, 0}, {0, -1, 0}, 1000, 20));
        const double whole = thin * 1000 / (4 * pi * 3) * glm::radians(40.0);
        scene.objects = {matte(Shape::Box, {4, 0.01, 2}, {0, 2, 1}, 0)};
        verifyBothEngines(scene, whole / 2);
        scene.lights[0].shadows = false;
        verifyBothEngines(scene, whole);
        scene.lights[0].across = dvec3(0, 0, 1);
        scene.lights[0].gobo = {.path = "half.png", .image = stripes({qRgb(0, 0, 0), qRgb(255, 255, 255)})};
        // Whatever the filter makes of the edge, the two ways round make up an open gate.
        const double one = luminance(traced(scene, {5, 5}, 1024).at(2, 2));
        scene.lights[0].gobo.image = stripes({qRgb(255, 255, 255), qRgb(0, 0, 0)});
        QVERIFY(one < 0.6 * whole);
        verifyBothEngines(scene, whole - one, 2);
    }

    void aGobosShaftsAreSmoothAtFewSamplesAndKeepTheirShadows()
    {
        // Red and blue take turns across the beam, so the two channels make up an open gate.
        const QRgb red = qRgb(255, 0, 0);
        const QRgb blue = qRgb(0, 0, 255);
        Scene scene = hazeCube(spotLight({0, 3, 0}, {0, -1, 0}, 1000, 20));
        const double whole = thin * 1000 / (4 * pi * 3) * glm::radians(40.0);
        scene.lights[0].across = dvec3(0, 0, 1);
        scene.lights[0].gobo = {.path = "shafts.png", .image = stripes({red, blue, red, blue, red, blue})};
        for (const vec3& pixel : traced(scene, {5, 5}, 4).pixels)
            VERIFY_WITHIN_PERCENT(pixel.r, whole / 2, 15);
        scene.objects = {matte(Shape::Box, {4, 0.01, 2}, {0, 2, 1}, 0)};
        const vec3 shaded = traced(scene, {5, 5}, 4096).at(2, 2);
        VERIFY_WITHIN_PERCENT(shaded.r + shaded.b, whole / 2, 2);
    }

    void surfacesEndItAndGlassTintsIt()
    {
        Scene scene = hazeCube(sunLight({0, -1, 0}, 1000));
        scene.objects = {rectangleBetween({-1, -1, 2}, {1, 1, 2}, {.color = dvec3(0), .specular = 0})};
        scene.lights[0].shadows = false;
        const double perMetre = thin * 1000 / (4 * pi);
        verifyBothEngines(scene, 3 * perMetre);
        scene.objects[0].material = Material{.color = dvec3(0.5), .specular = 0};
        scene.objects[0].material->transmission = 1;
        verifyBothEngines(scene, (3 + 7 * 0.5) * perMetre);
    }

    void manyLightsAddUp()
    {
        Scene scene = hazeCube(pointLight({0, 1, 0}, 0));
        double expected = 0;
        for (int i = 1; i <= 40; ++i) {
            const double h = 0.1 * i;
            scene.lights.push_back(pointLight({h, 0, 0}, 10 * i));
            expected += thin * 10 * i / (4 * pi * h) * 2 * std::atan(5 / h);
        }
        verifyBothEngines(scene, expected);
    }

    void enginesAgreeOnEveryKindOfLight()
    {
        const dvec3 above(0, 4.2, 0);
        Light tube = areaLight(above, {0, -1, 0}, {1.2, 0.04}, 3000);
        tube.shape = AreaShape::Tube;
        Stage stage;
        for (const Light& light :
             {pointLight(above, 500), spotLight(above, {0, -1, 0}, 5000, 25),
              areaLight(above, {0, -1, 0}, {1, 1}, 3000), areaLight(above, {0, -1, 0}, {1, 1}, 3000, 15), tube,
              sunLight({0.3, -1, 0.2}, 300),
              luminaire(above, [](double, double gamma) { return 900 * std::exp(-gamma / 20); })}) {
            const FrameRequest request{blackStage(light), size};
            const Picture still = StillRenderer().render(request).picture;
            VERIFY_NEAR(difference(still, traced(request.scene, size, 128)), 0, 0.04);
            VERIFY_NEAR(difference(stage.picture(request, FrameQuality::Refined), still), 0, 1e-4);
        }
    }

    void anEditTracesOnlyItsOwnLight()
    {
        std::vector<size_t> costs;
        for (const int count : {1, 50}) {
            Scene scene = blackStage(spotLight({0, 4, 0}, {0, -1, 0}, 5000, 10));
            for (int i = 1; i < count; ++i)
                scene.lights.push_back(spotLight({0.05 * i, 4, 0}, {0, -1, 0}, 5000, 10));
            SeenHaze haze;
            const auto linesFor = [&] {
                const size_t before = haze.tracedLines();
                haze.update(scene, size, View::Lit, true);
                haze.sketch();
                return haze.tracedLines() - before;
            };
            linesFor();
            for (Light& light : scene.lights)
                light.dimmer = 0.5;
            QCOMPARE(linesFor(), 0U);
            scene.lights[0].position.x -= 1;
            costs.push_back(linesFor());
        }
        QVERIFY(costs[0] > 0 && costs[1] == costs[0]);
    }

    void editsLeaveNothingBehind()
    {
        FrameRequest request{blackStage(spotLight({0, 4, 0}, {0, -1, 0}, 5000, 20)), size};
        request.scene.lights.push_back(sunLight({0, -1, 0}, 1e5));
        Stage stage;
        stage.draw(request, FrameQuality::Refined);
        request.scene.lights.pop_back();
        request.scene.lights[0].position.x = -1;
        request.scene.lights[0].color = {1, 0.5, 0};
        const Picture fresh = StillRenderer().render(request).picture;
        VERIFY_NEAR(difference(stage.picture(request, FrameQuality::Draft), fresh), 0, 0.1);
        VERIFY_NEAR(difference(stage.picture(request, FrameQuality::Refined), fresh), 0, 1e-4);
        request.scene.haze.density = 0;
        QVERIFY(std::ranges::count(stage.picture(request, FrameQuality::Draft).pixels, vec3(0)) == size.x * size.y);
    }

    void aFrameIsTheSameInAnyRange()
    {
        FrameRequest request{blackStage(spotLight({0, 4, 0}, {0, -1, 0}, 5000, 20)), size};
        request.scene.lights.push_back(pointLight({1, 3, 0}, 300));
        Cue cue{.fade = 1};
        cue.lights[request.scene.lights[0].id].values["direction"] = dvec3(0.4, -1, 0);
        cue.lights[request.scene.lights[1].id].values["dimmer"] = 0.1;
        request.scene.cues = {cue};
        std::vector<Picture> pictures;
        for (const int first : {0, 3})
            ShowRenderer({.frames = {first, 3, 4}, .tracing = {.forTheEye = false}})
                .render(request, [&](int, const auto& still) { pictures.push_back(still->picture); });
        QCOMPARE(pictures.size(), 5U);
        QVERIFY(pictures[3].pixels == pictures[4].pixels && pictures[2].pixels != pictures[3].pixels);
    }

    void framesWithBounceLookLikeTheWindow()
    {
        FrameRequest request{.scene = stillLife(), .size = size, .bounce = true};
        request.scene.haze.density = 0.02;
        request.scene.lights = {spotLight({0, 4, 2}, {0, -2, -1}, 3000, 30)};
        Cue cue{.fade = 1};
        cue.lights[request.scene.lights[0].id].values["dimmer"] = 0.3;
        request.scene.cues = {cue};
        Picture last;
        ShowRenderer({.frames = {0, 1, 1}}).render(request, [&](int, const auto& still) { last = still->picture; });
        request.scene.lights[0].dimmer = 0.3;
        const Picture window = Stage().picture(request, FrameQuality::Refined);
        request.bounce = false;
        QVERIFY(difference(last, window) < 0.2 * difference(StillRenderer().render(request).picture, window));
    }

    void readingsIgnoreItAndSaySo()
    {
        Scene scene = stillLife();
        scene.lights = {pointLight({0, 3, 0}, 500)};
        Scene hazy = scene;
        hazy.haze.density = 0.2;
        for (const View view : {View::Lux, View::Luminance})
            QVERIFY(StillRenderer().render({hazy, size, view}).picture.pixels ==
                    StillRenderer().render({scene, size, view}).picture.pixels);
        QVERIFY(meterNotes(scene).isEmpty() && meterNotes(hazy).join("").contains("haze"));
    }
};

QTEST_MAIN(HazeTest)
#include "haze_test.moc"
