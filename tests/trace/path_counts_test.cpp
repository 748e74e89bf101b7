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
    void onlyPolishIsTried()
    {
        // A disc of 16 pixels' radius, and less than a pixel's diagonal round it.
        const auto tried = static_cast<double>(std::ranges::count(trialOf(viewOf(Shape::Sphere, 0.1)), 2));
        QVERIFY(tried > std::numbers::pi * 16 * 16);
        QVERIFY(tried < std::numbers::pi * 17.5 * 17.5);
        QVERIFY(trialOf(viewOf(Shape::Sphere, 0.8)).empty());
        QCOMPARE(int{std::ranges::max(trialOf(viewOf(Shape::Box, 0.1)))}, 1);
    }

    void pathsGoToGlintsAndMostToThoseInTheDark()
    {
        // Ten pixels of each, from the left: not tried; without glints; with them; with them, and a quarter as bright.
        Film trial{.size = {40, 1}, .samples = 1, .pixels = std::vector<Film::Pixel>(40)};
        PathCounts tried(40, 0);
        for (size_t x = 10; x < 40; ++x) {
            const float glints = x < 20 ? 0 : 0.2F;
            trial.pixels[x].light[Film::Bounced] = vec3(glints);
            trial.pixels[x].light[Film::Direct] = vec3((x < 30 ? 1 : 0.25F) - glints);
            tried[x] = 2;
        }
        const PathCounts paths = pathsAfterTrial(trial, tried);
        QCOMPARE(int{paths[5]}, 1);
        QCOMPARE_LT(paths[5], paths[15]);
        QCOMPARE_LT(paths[15], paths[25]);
        QCOMPARE_LT(paths[25], paths[35]);
    }

    void polishInTheDarkStillGetsPaths()
    {
        const Film trial{.size = {3, 1}, .samples = 1, .pixels = std::vector<Film::Pixel>(3)};
        QCOMPARE(pathsAfterTrial(trial, {2, 0, 1}), (PathCounts{2, 1, 1}));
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
