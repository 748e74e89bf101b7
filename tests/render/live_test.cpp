#include "render/rays/ray_scene.h"
#include "render/scene/color.h"
#include "render/trace/live/live_light.h"
#include "render/trace/traced_picture.h"
#include "tests/render/stage.h"
#include "tests/support/compare.h"
#include "tests/support/dice.h"

using namespace lampwright;
using namespace lampwright::test;

namespace {

constexpr ivec2 pictureSize{192, 128};

/// Over squares of 8 × 8 pixels, as a part of each square's value.
double meanDifference(const Picture& picture, const Picture& right)
{
    const auto squareOf = [](const Picture& of, int x, int y) {
        const int side = 8 * of.size.x / pictureSize.x;
        vec3 sum(0);
        for (int i = 0; i < side * side; ++i)
            sum += of.at(x * side + i % side, y * side + i / side);
        return sum / static_cast<float>(side * side);
    };
    double sum = 0;
    for (int y = 0; y < pictureSize.y / 8; ++y)
        for (int x = 0; x < pictureSize.x / 8; ++x)
            sum += luminance(abs(squareOf(picture, x, y) - squareOf(right, x, y))) / luminance(squareOf(right, x, y));
    return sum * 64 / (pictureSize.x * pictureSize.y);
}

Picture truthOf(const Scene& scene)
{
    TracedPicture traced(scene, pictureSize / 2, View::Lit);
    traced.refine(64);
    return traced.picture();
}

/// A spot on a white floor beside a red rug, and no other light.
Scene rugRoom()
{
    return {.camera = {.position = {0, 1.6, 2.2}, .target = {0, 1.2, 0}, .fov = 60},
            .objects = {matte(Shape::Box, {6, 3, 5}, {0, 1.5, 0}, 0.6),
                        matte(Shape::Box, {2, 0.02, 2}, {1.5, 0.01, 1}, 0.5),
                        matte(Shape::Box, {0.8, 1.4, 0.5}, {-1.5, 0.7, -1.4}, 0.3)},
            .lights = {spotLight({0, 2.9, 1}, {0, -1, 0}, 40000, 7)}};
}

} // namespace

/// The viewport with bounce, at rest and in the middle of moves.
class LiveTest : public QObject, Dice {
    Q_OBJECT

    Stage m_stage;

    Picture pictureOf(const Scene& scene, FrameQuality quality, View view = View::Lit)
    {
        return m_stage.picture({.scene = scene,
                                .size = pictureSize,
                                .view = view,
                                .interacting = quality == FrameQuality::Draft,
                                .bounce = true},
                               quality);
    }

    Scene hallOf(int lightCount)
    {
        Scene scene = rugRoom();
        scene.lights.clear();
        for (int i = 0; i < lightCount; ++i)
            scene.lights.push_back(
                pointLight({between(-2.5, 2.5), between(1.8, 2.4), between(-1.8, 2)}, 1000.0 / lightCount));
        return scene;
    }

    static double middleOf(const Picture& picture) { return picture.at(picture.size.x / 2, picture.size.y / 2).g; }

private slots:
    void aSphereGetsAllItsBounces_data() { addQualityRows(); }

    void aSphereGetsAllItsBounces()
    {
        QFETCH(FrameQuality, quality);
        // The wall of an integrating sphere gets E / (1 - ρ).
        const Scene scene{.camera = {.position = {0, 0, 1}, .target = {0, 0, -2}},
                          .objects = {matte(Shape::Sphere, dvec3(4), dvec3(0), 0.6)},
                          .lights = {pointLight(dvec3(0), 400)}};
        const double tolerance = quality == FrameQuality::Refined ? 2 : 8;
        VERIFY_WITHIN_PERCENT(middleOf(pictureOf(scene, quality, View::Lux)), 250, tolerance);
        VERIFY_WITHIN_PERCENT(middleOf(pictureOf(scene, quality)), 250 * 0.6 / pi, tolerance);
    }

    void bounceFollowsADragAndAnOrbitAtOnce()
    {
        Scene scene = rugRoom();
        scene.objects[1].material->color = {0.6, 0.08, 0.05};
        VERIFY_NEAR(meanDifference(pictureOf(scene, FrameQuality::Refined), truthOf(scene)), 0, 0.06);
        scene.lights[0].position.x = 1.5;
        const Picture dragged = truthOf(scene);
        VERIFY_NEAR(meanDifference(pictureOf(scene, FrameQuality::Draft), dragged), 0, 0.12);
        VERIFY_NEAR(meanDifference(pictureOf(scene, FrameQuality::Refined), dragged), 0, 0.06);
        scene.camera = orbited(scene.camera, 25);
        VERIFY_NEAR(meanDifference(pictureOf(scene, FrameQuality::Draft), truthOf(scene)), 0, 0.12);
    }

    void bounceFollowsAnObjectThatIsDragged()
    {
        Scene scene = rugRoom();
        scene.objects[1].material->color = {0.6, 0.08, 0.05};
        pictureOf(scene, FrameQuality::Draft);
        for (const double x : {1.0, 0.5, 0.0}) {
            scene.objects[1].position.x = x;
            pictureOf(scene, FrameQuality::Draft);
        }
        VERIFY_NEAR(meanDifference(pictureOf(scene, FrameQuality::Draft), truthOf(scene)), 0, 0.12);
    }

    void aFaderTakesItsBounceWithIt()
    {
        Scene scene = rugRoom();
        const double full = middleOf(pictureOf(scene, FrameQuality::Refined));
        scene.lights[0].dimmer = 0.01;
        VERIFY_WITHIN_PERCENT(middleOf(pictureOf(scene, FrameQuality::Draft)), full / 100, 1);
        scene.lights[0].enabled = false;
        VERIFY_NEAR(middleOf(pictureOf(scene, FrameQuality::Draft)), 0, 1e-9 * full);
    }

