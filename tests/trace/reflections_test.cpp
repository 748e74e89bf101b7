#include "render/trace/traced_picture.h"
#include "tests/support/compare.h"
#include "tests/support/scenes.h"

using namespace lampwright;
using namespace lampwright::test;

/// What polish shows in a traced picture: lights, other polish and the room.
class ReflectionsTest : public QObject {
    Q_OBJECT

    /// In an integrating sphere: E ρ / (1 - ρ) / π, with 100 cd at 5 m and a ρ of a half.
    static constexpr double wallLuminance = 4 / pi;

    static Material chrome() { return {.color = dvec3(1), .roughness = 0, .metallic = 1}; }

    static Object madeOf(const Material& material, Shape shape, const dvec3& size, const dvec3& position = dvec3(0))
    {
        Object object = shapeAt(shape, position, size);
        object.material = material;
        return object;
    }

    /// Parallel rays along -Z, over a square of that side.
    static Camera squareOn(double side)
    {
        return {.position = {0, 0, 3}, .fov = 2 * glm::degrees(std::atan(side / 6)), .orthographic = true};
    }

    /// The lamp lights only the wall, so the thing sees the same luminance all round.
    static Scene inIntegratingSphere(const Object& thing, double viewSide)
    {
        Scene scene{.camera = squareOn(viewSide),
                    .objects = {matte(Shape::Sphere, dvec3(10), dvec3(0), 0.5), thing},
                    .lights = {pointLight(dvec3(0), 100)}};
        scene.lights[0].shadows = false;
        scene.lights[0].only = QStringList{scene.objects[0].name};
        return scene;
    }

    static double meanLuminanceOf(const Scene& scene, int samples, std::optional<int> bounces = {})
    {
        TracedPicture traced(scene, ivec2(24), View::Lit, bounces);
        traced.refine(samples);
        double sum = 0;
        for (const vec3& pixel : traced.picture().pixels)
            sum += pixel.g;
        return sum / (24 * 24);
    }

private slots:
    void whitePolishIsLostInAnEvenRoom_data()
    {
        QTest::addColumn<double>("roughness");
        QTest::addColumn<double>("metallic");
        QTest::newRow("chrome") << 0.0 << 1.0;
        QTest::newRow("satin") << 0.3 << 1.0;
        QTest::newRow("lacquer") << 0.1 << 0.0;
        QTest::newRow("half metal") << 0.2 << 0.5;
    }

    void whitePolishIsLostInAnEvenRoom()
    {
        QFETCH(double, roughness);
        QFETCH(double, metallic);
        const Material white{.color = dvec3(1), .roughness = roughness, .metallic = metallic};
        const Scene scene = inIntegratingSphere(madeOf(white, Shape::Knot, {1, 1, 0.5}), 0.6);
        VERIFY_WITHIN_PERCENT(meanLuminanceOf(scene, 64), wallLuminance, 1);
    }

    void aReflectionCountsAsABounce()
    {
        const Scene scene = inIntegratingSphere(madeOf(chrome(), Shape::Sphere, dvec3(0.2)), 0.1);
        VERIFY_NEAR(meanLuminanceOf(scene, 16, 0), 0, wallLuminance / 1000);
        VERIFY_WITHIN_PERCENT(meanLuminanceOf(scene, 16, 1), wallLuminance / 2, 1);
        VERIFY_WITHIN_PERCENT(meanLuminanceOf(scene, 16, 2), wallLuminance * 3 / 4, 1);
    }

    void aMirrorShowsASoftboxAmongAnyNumberOfLights()
    {
        for (const int others : {0, 10, 30}) {
            Scene scene{.camera = squareOn(1),
                        .objects = {madeOf(chrome(), Shape::Box, {2, 2, 0.1})},
                        .lights = {areaLight({0, 0, 4}, {0, 0, -1}, {2, 2}, 1000)}};
            for (int i = 0; i < others; ++i)
                scene.lights.push_back(pointLight({5 * std::cos(i), 5 * std::sin(i), 4}, 20));
            VERIFY_WITHIN_PERCENT(meanLuminanceOf(scene, 64), 1000 / (4 * pi), 1);
        }
    }

    void aSoftboxsEdgeInSatinFollowsGgx()
    {
        // Of GGX's facets, (1 + s / √(s² + α²)) / 2 have a slope under s, and a slope turns the view by twice as much.
        constexpr double alpha = 0.01;
        constexpr double distance = 4;
        constexpr double side = 8;
        for (const double turn : {-0.06, -0.02, 0.0, 0.02}) {
            const Scene scene{
                .camera = squareOn(0.001),
                .objects = {madeOf({.color = dvec3(1), .roughness = std::sqrt(alpha), .metallic = 1}, Shape::Box,
                                   {1, 1, 0.001})},
                .lights = {areaLight({side / 2 - turn * distance, 0, distance}, {0, 0, -1}, dvec2(side), 1000)}};
            const double part = (1 + turn / std::hypot(turn, 2 * alpha)) / 2;
            const double face = 1000 / (side * side * pi);
            VERIFY_NEAR(meanLuminanceOf(scene, 4), part * face, (0.01 * part + 0.001) * face);
        }
    }

    void aBallsGlintKeepsItsLightInAMirror()
    {
        // A mirror ball sends the light that it catches, π r² E, evenly all round: r² E / 4 candela.
        Scene scene{.camera = squareOn(2),
                    .objects = {madeOf(chrome(), Shape::Box, {3, 3, 0.01}),
                                madeOf(chrome(), Shape::Sphere, dvec3(2), {4, 0, 0})},
                    .lights = {areaLight({4, 50, 0}, {0, -1, 0}, {5, 5}, 1e6)}};
        scene.objects[0].rotation = {0, 45, 0};
        VERIFY_WITHIN_PERCENT(4 * meanLuminanceOf(scene, 256, 1), 1e6 / pi / 2500 / 4, 5);
    }

    void aHighlightsFarTailIsGgxs()
    {
        // Black lacquer, seen head-on and lit from 60°: F D G E / 4, with its facets tilted by 30°.
        const double alpha = 0.09;
        const double facets = alpha * alpha / pi / std::pow(0.25 + 0.75 * alpha * alpha, 2);
        const double unmasked = 2 / (1 + std::sqrt(1 + 3 * alpha * alpha));
        const Scene scene{.camera = squareOn(1),
                          .objects = {madeOf({.color = dvec3(0), .roughness = 0.3}, Shape::Box, {2, 2, 0.1})},
                          .lights = {sunLight({-std::sqrt(0.75), 0, -0.5}, 1e5)}};
        VERIFY_WITHIN_PERCENT(meanLuminanceOf(scene, 128), 0.04 * facets * unmasked * 1e5 / 4, 2);
    }
};

QTEST_GUILESS_MAIN(ReflectionsTest)
#include "reflections_test.moc"
