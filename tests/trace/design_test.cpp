#include "render/rays/parallel.h"
#include "render/scene/color.h"
#include "render/trace/measure.h"
#include "render/trace/meter_shares.h"
#include "render/trace/traced_picture.h"
#include "tests/support/compare.h"
#include "tests/support/scenes.h"

using namespace lampwright;
using namespace lampwright::test;

/// What the editor builds on: kept shares and the traced picture.
class DesignTest : public QObject {
    Q_OBJECT

    static constexpr dvec3 up{0, 1, 0};

    static Scene room()
    {
        Scene scene{.camera = {.position = {0, 1.7, 1.9}, .target = {0, 0.8, 0}, .fov = 70},
                    .objects = {matte(Shape::Box, {6, 3, 4}, {0, 1.5, 0}, 0.5),
                                matte(Shape::Box, {1, 0.7, 1}, {0, 0.35, 0}, 0.3)},
                    .meters = {gridMeter({0, 0.8, 0}, up, {5, 3}, {6, 4})}};
        for (int i = 0; i < 12; ++i)
            scene.lights.push_back(
                areaLight({i % 4 * 1.5 - 2.25, 3, std::floor(i / 4.0) * 1.4 - 1.4}, -up, {0.6, 0.6}, 3000));
        return scene;
    }

    static void verifyFresh(const MeterShares& shares, const Scene& scene)
    {
        const MeterReading fresh = measure(scene)[0];
        const MeterReading kept = shares.readings()[0];
        VERIFY_NEAR(kept.mean, fresh.mean, 4 * std::hypot(kept.meanError, fresh.meanError));
    }

    static double errorBetween(const Picture& picture, const Picture& reference)
    {
        double sum = 0;
        for (size_t i = 0; i < picture.pixels.size(); ++i)
            sum += std::abs(luminance(picture.pixels[i]) / luminance(reference.pixels[i]) - 1);
        return sum / static_cast<double>(picture.pixels.size());
    }

private slots:
    void mixingTracesNothing()
    {
        Scene scene = room();
        scene.lights[2].enabled = false;
        MeterShares shares;
        shares.update(scene);
        QVERIFY(!shares.isDone() && shares.readings()[0].unsettled == 24);
        shares.settle();
        const std::uint64_t rays = shares.rayCount();

        scene.lights[0].dimmer = 0.5;
        scene.lights[1].color = {1, 0.8, 0.6};
        scene.lights[2].enabled = true;
        scene.lights[5].enabled = false;
        shares.update(scene);
        QVERIFY(shares.isDone() && shares.readings()[0].unsettled == 0);
        QCOMPARE(shares.rayCount(), rays);
        verifyFresh(shares, scene);
        const std::vector<double> means = shares.meanShares(scene.meters[0].id);
        QCOMPARE(means[5], 0);
        VERIFY_WITHIN_PERCENT(std::reduce(means.begin(), means.end()), shares.readings()[0].mean, 1e-6);
    }

    void movingRetracesOneLight()
    {
        Scene scene = room();
        MeterShares shares;
        shares.update(scene);
        shares.settle();
        const std::uint64_t rays = shares.rayCount();
        const std::vector<double> other = shares.shareOf(scene.meters[0].id, scene.lights[1].id);

        scene.lights[0].position.x += 1;
        shares.update(scene);
        QVERIFY(!shares.isDone());
        shares.settle();
        QCOMPARE(shares.shareOf(scene.meters[0].id, scene.lights[1].id), other);
        QVERIFY(shares.rayCount() - rays < rays / 3);
        verifyFresh(shares, scene);
    }

    void sharesFollowAnyEdit()
    {
        Scene scene = room();
        const std::vector<std::function<void()>> edits = {
            [] {},
            [&] {
                std::ranges::for_each(scene.lights,
                                      [&](Light& light) { light.enabled = light.id == scene.lights[3].id; });
            },
            [&] { scene.lights.push_back(spotLight({0, 2, 0}, up, 5000, 20)); },
            [&] { scene.lights.erase(scene.lights.begin() + 3); },
            [&] { scene.meters[0].position.y = 1.2; },
            [&] { scene.objects[0].material->color = {0.7, 0.3, 0.2}; },
            [&] { scene.lights.clear(); },
        };
        MeterShares shares;
        for (const auto& edit : edits) {
            edit();
            shares.update(scene);
            shares.settle();
            QCOMPARE(shares.readings()[0].unsettled, 0);
            QCOMPARE(shares.progress(), 1);
            verifyFresh(shares, scene);
        }
    }

