#include "render/formats/files.h"
#include "render/formats/skies/panorama_file.h"
#include "render/lights/sky_map.h"
#include "render/scene/color.h"
#include "render/trace/panorama/baking.h"
#include "tests/support/daylight.h"
#include "tests/support/scratch.h"
#include "tests/trace/readings.h"

using namespace lampwright;
using namespace lampwright::test;

Q_DECLARE_METATYPE(lampwright::Scene)

class PanoramaTest : public QObject {
    Q_OBJECT

    static constexpr dvec3 eye{0.2, 1, -0.1};
    static constexpr ivec2 size{512, 256};

    static Picture baked(const Scene& scene) { return bakedPanorama(scene, {eye, size, 4}); }

    static vec3 towards(const Picture& picture, const dvec3& direction)
    {
        const ivec2 pixel(panoramaPlaceOf(normalize(direction)) * vec2(picture.size));
        return picture.at(pixel.x, pixel.y);
    }

private slots:
    void lightsAsTheRigDoes_data()
    {
        QTest::addColumn<Scene>("scene");
        const dvec3 place(1.2, 3, 0.9);
        const dvec3 aim = eye - place + dvec3(0.1, 0, 0);
        const auto shaped = [](Light light, AreaShape shape) {
            light.shape = shape;
            return light;
        };
        Light bulb = pointLight(place, 500);
        bulb.radius = 0.4;
        Light day = cieSkyLight(12);
        day.sunlight = 30000;
        day.direction = aim;
        day.isBackground = false;
        const auto beam = [](double c, double gamma) { return (900 + c) * std::exp(-gamma / 30); };
        Light panel = luminaire(place, beam);
        panel.size = dvec2(1.2, 0.3);
        for (const auto& [name, light] : {std::pair{"point", pointLight(place, 500)},
                                          {"overhead", pointLight(eye + upwards, 500)},
                                          {"bulb", bulb},
                                          {"spot", spotLight(place, aim, 5000, 5)},
                                          {"sun", sunLight(aim, 1000)},
                                          {"softbox", areaLight(place, aim, {1.5, 1}, 3000)},
                                          {"softbox overhead", areaLight(eye + 0.3 * upwards, downwards, {2, 2}, 3000)},
                                          {"small face", areaLight(place, aim, {0.03, 0.02}, 3000)},
                                          {"grid", areaLight(place, aim, {1.5, 1}, 3000, 10)},
                                          {"parallel", areaLight(place, aim, {1, 1}, 3000, 0)},
                                          {"disc", shaped(areaLight(place, aim, {1, 1}, 3000), AreaShape::Disc)},
                                          {"tube", shaped(areaLight(place, aim, {1.5, 0.026}, 3000), AreaShape::Tube)},
                                          {"luminaire", panel},
                                          {"sky", day}})
            QTest::newRow(name) << Scene{.lights = {light}};
        QTest::newRow("floor, shadow and a second light")
            << Scene{.objects = {matte(Shape::Plane, dvec3(8), dvec3(0), 0.6),
                                 matte(Shape::Box, dvec3(0.5), (eye + place) / 2.0 + dvec3(0.3, 0, 0), 0.5)},
                     .lights = {areaLight(place, aim, {1.5, 1}, 3000), pointLight({-1, 2.5, 0}, 200),
                                pointLight({1, 2.5, -2}, 400)}};
    }

    void lightsAsTheRigDoes()
    {
        QFETCH(Scene, scene);
        Scene lit{.lights = {imageSkyLight(baked(scene))}};
        lit.lights[0].luminance = 1;
        for (const dvec3& normal : {upwards, downwards, {1, 0, 0}, {0, 0, 1}, {1, 2, 1}, {-1, 2, -0.5}})
            scene.meters.push_back(pointMeter(eye, normal));
        lit.meters = scene.meters;
        const std::vector<MeterReading> rig = measure(scene, {.precision = 0.2});
        const std::vector<MeterReading> sky = measure(lit, {.precision = 0.2});
        QVERIFY(rig[0].points[0].lux > 1);
        // A plane that gets next to nothing is held to a thousandth of what the level one gets.
        for (size_t i = 0; i < rig.size(); ++i)
            VERIFY_NEAR(sky[i].points[0].lux, rig[i].points[0].lux,
                        std::max(0.02 * rig[i].points[0].lux, 0.001 * rig[0].points[0].lux));
    }

    void facesShowAtTheirSizeAndLuminance()
    {
        // To the right, which is +X. A diffuser of area A has Φ / (π·A).
        const Picture picture = baked({.lights = {areaLight(eye + dvec3(2, 0, 0), {-1, 0, 0}, {1, 1}, 1000)}});
        VERIFY_WITHIN_PERCENT(picture.at(3 * size.x / 4, size.y / 2).g, 1000 / pi, 1);
        VERIFY_WITHIN_PERCENT(towards(picture, {2, 0.45, -0.45}).g, 1000 / pi, 1);
        QVERIFY(towards(picture, {2, 0.55, 0}) == vec3(0) && towards(picture, {2, 0, 0.55}) == vec3(0));
    }

    void surfacesShowWhereTheyAre()
    {
        for (const dvec3& way :
             {dvec3(1, 0.3, 0.5), {-1, 0.3, 0.5}, {0.3, 1, 0.5}, {0.3, -1, 0.5}, {0.3, 0.5, 1}, {0.3, 0.5, -1}}) {
            Scene scene{.objects = {matte(Shape::Sphere, dvec3(0.4), eye + 2.0 * way, 0)}};
            scene.objects[0].material->emissive = dvec3(7);
            const Picture picture = bakedPanorama(scene, {eye, {128, 64}, 1});
            VERIFY_NEAR(towards(picture, way).g, 7, 1e-3);
        }
    }

    void shadowedLightsAreHidden()
    {
        const Scene scene{.objects = {matte(Shape::Box, {9, 0.1, 9}, {0, 2, 0}, 0)},
                          .lights = {pointLight({0, 3, 0}, 100), areaLight({1, 3, 0}, downwards, {1, 1}, 1000),
                                     sunLight(downwards, 1000)}};
        QVERIFY(std::ranges::count(baked(scene).pixels, vec3(0)) == size.x * size.y);
    }

    void filesKeepTheValues()
    {
        const Picture picture{{4, 2},
                              {{0, 0, 0},
                               {1, 1, 1},
                               {0.999, 0.5, 0.01},
                               {3e8, 2e8, 1e8},
                               {1e-4, 2e-4, 0},
                               {255.9, 2, 2},
                               {2, 2, 2},
                               {0.7, 0.2, 0.9}}};
        const Scratch scratch;
        for (const QString& suffix : panoramaSuffixes()) {
            writePanorama(scratch.path("a." + suffix), picture);
            const Picture back = decodeLinearPicture(scratch.read("a." + suffix));
            QVERIFY(back.size == picture.size);
            for (size_t i = 0; i < back.pixels.size(); ++i)
                VERIFY_NEAR(largestOf(abs(back.pixels[i] - picture.pixels[i])), 0,
                            0.004 * largestOf(picture.pixels[i]));
        }
    }
};

QTEST_GUILESS_MAIN(PanoramaTest)
#include "panorama_test.moc"
