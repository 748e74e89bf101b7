#include "render/raster/live_renderer.h"
#include "render/raster/sequence.h"
#include "render/scene/color.h"
#include "render/scene/playback.h"
#include "tests/render/stage.h"
#include "tests/support/compare.h"

#include <QSignalSpy>

#include <random>

using namespace lampwright;
using namespace lampwright::test;

/// An edit redraws only what it changes, and the picture is the same as if it had redrawn everything.
class RelightingTest : public QObject {
    Q_OBJECT

    static constexpr ivec2 smallPicture{96, 54};
    std::mt19937 m_random;

    double between(double low, double high) { return std::uniform_real_distribution(low, high)(m_random); }

    Light randomLight()
    {
        const auto type = std::array{LightType::Spot, LightType::Point, LightType::Area}[m_random() % 3];
        return lightAt(type, {between(-3, 3), between(1.5, 4), between(-3, 3)}, {between(-1, 1), -2, between(-1, 1)});
    }

    FrameRequest requestWith(size_t lightCount)
    {
        FrameRequest request{stillLife(), smallPicture};
        std::generate_n(std::back_inserter(request.scene.lights), lightCount, [&] { return randomLight(); });
        return request;
    }

    /// Its cues bring what no listed light has: a spot too wide for one shadow map, a narrow spread, and no shadows.
    static FrameRequest smallShow()
    {
        FrameRequest request{stillLife(), smallPicture};
        Scene& scene = request.scene;
        scene.lights = {lightAt(LightType::Spot, {0, 3, 1}), lightAt(LightType::Area, {1, 3, 0}),
                        lightAt(LightType::Point, {-1, 2, 1})};
        scene.cues.resize(2);
        scene.cues[0].fade = scene.cues[1].time = scene.cues[1].fade = 1;
        scene.cues[0].lights[scene.lights[0].id].values = {{"cone", 90.0}, {"position", dvec3(1, 2, 1)}};
        scene.cues[0].lights[scene.lights[1].id].values = {{"spread", 0.0}};
        scene.cues[1].lights[scene.lights[2].id].values = {{"shadows", false}, {"enabled", false}};
        return request;
    }

    static double differenceFromFresh(Stage& stage, const FrameRequest& request)
    {
        const Picture edited = stage.picture(request, FrameQuality::Refined);
        return worstDifference(edited, StillRenderer().render(request).picture, 1e-4);
    }

    /// The first two lights are never deleted.
    void editAtRandom(Scene& scene)
    {
        Light& light = scene.lights[m_random() % scene.lights.size()];
        const unsigned choice = m_random() % 100;
        if (choice < 25)
            light.enabled = !light.enabled;
        else if (choice < 40)
            light.dimmer = between(0, 2);
        else if (choice < 50)
            light.color = {between(0, 1), between(0, 1), between(0, 1)};
        else if (choice < 75)
            (light.type == LightType::Sun ? light.direction : light.position).x += between(-0.3, 0.3);
        else if (choice < 82 && scene.lights.size() < 10)
            scene.lights.push_back(randomLight());
        else if (choice < 89 && scene.lights.size() > 2)
            scene.lights.pop_back();
        else if (choice < 97)
            for (Light& other : scene.lights)
                other.dimmer = m_random() % 2 ? other.dimmer : between(0.1, 1);
        else if (choice < 99)
            scene.camera = orbited(scene.camera, between(-20, 20));
        else
            scene.objects[1].position.z += between(-0.2, 0.2);
    }

private slots:
    void init() { m_random.seed(7); }

