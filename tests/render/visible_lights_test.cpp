#include "render/raster/sequence.h"
#include "render/scene/color.h"
#include "render/trace/measure.h"
#include "render/trace/traced_still.h"
#include "tests/render/stage.h"
#include "tests/support/compare.h"

using namespace lampwright;
using namespace lampwright::test;

class VisibleLightsTest : public QObject {
    Q_OBJECT

    enum class Engine { Draft, Refined, Bounce, Traced };

    static constexpr int side = 65;
    static constexpr double panelLuminance = 3600 / (pi * 0.6 * 0.6);

    std::unique_ptr<Stage> m_stage;

    static Light seen(Light light)
    {
        light.visible = true;
        return light;
    }

    static Light panelAt(const dvec3& position) { return seen(areaLight(position, {0, -1, 0}, {0.6, 0.6}, 3600)); }

    /// A panel flush with the ceiling of a room, seen at a slant from within.
    static Scene office()
    {
        Scene scene;
        scene.rooms.emplace_back().outline = {{-3, -3}, {3, -3}, {3, 3}, {-3, 3}};
        scene.lights = {panelAt({0, 2.8, 0})};
        scene.camera = {.position = {0.5, 1.2, 2}, .target = {0, 2.8, 0}, .fov = 30};
        return scene;
    }

    static Scene withoutFixtures(Scene scene)
    {
        for (Light& light : scene.lights)
            light.visible = false;
        return scene;
    }

    Picture pictureOf(const Scene& scene, Engine engine, View view = View::Lit)
    {
        if (engine == Engine::Traced)
            return tracedStill(scene, ivec2(side), view, {.samples = 2, .forTheEye = false}).picture;
        return m_stage->picture({.scene = scene, .size = ivec2(side), .view = view, .bounce = engine == Engine::Bounce},
                                engine == Engine::Draft ? FrameQuality::Draft : FrameQuality::Refined);
    }

    double middleOf(const Scene& scene, Engine engine)
    {
        return luminance(pictureOf(scene, engine).at(side / 2, side / 2));
    }

private slots:
    void initTestCase() { m_stage = std::make_unique<Stage>(); }
    void cleanupTestCase() { m_stage.reset(); }

    void aPanelShowsItsLuminance()
    {
        for (const Engine engine : {Engine::Draft, Engine::Refined, Engine::Bounce, Engine::Traced}) {
            Scene scene = office();
            VERIFY_WITHIN_PERCENT(middleOf(scene, engine), panelLuminance, 0.01);
            scene.lights[0].dimmer = 0.25;
            VERIFY_WITHIN_PERCENT(middleOf(scene, engine), panelLuminance / 4, 0.01);
            scene.lights[0].enabled = false;
            QCOMPARE(middleOf(scene, engine), 0.0);
        }
        const Picture still = StillRenderer().render({office(), ivec2(side)}).picture;
        VERIFY_WITHIN_PERCENT(luminance(still.at(side / 2, side / 2)), panelLuminance, 0.01);
    }

    /// From afar, luminance summed over the picture is the intensity. Whole pixels alone would miss by several percent.
    void everyBodyAddsUpToItsCandela()
    {
        const dvec3 toEye = normalize(dvec3(0.3, -0.8, 0.5));
        Light disc = areaLight({}, {0, -1, 0}, {0.5, 0.3}, 1000);
        disc.shape = AreaShape::Disc;
        Light tube = areaLight({}, {0, -1, 0}, {0.9, 0.04}, 1000);
        tube.shape = AreaShape::Tube;
        Light bulb = pointLight({}, 70);
        bulb.radius = 0.1;
        Light lantern = luminaire({}, [](double, double gamma) { return 200 + gamma; });
        lantern.size = dvec2(0.7, 0.1);
        Light uplight = lantern;
        uplight.direction = {0, 1, 0};
        const double gamma = glm::degrees(std::acos(-toEye.y));
        for (const auto& [light, candela] : {std::pair(disc, 1000 / pi * -toEye.y),
                                             {tube, 1000 / (pi * pi) * std::hypot(toEye.y, toEye.z)},
                                             {bulb, 70},
                                             {lantern, 200 + gamma},
                                             {uplight, 380 - gamma}}) {
            Scene scene{.lights = {seen(light)}};
            scene.camera = {.position = 5.0 * toEye, .fov = 12, .orthographic = true};
            const double pixelArea = std::pow(Projection(scene.camera, dvec2(side)).pixelSize(0), 2);
            for (const Engine engine : {Engine::Refined, Engine::Traced}) {
                double sum = 0;
                for (const vec3& pixel : pictureOf(scene, engine).pixels)
                    sum += luminance(pixel) * pixelArea;
                VERIFY_WITHIN_PERCENT(sum, candela, 1);
            }
        }
    }