    void manyLightsCostNoMorePassesAndAllCount()
    {
        Scene scene = hallOf(200);
        const Picture right = truthOf(scene);
        const Renderer::Counts before = m_stage.renderer().counts();
        VERIFY_NEAR(meanDifference(pictureOf(scene, FrameQuality::Draft), right), 0, 0.12);
        VERIFY_NEAR(meanDifference(pictureOf(scene, FrameQuality::Refined), right), 0, 0.06);
        QVERIFY(m_stage.renderer().counts().shadowMasks - before.shadowMasks <= 2 * LiveLight::mostDrawn);

        // One that was not drawn is picked up, and then all but that one go out.
        scene.lights[150].position = {0, 1.5, -1.5};
        scene.lights[150].dimmer = 50;
        VERIFY_NEAR(meanDifference(pictureOf(scene, FrameQuality::Draft), truthOf(scene)), 0, 0.12);
        for (Light& light : scene.lights)
            light.enabled = light.dimmer == 50;
        const Picture alone = truthOf(scene);
        VERIFY_NEAR(meanDifference(pictureOf(scene, FrameQuality::Draft), alone), 0, 0.12);
        VERIFY_NEAR(meanDifference(pictureOf(scene, FrameQuality::Refined), alone), 0, 0.06);
    }

    void noLightLeaksThroughAWall_data() { addQualityRows(); }

    void noLightLeaksThroughAWall()
    {
        QFETCH(FrameQuality, quality);
        // One floor under two rooms, seen from above through their ceiling.
        const Scene scene{.camera = {.position = {0, 12, 0.01}, .target = dvec3(0), .fov = 20},
                          .objects = {matte(Shape::Room, {6, 3, 4}, {0, 1.5, 0}, 0.7),
                                      matte(Shape::Box, {0.2, 3.2, 4.2}, {0, 1.5, 0}, 0.7)},
                          .lights = {pointLight({-1.5, 2, 0}, 500)}};
        const Picture picture = pictureOf(scene, quality);
        const float lit = picture.at(pictureSize.x / 4, pictureSize.y / 2).g;
        QVERIFY(lit > 500 / 4.0 * 0.7 / pi);
        for (int y = 16; y < pictureSize.y - 16; ++y)
            for (int x = pictureSize.x / 2 + 8; x < pictureSize.x; ++x)
                VERIFY_NEAR(picture.at(x, y).g, 0, 0.002 * lit);
    }

    void aMirrorShowsWhatIsBehindTheCamera_data() { addQualityRows(); }

    void aMirrorShowsWhatIsBehindTheCamera()
    {
        QFETCH(FrameQuality, quality);
        // A far wall of 0.5 in 1000 lx, in a mirror of 0.8.
        Scene scene{
            .camera = {.position = {0, 0, 2}, .target = dvec3(0), .fov = 10},
            .objects = {shapeAt(Shape::Box, dvec3(0), {1, 1, 0.01}), matte(Shape::Box, {40, 40, 0.1}, {0, 0, 20}, 0.5)},
            .lights = {sunLight({0, -std::sqrt(3), 1}, 2000)}};
        scene.objects[0].material = Material{.color = dvec3(0.8), .roughness = 0, .metallic = 1};
        VERIFY_WITHIN_PERCENT(middleOf(pictureOf(scene, quality)), 0.8 * 1000 * 0.5 / pi, 2);
    }

    void classicShadingHasNoBounce()
    {
        Scene scene = rugRoom();
        scene.shading = Shading::Classic;
        QCOMPARE(middleOf(pictureOf(scene, FrameQuality::Refined)), 0);
    }

    void theWorkLightIsOnlyOnScreen()
    {
        Scene scene = rugRoom();
        scene.lights.clear();
        const Picture picture = m_stage.picture(
            {.scene = scene, .size = pictureSize, .bounce = true, .workLight = true}, FrameQuality::Refined);
        QCOMPARE(middleOf(picture), 0);
        QVERIFY(m_stage.renderer().frame().image.pixelColor(pictureSize.x / 2, pictureSize.y / 2).value() > 40);
    }

    void aDraggedObjectAloneIsBuiltAnew()
    {
        std::vector<Object> objects{shapeAt(Shape::Knot, dvec3(0), dvec3(1)), shapeAt(Shape::Box, {3, 0, 0}, dvec3(1))};
        objects.push_back(objects[1]);
        objects[2].id = newId();
        objects[2].position.x = -3;
        objects[2].material = Material{.color = dvec3(0.5), .specular = 0, .transmission = 1};
        std::shared_ptr<const RayScene> rays = RayScene::of(objects);
        for (int step = 1; step <= 4; ++step) {
            objects[1].position.z = objects[2].position.z = 2 * step;
            rays = RayScene::whileMoving(rays, objects);
        }
        QCOMPARE(rays->builtTriangles(), 24U);
        const RayScene whole(objects);
        for (int i = 0; i < 300; ++i) {
            const dvec3 near = objects[i % 3].position + dvec3(between(-0.7, 0.7), 5, between(-0.7, 0.7) - 2 * (i % 2));
            const Ray ray{near, {0, -1, 0}};
            QCOMPARE(rays->pick(ray).value_or(Pick()).object, whole.pick(ray).value_or(Pick()).object);
            QCOMPARE(rays->transmittance(rays->segmentOf(ray)).g, whole.transmittance(whole.segmentOf(ray)).g);
        }
    }
};

QTEST_MAIN(LiveTest)
#include "live_test.moc"