    void thousandEditsEqualAFreshRender()
    {
        FrameRequest request = requestWith(6);
        std::vector<Light>& lights = request.scene.lights;
        lights[0] = lightAt(LightType::Sun, {}, {1, -2, -1});
        lights[0].illuminance = 100'000;
        lights[1] = lightAt(LightType::Point, {0, 3, 2});
        lights[1].intensity = 10;
        Stage stage;
        for (int edit = 1; edit <= 1000; ++edit) {
            editAtRandom(request.scene);
            stage.draw(request, edit % 25 == 0 ? FrameQuality::Refined : FrameQuality::Draft);
            if (edit % 7 == 0)
                stage.renderer().refine();
            if (edit % 250 == 0)
                QCOMPARE_LT(differenceFromFresh(stage, request), 1e-3);
        }
        for (Light& light : lights) {
            light.enabled = true;
            light.dimmer = 1;
        }
        lights.push_back(randomLight());
        stage.draw(request, FrameQuality::Refined);
        lights[0].enabled = false;
        QCOMPARE_LT(differenceFromFresh(stage, request), 1e-3);
        for (Light& light : lights) {
            light.enabled = &light == &lights[1];
            stage.draw(request, FrameQuality::Draft);
        }
        QCOMPARE_LT(differenceFromFresh(stage, request), 1e-3);
    }

    void switchingOffTheSunLeavesALampWholeAtOnce()
    {
        FrameRequest request{stillLife(), smallPicture};
        request.scene.lights = {lightAt(LightType::Point, {0, 3, 2}), lightAt(LightType::Sun, {}, {1, -2, -1})};
        request.scene.lights[0].intensity = 10;
        request.scene.lights[1].illuminance = 100'000;
        Stage stage;
        stage.draw(request, FrameQuality::Draft);
        request.scene.lights[0].dimmer = 0.9;
        stage.draw(request, FrameQuality::Draft);
        request.scene.lights[1].enabled = false;
        const Picture edited = stage.picture(request, FrameQuality::Draft);
        QCOMPARE_LT(worstDifference(edited, Stage().picture(request, FrameQuality::Draft), 1e-4), 1e-3);
    }

    void fiveHundredFaintLightsAddUp()
    {
        Scene scene = floorScene({});
        for (int i = 0; i < 500; ++i) {
            scene.lights.push_back(lightAt(i % 2 ? LightType::Point : LightType::Spot, {0, 10, 0}));
            scene.lights.back().intensity = 0.001;
        }
        Stage stage;
        for (const FrameQuality quality : {FrameQuality::Draft, FrameQuality::Refined})
            VERIFY_WITHIN_PERCENT(stage.luxAt(scene, {}, quality), 0.005, 0.1);
    }

    void mixingRedrawsNoGeometry_data() { addQualityRows(); }
    void mixingRedrawsNoGeometry()
    {
        QFETCH(FrameQuality, quality);
        FrameRequest request = requestWith(5);
        request.scene.lights.push_back(lightAt(LightType::Sun));
        Stage stage;
        stage.draw(request, quality);
        const Renderer::Counts before = stage.renderer().counts();
        for (Light& light : request.scene.lights) {
            for (int step = 0; step < 4; ++step) {
                light.dimmer = between(0.1, 1);
                light.temperature = between(2000, 9000);
                light.enabled = step != 2;
                stage.draw(request, quality);
            }
        }
        const Renderer::Counts after = stage.renderer().counts();
        QCOMPARE(after.surfaceDraws, before.surfaceDraws);
        QCOMPARE(after.shadowMapDraws, before.shadowMapDraws);
        QCOMPARE(after.shadowMasks, before.shadowMasks);
    }

    void anEditCostsTheSameAmongAnyNumber()
    {
        for (const size_t lightCount : {8, 200}) {
            FrameRequest request = requestWith(lightCount);
            Stage stage;
            stage.draw(request, FrameQuality::Draft);
            for (int step = 0; step < 12; ++step) {
                const Renderer::Counts before = stage.renderer().counts();
                request.scene.lights[step / 3].position.x += 0.05;
                stage.draw(request, FrameQuality::Draft);
                const Renderer::Counts after = stage.renderer().counts();
                QCOMPARE(after.lightPasses - before.lightPasses, step % 3 == 0 ? 2U : 1U);
                QCOMPARE_LE(after.shadowMapDraws - before.shadowMapDraws, 1U);
                QCOMPARE(after.surfaceDraws, before.surfaceDraws);
            }
        }
    }