    void cancelledWorkCanGoOn()
    {
        const Scene scene = room();
        std::stop_source stop;
        std::atomic<int> reports = 0;
        const Progress progress{stop.get_token(), [&](double) {
                                    if (++reports == 30)
                                        stop.request_stop();
                                }};
        MeterShares shares;
        shares.update(scene);
        QVERIFY_THROWS_EXCEPTION(Cancelled, shares.settle(progress));
        QVERIFY_THROWS_EXCEPTION(Cancelled, measure(scene, {}, progress));
        QVERIFY_THROWS_EXCEPTION(Cancelled, TracedPicture(scene, {8, 8}, View::Lit).refine(1, progress));
        shares.settle();
        verifyFresh(shares, scene);
    }

    /// As while the user keeps editing. A stop on one thread must not leave another's paths counted but untraced.
    void constantInterruptionLosesNoLight()
    {
        Scene scene = room();
        scene.meters[0].points = {12, 8};
        MeterShares shares;
        shares.update(scene);
        for (int attempt = 0; attempt < 300 && !shares.isDone(); ++attempt) {
            std::stop_source stop;
            std::atomic<int> reports = 0;
            const auto interrupt = [&](double) {
                if (++reports == 2 + attempt / 4) {
                    stop.request_stop();
                    throw Cancelled();
                }
            };
            try {
                shares.settle({stop.get_token(), interrupt});
            } catch (const Cancelled&) {
                continue;
            }
        }
        shares.settle();
        verifyFresh(shares, scene);
    }

    void pixelsReadLikeMeters()
    {
        Scene scene = room();
        scene.lights.push_back(spotLight({-2, 2.5, 0}, up, 20000, 15));
        scene.ambient.illuminance = 100;
        scene.objects[1].material->emissive = dvec3(7);
        scene.camera = {.position = {0.1, 2, 0.1}, .target = {0.1, 0.7, 0.1}, .up = {0, 0, -1}, .fov = 10};
        const double lux = SpotMeter(scene).read(scene.camera.target, up, {.precision = 0.1}).lux;
        for (const auto& [view, expected] : {std::pair(View::Lux, lux), {View::Lit, (lux + 100) * 0.3 / pi + 7}}) {
            TracedPicture traced(scene, {1, 1}, view);
            traced.refine(16384);
            VERIFY_WITHIN_PERCENT(luminance(traced.picture().at(0, 0)), expected, 0.5);
        }
    }

    void mirrorShowsAPanelsLuminance()
    {
        Scene scene{.camera = {.position = {0, 1, 1}, .target = dvec3(0), .fov = 1},
                    .objects = {matte(Shape::Plane, dvec3(4), dvec3(0), 1)},
                    .lights = {areaLight({0, 1, -1}, {0, -1, 1}, {1, 1}, 1000 * pi)}};
        scene.objects[0].material = {.color = dvec3(1), .roughness = 0, .metallic = 1};
        TracedPicture traced(scene, {1, 1}, View::Lit);
        traced.refine(256);
        VERIFY_WITHIN_PERCENT(traced.picture().at(0, 0).g, 1000, 0.5);
    }

    void picturesDependOnlyOnTheSampleCount()
    {
        TracedPicture whole(room(), {37, 21}, View::Lit);
        TracedPicture stepwise(room(), {37, 21}, View::Lit);
        whole.refine(5);
        tbb::task_arena(1).execute([&] {
            stepwise.refine(2);
            stepwise.refine(3);
        });
        QVERIFY(whole.picture().pixels == stepwise.picture().pixels);
    }

    void filterRemovesMostNoise()
    {
        TracedPicture traced(room(), {160, 90}, View::Lit);
        traced.refine(2);
        const Picture noisy = traced.picture();
        const Picture smoothed = traced.smoothed();
        traced.refine(126);
        QVERIFY(errorBetween(smoothed, traced.picture()) < errorBetween(noisy, traced.picture()) / 3);
    }
};

QTEST_GUILESS_MAIN(DesignTest)
#include "design_test.moc"
