#include "render/design/explain/explanation.h"
#include "render/formats/project.h"
#include "render/formats/rig/portable_light.h"
#include "render/raster/still.h"
#include "render/scene/property.h"
#include "render/scene/shots.h"
#include "render/scene/validation.h"
#include "render/trace/measure.h"
#include "render/trace/traced_picture.h"
#include "tests/support/scenes.h"
#include "tests/support/seeds.h"

#include <random>

using namespace lampwright;
using namespace lampwright::test;

/// Scenes that are valid, but have numbers from the very ends of their ranges. Both engines and the meters must finish,
/// and give numbers.
class ExtremesTest : public QObject {
    Q_OBJECT

    std::mt19937 m_random;

    template <typename List>
    auto& anyOf(List& list)
    {
        return list[m_random() % std::size(list)];
    }

    double extremeIn(const Range& range)
    {
        std::array numbers{range.min, range.max, range.max / 1e3, 0.0, 1.0, 1e-4, 1e-12, 1e-25, 1e-42, 1e-300};
        return anyOf(numbers);
    }

    template <typename Owner>
    void pushToAnExtreme(Owner& owner)
    {
        using enum PropertyKind;
        const Property<Owner>& property = anyOf(propertiesOf<Owner>());
        const dvec3 one{extremeIn(property.range), extremeIn(property.range), extremeIn(property.range)};
        const dvec3 numbers = m_random() % 2 ? one : dvec3(one.x);
        const Value value = property.kind == Number       ? Value(numbers.x)
                            : property.kind == Pair       ? Value(dvec2(numbers))
                            : property.kind == Switch     ? Value(m_random() % 2 == 0)
                            : !property.choices.isEmpty() ? Value(anyOf(property.choices))
                                                          : Value(numbers);
        if (QString(property.key) != "type" && property.appliesTo(owner) && !property.problemWith(value))
            property.set(owner, value);
    }

    Scene extremeScene()
    {
        const dvec3 above(0.25, 2, 0);
        const dvec3 down(0, -1, 0);
        std::array lights{sunLight({1, -2, 0}, 1000),
                          pointLight(above, 100),
                          spotLight(above, down, 100, 40),
                          areaLight(above, down, {1, 1}, 1000),
                          lightAt(LightType::Sky, {}, {1, -2, 0}),
                          luminaire(above, [](double, double gamma) { return 180 - gamma; })};
        Scene scene;
        scene.shading = m_random() % 4 ? Shading::Physical : Shading::Classic;
        scene.objects = {matte(Shape::Plane, {6, 1, 6}, {0, 0, 0}, 0.5), matte(Shape::Box, dvec3(1), {0, 0.5, 0}, 0.5)};
        scene.objects[1].material->specular = 1;
        scene.lights = {anyOf(lights)};
        scene.lights[0].name = "Light";
        scene.meters = {gridMeter({1, 0, 0}, {0, 1, 0}, {1, 1}, {2, 1})};
        for (int i = 0; i < 60; ++i)
            pushToAnExtreme(scene.lights[0]);
        for (int i = 0; i < 5; ++i) {
            pushToAnExtreme(anyOf(scene.objects));
            pushToAnExtreme(*anyOf(scene.objects).material);
        }
        pushToAnExtreme(scene);
        pushToAnExtreme(scene.ambient);
        pushToAnExtreme(scene.meters[0]);
        if (m_random() % 2)
            pushToAnExtreme(scene.camera);
        for (int i = m_random() % 3 ? 0 : 6; i > 0; --i)
            pushToAnExtreme(scene.haze);
        scene.cameras = {namedCameraOf(scene.camera)};
        for (int i = 0; i < 6; ++i)
            pushToAnExtreme(scene.cameras[0]);
        return scene;
    }

    static bool isLight(double value) { return std::isfinite(value) && value >= 0; }

    static bool isLight(const Picture& picture)
    {
        return std::ranges::all_of(picture.pixels,
                                   [](const vec3& rgb) { return isLight(rgb.r) && isLight(rgb.g) && isLight(rgb.b); });
    }

    Scene validScene(int seed)
    {
        m_random.seed(seed);
        Scene scene = extremeScene();
        while (problemWith(scene))
            scene = extremeScene();
        return scene;
    }

    static constexpr ivec2 size{16, 12};

private slots:
    void theTracerGivesNumbers_data() { addSeedRows(1000); }

    void theTracerGivesNumbers()
    {
        QFETCH(int, seed);
        const Scene scene = validScene(seed);
        const QByteArray text = serializeProject(scene, "extreme.lamp");
        Scene shot = scene;
        shot.camera = seed % 4 ? scene.camera : cameraOf(scene.cameras[0]);
        TracedPicture traced(shot, size, seed % 3 ? View::Lit : View::Lux, {}, {seed % 5 == 0, seed % 7 == 0});
        traced.refine(2);
        QVERIFY2(isLight(traced.picture()), text);
        QVERIFY2(isLight(traced.smoothed()), text);
        const MeterReading reading = measure(scene, {.precision = 20}).front();
        QVERIFY2(isLight(reading.mean) && isLight(reading.uniformity) && isLight(reading.meanError), text);
    }

    void explainAndTheExportsGiveNumbers_data() { addSeedRows(150); }

    void explainAndTheExportsGiveNumbers()
    {
        QFETCH(int, seed);
        const Scene scene = validScene(seed);
        const QByteArray text = serializeProject(scene, "extreme.lamp");
        const Explanation point = explain(scene, {{1, 3, 0}, {0, -1, 0}}).value_or(Explanation());
        QVERIFY2(isLight(point.directLux()) && isLight(length(point.luminance())), text);
        for (const PortableLight& light : portableLightsOf(scene))
            QVERIFY2(isLight(light.strength) && isLight(length(light.color)) && isLight(light.reach), text);
    }

    void theViewportGivesNumbers_data() { addSeedRows(40); }

    void theViewportGivesNumbers()
    {
        QFETCH(int, seed);
        const Scene scene = validScene(seed);
        const Still still = StillRenderer().render({scene, size, seed % 3 ? View::Lit : View::Lux});
        QVERIFY2(isLight(still.picture), serializeProject(scene, "extreme.lamp"));
    }
};

QTEST_MAIN(ExtremesTest)
#include "extremes_test.moc"
