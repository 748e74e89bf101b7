#include "render/scene/color.h"
#include "render/trace/traced_picture.h"
#include "render/trace/traced_still.h"
#include "render/trace/trained_filter.h"
#include "tests/support/compare.h"
#include "tests/support/scenes.h"

#include <random>

using namespace lampwright;
using namespace lampwright::test;

class FilterTest : public QObject {
    Q_OBJECT

    static constexpr int side = 96;

    /// Of a white plane, whose bounced light is `sampleAt(pixel, index, random)`, the last being from 0 to 1.
    static Film filmOf(bool isMirror, const std::function<float(const ivec2&, int, float)>& sampleAt)
    {
        Film film{.size = ivec2(side), .samples = 64};
        std::mt19937 random;
        for (int i = 0; i < side * side; ++i) {
            const ivec2 at(i % side, i / side);
            const float polish = isMirror ? 64 : 0;
            Film::Pixel pixel{.albedo = vec3(64), .normal = {0, 0, 64}, .polish = polish, .mirror = polish};
            for (int index = 0; index < film.samples; ++index) {
                const float light = sampleAt(at, index, static_cast<float>(random() % 1000) / 999);
                pixel.light[Film::Bounced] += light;
                pixel.squares[Film::Bounced] += light * light;
            }
            film.pixels.push_back(pixel);
            film.guides.push_back({vec3(at, 0), {0, 0, 1}, 1});
        }
        return film;
    }

    static Scene room()
    {
        return {.camera = {.position = {0, 1.5, 1.9}, .target = {0, 1, 0}, .fov = 70},
                .objects = {matte(Shape::Box, {4, 3, 4}, {0, 1.5, 0}, 0.6),
                            matte(Shape::Sphere, dvec3(1), {0.3, 0.5, -0.5}, 0.4)},
                .lights = {areaLight({-0.5, 2.9, 0}, {0, -1, 0}, {1, 1}, 3000)}};
    }

    static double errorOf(const Picture& picture, const Picture& truth)
    {
        double error = 0;
        double sum = 0;
        for (size_t i = 0; i < truth.pixels.size(); ++i) {
            error += std::abs(picture.pixels[i].g - truth.pixels[i].g);
            sum += truth.pixels[i].g;
        }
        return error / sum;
    }

private slots:
    void aFireflyLeavesNoPatternAndKeepsItsLight()
    {
        const Picture picture = denoised(filmOf(false, [](const ivec2& at, int index, float u) {
            return at == ivec2(side / 2) && index == 0 ? 64 * 200 : 2 * u;
        }));
        double sum = 0;
        for (int y = 1; y < side; ++y) {
            for (int x = 1; x < side; ++x) {
                sum += picture.at(x, y).g - 1;
                VERIFY_NEAR(picture.at(x, y).g, picture.at(x - 1, y).g, 0.01);
                VERIFY_NEAR(picture.at(x, y).g, picture.at(x, y - 1).g, 0.01);
            }
        }
        VERIFY_WITHIN_PERCENT(sum, 200, 20);
    }

    void aMirroredLampHasNoHalo()
    {
        // Its rim covers an eighth of the pixels round it.
        const auto distanceOf = [](const ivec2& at) { return std::max(std::abs(at.x - 48), std::abs(at.y - 48)); };
        const Picture picture = denoised(filmOf(true, [&](const ivec2& at, int index, float u) {
            return distanceOf(at) < 5 || (distanceOf(at) == 5 && index < 8) ? 1000 : 2 * u;
        }));
        VERIFY_WITHIN_PERCENT(picture.at(48, 48).g, 1000, 1);
        for (int i = 0; i < side * side; ++i)
            if (distanceOf({i % side, i / side}) > 6)
                VERIFY_NEAR(picture.pixels[i].g, 1, 0.15);
    }

    void aSteadyGlintInAMirrorStays()
    {
        const Picture picture =
            denoised(filmOf(true, [](const ivec2& at, int, float u) { return at == ivec2(48) ? 50 + u : 2 * u; }));
        VERIFY_WITHIN_PERCENT(picture.at(48, 48).g, 50.5, 10);
        VERIFY_NEAR(picture.at(50, 48).g, 1, 0.15);
    }