    void droppedShadowMapsChangeNothing()
    {
        constexpr size_t budget = 3 << 20;
        FrameRequest request = requestWith(40);
        Stage stage(ShaderMode::Specialised, budget);
        stage.draw(request, FrameQuality::Draft);
        QCOMPARE_LE(stage.renderer().counts().shadowBytes, budget);
        for (int i = 0; i < 12; ++i) {
            request.scene.lights[i].enabled = false;
            stage.draw(request, FrameQuality::Draft);
        }
        const Picture edited = stage.renderer().picture();
        const Picture fresh = Stage(ShaderMode::Specialised, budget).picture(request, FrameQuality::Draft);
        QCOMPARE_LT(worstDifference(edited, fresh, 0.1), 1e-3);
    }

    void switchingAndAddingLightsCompilesNothing()
    {
        FrameRequest request{stillLife(), smallPicture};
        request.scene.lights = {lightAt(LightType::Point, {0, 3, 0}), lightAt(LightType::Area, {0, 3, 0})};
        request.scene.lights[1].spread = 40;
        request.scene.lights[1].enabled = false;
        Stage stage;
        stage.draw(request, FrameQuality::Refined);
        stage.renderer().frame();
        stage.renderer().warmUp();
        const size_t programs = stage.renderer().counts().programs;
        for (int edit = 0; edit < 100; ++edit) {
            std::vector<Light>& lights = request.scene.lights;
            const size_t chosen = m_random() % lights.size();
            if (edit % 4 == 0)
                lights.push_back(edit % 20 == 0 ? lightAt(LightType::Sun) : randomLight());
            else if (edit % 8 == 1)
                lights.erase(lights.begin() + static_cast<std::ptrdiff_t>(chosen));
            else
                for (size_t i = 0; i < lights.size(); ++i)
                    lights[i].enabled = edit % 4 == 2 ? i == chosen : i != chosen;
            stage.draw(request, edit % 10 == 0 ? FrameQuality::Refined : FrameQuality::Draft);
            stage.renderer().frame();
        }
        QCOMPARE(stage.renderer().counts().programs, programs);
    }

    void playingCuesCompilesNothing()
    {
        FrameRequest request = smallShow();
        const Scene show = request.scene;
        Stage stage;
        stage.draw(request, FrameQuality::Refined);
        stage.renderer().frame();
        stage.renderer().warmUp();
        const size_t programs = stage.renderer().counts().programs;
        for (int frame = 0; frame <= 20; ++frame) {
            request.scene = sceneAt(show, frame / 10.0);
            stage.draw(request, frame % 5 == 0 ? FrameQuality::Refined : FrameQuality::Draft);
            stage.renderer().frame();
        }
        QCOMPARE(stage.renderer().counts().programs, programs);
    }

    void aFrameOfASequenceDependsOnNoOther()
    {
        FrameRequest request = smallShow();
        const Scene show = request.scene;
        const auto lastOf = [&](int first, int last) {
            SequenceRenderer renderer;
            renderer.begin(request);
            for (int frame = first; frame <= last; ++frame)
                renderer.light(sceneAt(show, frame / 4.0).lights, sceneAt(show, (frame + 1) / 4.0).lights);
            return renderer.picture();
        };
        const Picture alone = lastOf(6, 6);
        QVERIFY(lastOf(0, 6).pixels == alone.pixels);
        request.scene = sceneAt(show, 1.5);
        QVERIFY(worstDifference(alone, StillRenderer().render(request).picture, 1e-4) < 1e-5);
    }