    void theSunIsADisc()
    {
        Scene scene{.lights = {seen(sunLight({0, -1, 1}, 100'000))}};
        scene.camera = {.position = {0, 0, 0}, .target = {0, 1, -1}, .fov = 2};
        VERIFY_WITHIN_PERCENT(middleOf(scene, Engine::Refined),
                              100'000 / (pi * std::pow(std::sin(glm::radians(0.53 / 2)), 2)), 0.01);
    }

    void surfacesGlassAndCutsHideIt()
    {
        for (const Engine engine : {Engine::Draft, Engine::Refined, Engine::Traced}) {
            Scene scene{.lights = {panelAt({0, 3, 0})}};
            scene.camera = {.position = {0, 0, 0.01}, .target = {0, 3, 0}, .fov = 20};
            scene.objects = {matte(Shape::Plane, dvec3(5), {0, 2.99, 0}, 0)};
            QCOMPARE(middleOf(scene, engine), 0.0);
            scene.objects[0].material = Material{.color = dvec3(0.4), .specular = 0, .transmission = 1};
            VERIFY_WITHIN_PERCENT(middleOf(scene, engine), 0.4 * panelLuminance, 0.5);
            scene.objects[0].position.y = 3.5;
            VERIFY_WITHIN_PERCENT(middleOf(scene, engine), panelLuminance, 0.01);
            scene.camera.cut = dvec3(0, 3.2, 0);
            scene.camera.cutFaces = {0, -1, 0};
            QCOMPARE(middleOf(scene, engine), 0.0);
        }
    }

    void itChangesNoLuxAndNoExposure()
    {
        Scene scene = office();
        scene.lights[0].position.y = 2.3;
        scene.lights[0].mount = Fixing::Pendant;
        scene.camera.target.y = 2.2;
        scene.meters = {pointMeter({0, 2.8, 0}, {0, -1, 0})};
        const Scene bare = withoutFixtures(scene);
        QCOMPARE(measure(scene, {.bounces = 1}).at(0).mean, measure(bare, {.bounces = 1}).at(0).mean);
        for (const Engine engine : {Engine::Refined, Engine::Traced})
            QVERIFY(pictureOf(scene, engine, View::Lux).pixels == pictureOf(bare, engine, View::Lux).pixels);

        const auto exposuresOf = [&](const Scene& shown) {
            m_stage->draw({shown, ivec2(side)}, FrameQuality::Draft);
            const double live = m_stage->renderer().frame().display.exposure;
            SequenceRenderer frames;
            return std::tuple(live, meteredForShow({shown, ivec2(side)}, frames).exposure,
                              tracedStill(shown, ivec2(side), View::Lit, {.samples = 2}).image.pixel(1, side - 2));
        };
        QVERIFY(exposuresOf(scene) == exposuresOf(bare));
    }

    void aPendantHangsByACordToItsCeiling()
    {
        Scene scene = office();
        scene.ambient.illuminance = 100;
        scene.lights[0].size = dvec2(0.2);
        scene.lights[0].position.y = 2;
        scene.camera = {.position = {0, 2.7, 2}, .target = {0, 2.7, 0}, .fov = 1};
        const double wall = middleOf(scene, Engine::Refined);
        scene.lights[0].mount = Fixing::Pendant;
        QVERIFY(middleOf(scene, Engine::Refined) < wall / 2);
        scene.camera.position.y = scene.camera.target.y = 2.9;
        QVERIFY(pictureOf(scene, Engine::Refined).pixels == pictureOf(withoutFixtures(scene), Engine::Refined).pixels);
    }

    void aRoomShowsThroughHousingsFromAbove()
    {
        Scene scene = office();
        scene.camera = {.position = {0, 9, 0.01}, .target = {0, 0, 0}, .fov = 20};
        const double floor = middleOf(withoutFixtures(scene), Engine::Refined);
        const double plain = middleOf(scene, Engine::Refined);
        QVERIFY(plain > floor && plain < 2 * floor);
        scene.objects = {matte(Shape::Box, dvec3(0.2), {0, 0.1, 0}, 0)};
        QVERIFY(middleOf(scene, Engine::Refined) < plain - floor / 2);
    }

    void editsLeaveNoTraceAndDrawNoSurfaces()
    {
        Scene scene = office();
        scene.lights.push_back(panelAt({0.2, 2.5, 0.3}));
        scene.lights.push_back(panelAt({-0.5, 2.6, -0.3}));
        pictureOf(scene, Engine::Refined);
        const size_t draws = m_stage->renderer().counts().surfaceDraws;
        scene.lights[1].position.x = 0.6;
        pictureOf(scene, Engine::Draft);
        scene.lights.erase(scene.lights.begin());
        pictureOf(scene, Engine::Refined);
        scene.lights[0].dimmer = 0.5;
        const Picture edited = pictureOf(scene, Engine::Draft);
        QCOMPARE(m_stage->renderer().counts().surfaceDraws, draws);
        QVERIFY(worstDifference(edited, Stage().picture({scene, ivec2(side)}, FrameQuality::Refined), 1) < 1e-3);
    }
};

QTEST_MAIN(VisibleLightsTest)
#include "visible_lights_test.moc"