    void noLightIsSpreadPastAWall()
    {
        // One floor, dark beyond a wall that is seen edge-on, with fireflies on the lit side.
        const Picture picture = denoised(filmOf(false, [](const ivec2& at, int, float u) {
            return at.x >= side / 2 ? 0 : u > 0.9995F ? 300 : 1 + u;
        }));
        for (int y = 0; y < side; ++y)
            for (int x = side / 2 + 1; x < side; ++x)
                QCOMPARE_LT(picture.at(x, y).g, 0.01);
    }

    void aHighlightOnABallHasTheSameLightAtAnySize()
    {
        // A mirror ball sends the light that it catches, π r² E, evenly all round: r² E / 4 candela.
        Scene scene{
            .camera = {.position = {0, 0, 3}, .fov = 2 * glm::degrees(std::atan(1.0 / 3)), .orthographic = true},
            .objects = {shapeAt(Shape::Sphere, {}, dvec3(2))},
            .lights = {areaLight({30, 20, 40}, {-3, -2, -4}, {10, 10}, 1e6)}};
        scene.objects[0].material = {.color = dvec3(1), .roughness = 0, .metallic = 1};
        for (const int size : {11, 16, 23}) {
            TracedPicture traced(scene, ivec2(size), View::Lit, 0);
            traced.refine(1024);
            double candela = 0;
            for (const vec3& pixel : traced.picture().pixels)
                candela += pixel.g * 4 / (size * size);
            VERIFY_WITHIN_PERCENT(candela, 1e6 / pi / 2900 / 4, 10);
        }
    }

    void onlyLitPicturesForTheEyeMeetTheTrainedFilter()
    {
        const ivec2 size(48, 32);
        for (const View view : {View::Lit, View::Lux, View::Luminance}) {
            TracedPicture traced(room(), size, view);
            traced.refine(4);
            QVERIFY(tracedStill(room(), size, view, {.samples = 4, .forTheEye = false}).picture.pixels ==
                    traced.picture().pixels);
            QCOMPARE(tracedStill(room(), size, view, {.samples = 4}).picture.pixels != traced.smoothed().pixels,
                     view == View::Lit && hasTrainedFilter());
        }
    }

    void aStillIsCloserToTheTruthThanItsSamples()
    {
        const ivec2 size(64, 48);
        const Picture truth = tracedStill(room(), size, View::Lit, {.samples = 256, .forTheEye = false}).picture;
        const Picture noisy = tracedStill(room(), size, View::Lit, {.samples = 4, .forTheEye = false}).picture;
        QCOMPARE_LT(errorOf(tracedStill(room(), size, View::Lit, {.samples = 4}).picture, truth),
                    errorOf(noisy, truth) / 2);
    }

    void aShutRoomStaysBlack()
    {
        Scene scene = room();
        scene.lights[0].position.y = 4;
        for (const vec3& pixel : tracedStill(scene, {48, 32}, View::Lit, {.samples = 4}).picture.pixels)
            QVERIFY(pixel == vec3(0));
    }

    void theTrainedFilterReportsProgressAndStops()
    {
        if (!hasTrainedFilter())
            QSKIP("This build has no Open Image Denoise.");
        const Film film = filmOf(false, [](const ivec2&, int, float u) { return u; });
        std::atomic<double> reached = 0;
        QVERIFY(denoisedByTrainedFilter(film, {.listener = [&](double fraction) { reached = fraction; }}));
        QCOMPARE(reached.load(), 1.0);
        std::stop_source stop;
        const Progress stopping{stop.get_token(), [&](double fraction) {
                                    if (fraction > 0.1)
                                        stop.request_stop();
                                }};
        QVERIFY_THROWS_EXCEPTION(Cancelled, denoisedByTrainedFilter(film, stopping));
    }
};

QTEST_GUILESS_MAIN(FilterTest)
#include "filter_test.moc"