    void flagSteeredShadersGiveTheSamePicture()
    {
        FrameRequest request = requestWith(3);
        std::vector<Light>& lights = request.scene.lights;
        for (const LightType type : {LightType::Sun, LightType::Point, LightType::Spot})
            lights.push_back(lightAt(type, {1, 3, 1}, {-1, -2, -1}));
        for (const double spread : {0, 35, 90}) {
            lights.push_back(lightAt(LightType::Area, {-1, 3, 1}, {1, -2, -1}));
            lights.back().spread = spread;
        }
        lights[0].enabled = false;
        lights[1].shadows = false;
        request.scene.ambient.illuminance = 5;
        Stage specialised;
        Stage general(ShaderMode::Flags);
        for (const Shading shading : {Shading::Physical, Shading::Classic}) {
            for (const View view : {View::Lit, View::Lux}) {
                request.scene.shading = shading;
                request.view = view;
                request.scene.camera = orbited(request.scene.camera, 10);
                for (const FrameQuality quality : {FrameQuality::Draft, FrameQuality::Refined}) {
                    const Picture expected = specialised.picture(request, quality);
                    QCOMPARE_LT(worstDifference(general.picture(request, quality), expected, 1), 1e-3);
                }
            }
        }
        QCOMPARE_LT(3 * general.renderer().counts().programs, specialised.renderer().counts().programs);
    }

    void screenColorsFollowTheLinearPicture()
    {
        FrameRequest request = requestWith(3);
        request.scene.camera.exposure = 3;
        Stage stage;
        for (const View view : {View::Lit, View::Lux}) {
            request.view = view;
            const Picture picture = stage.picture(request, FrameQuality::Draft);
            const Frame frame = stage.renderer().frame();
            const QImage expected = displayed(picture, frame.display);
            for (int i = 0; i < smallPicture.x * smallPicture.y; ++i) {
                const QPoint pixel(i % smallPicture.x, i / smallPicture.x);
                VERIFY_NEAR(frame.image.pixelColor(pixel).green(), expected.pixelColor(pixel).green(), 1);
            }
        }
        // Half of white at EV 0 is 0.6 cd/m², which sRGB encodes as 187.5.
        VERIFY_NEAR(displayed({{1, 1}, {vec3(0.6F)}}, {}).pixelColor(0, 0).green(), 187.5, 0.5);
    }

    void liveRendererRefinesTheLatestRequest()
    {
        LiveRenderer renderer;
        QSignalSpy frames(&renderer, &LiveRenderer::frameReady);
        const auto lastFrame = [&] { return frames.isEmpty() ? Frame() : frames.last()[0].value<Frame>(); };
        FrameRequest request = requestWith(4);
        std::uint64_t number = 0;
        for (int step = 0; step < 20; ++step) {
            request.scene.lights[0].position.x += 0.05;
            number = renderer.request(request);
        }
        QTRY_VERIFY_WITH_TIMEOUT(lastFrame().quality == FrameQuality::Refined && lastFrame().request == number, 60'000);
        const QImage expected = StillRenderer().render(request).image;
        for (int x = 0; x < smallPicture.x; ++x)
            VERIFY_NEAR(lastFrame().image.pixelColor(x, 30).red(), expected.pixelColor(x, 30).red(), 1);
    }

    void coarseFrameLooksLikeTheDraft()
    {
        FrameRequest request = requestWith(3);
        request.size = {384, 216};
        request.scene.camera.exposure = 4;
        Stage stage;
        stage.draw(request, FrameQuality::Draft);
        const QImage full = stage.renderer().frame().image;
        const Frame coarse = stage.renderer().coarseFrame();
        QCOMPARE(coarse.quality, FrameQuality::Coarse);
        QCOMPARE_LT(coarse.image.width(), full.width());
        const auto meanOf = [](const QImage& image) {
            return image.scaled(1, 1, Qt::IgnoreAspectRatio, Qt::SmoothTransformation).pixelColor(0, 0).green();
        };
        QCOMPARE_GT(meanOf(full), 20);
        VERIFY_NEAR(meanOf(coarse.image), meanOf(full), 2);
    }
};

QTEST_MAIN(RelightingTest)
#include "relighting_test.moc"
