#include "render/trace/mirrors.h"
#include "render/trace/traced_picture.h"
#include "tests/support/compare.h"
#include "tests/support/scenes.h"

#include <numbers>

using namespace lampwright;
using namespace lampwright::test;

class PathCountsTest : public QObject {
    Q_OBJECT

    static constexpr int side = 64;

    /// It is 4 m wide, and the thing in its middle 2 m.
    static Scene viewOf(Shape shape, double roughness)
    {
        Scene scene{.camera = {.position = {0, 0, 4}, .fov = 2 * glm::degrees(std::atan(0.5)), .orthographic = true},
                    .objects = {shapeAt(shape, {}, dvec3(2)), matte(Shape::Box, {9, 9, 1}, {0, 0, -2}, 0.5)},
                    .lights = {areaLight({3, 2, 4}, {-3, -2, -4}, {1, 1}, 1000)}};
        scene.objects[0].material = {.color = dvec3(0.9), .roughness = roughness, .metallic = 1};
        return scene;
    }

    static PathCounts trialOf(const Scene& scene)
    {
        const RayScene rays(scene.objects);
        return trialPathsFor(rays, Mirrors(rays), Projection(scene.camera, dvec2(side)), {});
    }

private slots:
    void onlyCurvedPolishIsTried()
    {
        // A disc of 16 pixels' radius, and less than a pixel's diagonal round it.
        const auto tried = static_cast<double>(std::ranges::count(trialOf(viewOf(Shape::Sphere, 0.1)), 1));
        QVERIFY(tried > std::numbers::pi * 16 * 16);
        QVERIFY(tried < std::numbers::pi * 17.5 * 17.5);
        QVERIFY(trialOf(viewOf(Shape::Sphere, 0.8)).empty());
        QVERIFY(trialOf(viewOf(Shape::Box, 0.1)).empty());
    }

    void pathsGoByTheNoise()
    {
        // From the left: not tried; paths of 1 ± 0.2, ten times as bright; and of 1 ± 0.8.
        Film trial{.size = {30, 1}, .samples = 2, .pixels = std::vector<Film::Pixel>(30)};
        PathCounts tried(30, 0);
        for (size_t x = 10; x < 30; ++x) {
            const float mean = x < 20 ? 10 : 1;
            const float noise = x < 20 ? 0.2F : 0.8F;
            trial.pixels[x].light[Film::Bounced] = vec3(2 * mean);
            trial.pixels[x].squares[Film::Bounced] = 2 * mean * mean * (1 + noise * noise);
            tried[x] = 1;
        }
        const PathCounts paths = pathsAfterTrial(trial, tried);
        QCOMPARE(int{paths[5]}, 1);
        QCOMPARE(int{paths[25]}, 4 * paths[15]);
    }

    void polishInTheDarkStillGetsPaths()
    {
        const Film trial{.size = {3, 1}, .samples = 2, .pixels = std::vector<Film::Pixel>(3)};
        QVERIFY(std::ranges::min(pathsAfterTrial(trial, {1, 0, 1})) >= 1);
    }

    void aPictureInStepsIsTheSame()
    {
        TracedPicture whole(viewOf(Shape::Sphere, 0.1), {37, 21}, View::Lit);
        TracedPicture stepwise(viewOf(Shape::Sphere, 0.1), {37, 21}, View::Lit);
        whole.refine(3);
        stepwise.refine(1);
        stepwise.refine(2);
        QVERIFY(whole.picture().pixels == stepwise.picture().pixels);
    }
};

QTEST_GUILESS_MAIN(PathCountsTest)
#include "path_counts_test.moc"
