#include "render/formats/project.h"
#include "render/rays/parallel.h"
#include "render/scene/meter_grid.h"
#include "tests/support/paths.h"
#include "tests/trace/readings.h"

#include <QJsonArray>
#include <QJsonDocument>

using namespace lampwright;
using namespace lampwright::test;

/// Meters against closed forms, CIE 171:2006 and Radiance.
class LuxTest : public QObject {
    Q_OBJECT

    static constexpr dvec3 up{0, 1, 0};
    static constexpr dvec3 down{0, -1, 0};

    static double luxFrom(const Light& light, const dvec3& position, const dvec3& direction = up)
    {
        return readAt({.lights = {light}}, position, direction).lux;
    }

    /// Reads from `first` in steps of `step`, and holds each reading to its value times `unit` within 0.5%.
    static void verifyRow(const Scene& scene, dvec3 first, const dvec3& step, const dvec3& direction, double unit,
                          std::initializer_list<double> values)
    {
        for (const double value : values) {
            VERIFY_WITHIN_PERCENT(readAt(scene, first, direction).lux, value * unit, 0.5);
            first += step;
        }
    }

    static Scene closedCube(double reflectance)
    {
        return {.objects = {matte(Shape::Box, dvec3(4), {0, 2, 0}, reflectance)},
                .lights = {pointLight({0, 2, 0}, 10000 / (4 * pi))}};
    }

    static double cosineCandela(double /*plane*/, double gamma)
    {
        return 1000 * std::max(std::cos(glm::radians(gamma)), 0.0);
    }

private slots:
    void spotFollowsItsConeAndCastsAShadow()
    {
        Light spot = spotLight({0, 2, 0}, down, 1000, 30);
        spot.exponent = 8;
        for (const auto& [degrees, lux] : {std::pair(0.0, 250.0), {20, 126.12}, {29.9, 51.95}, {30.1, 0}})
            VERIFY_NEAR(luxFrom(spot, {2 * std::tan(glm::radians(degrees)), 0, 0}), lux, 0.01);
        Scene scene{.objects = {matte(Shape::Box, dvec3(0.2), up, 0)}, .lights = {spot}};
        QCOMPARE(readAt(scene, dvec3(0)).lux, 0);
        scene.lights[0].shadows = false; // That is for pictures.
        QCOMPARE(readAt(scene, dvec3(0)).lux, 0);
    }

    void areaLightIsIntegratedOverItsFace()
    {
        const Light panel = areaLight(dvec3(0), down, {1, 1}, 3141.6);
        for (const auto& [depth, lux] : {std::pair(0.1, 3042.1), {1, 752.28}, {2, 230.84}})
            VERIFY_WITHIN_PERCENT(luxFrom(panel, depth * down), lux, 0.02);
        QCOMPARE(luxFrom(panel, up, down), 0);
        const Scene boxed{
            .objects = {matte(Shape::Box, dvec3(1.2), dvec3(0), 0.8), matte(Shape::Plane, dvec3(9), 2.0 * down, 0.8)},
            .lights = {panel}};
        QCOMPARE(readAt(boxed, 2.0 * down).lux, 0);

        const Light beam = areaLight(up, down, {2, 1}, 1000, 0);
        VERIFY_NEAR(luxFrom(beam, {0.99, -50, 0.49}), 500, 0.001);
        QCOMPARE(luxFrom(beam, {0, -50, 0.51}), 0);
    }

    void spreadKeepsTheFlux()
    {
        const Light panel = areaLight({0, 1, 0}, {1, -1, 0}, {0.5, 0.5}, 1000, 30);
        const Scene scene{.lights = {panel}, .meters = {gridMeter({2.5, 0, 0}, up, {6, 6}, {80, 80})}};
        VERIFY_WITHIN_PERCENT(measure(scene, {.bounces = 0})[0].mean * 36, 1000, 0.2);
        QCOMPARE(luxFrom(panel, {2, 1.18, 0}, {-1, 0, 0}), 0);
    }

    void pointLightsAddUp()
    {
        VERIFY_NEAR(readAt({.lights = std::vector(64, pointLight({0, 2, 0}, 100))}, dvec3(0)).lux, 1600, 0.01);
        Light bulb = pointLight({0, 2, 0}, 1000 / (4 * pi));
        for (const double kelvin : {2700, 6500}) {
            bulb.temperature = kelvin;
            VERIFY_NEAR(luxFrom(bulb, dvec3(0)), 19.89, 0.01);
        }
        Light ranged = pointLight({0, 5, 0}, 100);
        ranged.range = 10;
        VERIFY_NEAR(luxFrom(ranged, dvec3(0)), 3.75, 1e-4);
    }

    void lowSunHoldsAtAnyScaleAndPlace()
    {
        const double height = glm::radians(10.0);
        for (const auto& [scale, offset] : {std::pair(0.01, 0.0), {1, 0}, {100, 0}, {1, 3e6}}) {
            const dvec3 foot(offset);
            const Scene scene{.objects = {matte(Shape::Plane, dvec3(40 * scale), foot, 0),
                                          matte(Shape::Box, dvec3(scale), foot + scale / 2 * up, 0)},
                              .lights = {sunLight({std::cos(height), -std::sin(height), 0}, 1000)}};
            VERIFY_WITHIN_PERCENT(readAt(scene, foot + scale * dvec3(-0.501, 0, 0)).lux, 1000 * std::sin(height), 0.01);
            QCOMPARE(readAt(scene, foot + scale * dvec3(0.501, 0, 0)).lux, 0);
        }
    }

    void goboIsSeenAsFromBehindTheLight()
    {
        Light spot = spotLight(dvec3(0), {0, 0, -1}, 1000, 45);
        const double open = luxFrom(spot, {0.5, 0, -1}, {0, 0, 1});
        spot.gobo.image = stripes({0xff000000, 0xff00ff00});
        VERIFY_NEAR(luxFrom(spot, {-0.5, 0, -1}, {0, 0, 1}), 0, 1e-3);
        VERIFY_WITHIN_PERCENT(luxFrom(spot, {0.5, 0, -1}, {0, 0, 1}), 0.7152 * open, 0.01);
        QCOMPARE(luxFrom(spot, {0.5, 0, 1}, {0, 0, -1}), 0);
    }

    void luminairePlanesTurnFromAcross()
    {
        const Light fitting = luminaire({0, 2, 0}, [](double plane, double) {
            return plane == 0 ? 800 : plane == 90 ? 400 : 200;
        });
        VERIFY_NEAR(luxFrom(fitting, {2, 0, 0}), 70.71, 0.01);
        VERIFY_NEAR(luxFrom(fitting, {0, 0, -2}), 35.36, 0.01);
        VERIFY_NEAR(luxFrom(fitting, {0, 0, 2}), 17.68, 0.01);
    }

    void penumbraIsThePartOfThePanelInView()
    {
        const Scene scene{.objects = {matte(Shape::Plane, dvec3(4), {2, 1, 0}, 0)},
                          .lights = {areaLight(2.0 * up, down, {1, 1}, 3141.6)}};
        VERIFY_WITHIN_PERCENT(readAt(scene, dvec3(0)).lux, 230.84 / 2, 0.3);
    }

    void cie52()
    {
        const Light source = luminaire({0, 3, 0}, cosineCandela);
        for (const double x : {0.25, 0.75, 1.25, 1.75})
            VERIFY_WITHIN_PERCENT(luxFrom(source, {x, 0, 0.75}), 9000 / std::pow(9 + x * x + 0.75 * 0.75, 2), 0.05);
    }

    void cie53()
    {
        const Scene scene{.objects = {matte(Shape::Box, {4, 3, 4}, {0, 1.5, 0}, 0)},
                          .lights = {areaLight({0, 3, 0}, down, {1, 1}, 1000 * pi)}};
        verifyRow(scene, {0, 0, 0.25}, {0, 0, 0.5}, up, 1, {105.778, 95.667, 79.255, 61.424});
        verifyRow(scene, {0, 0.25, -2}, {0, 0.5, 0}, {0, 0, 1}, 1, {40.002, 53.404, 69.061, 81.323, 75.194, 32.677});
    }

    void cie56()
    {
        const Scene scene{.objects = {matte(Shape::Plane, dvec3(4), dvec3(0), 0.3)}, .lights = {sunLight(down, 1000)}};
        verifyRow(scene, {0, 3, 0.25}, {0, 0, 0.5}, down, 3, {35.567, 33.976, 30.939, 26.795});
        verifyRow(scene, {0, 0.75, -2}, {0, 0.5, 0}, {0, 0, 1}, 3, {35.901, 27.992, 21.639, 16.716, 12.967});
    }

    void cie57()
    {
        Scene scene{.objects = {matte(Shape::Plane, {4, 1, 3}, {0, 1.5, 2}, 0.6),
                                matte(Shape::Box, {4, 1, 0.2}, {0, 0.5, 0.6}, 0)},
                    .lights = {areaLight({0, 1.5, 1}, {0, 0, 1}, {4, 3}, 12000, 0)}}; // Past the obstacle.
        scene.objects[0].rotation.x = 90;
        verifyRow(scene, {0, 0.25, -2}, {0, 0.5, 0}, {0, 0, 1}, 6, {7.079, 10.317, 13.322, 15.399, 16.330, 16.071});
        verifyRow(scene, {0, 0, -1.75}, {0, 0, 0.5}, up, 6, {3.382, 3.629, 3.013, 0, 0});
    }

    void cie58()
    {
        for (const double reflectance : {0.0, 0.2, 0.5, 0.8, 0.9, 0.95}) {
            // By symmetry, a quarter of the floor stands for the whole cube.
            Scene scene = closedCube(reflectance);
            scene.meters = {gridMeter({1, 0, 1}, up, {2, 2}, {8, 8})};
            const MeterReading reading = measure(scene)[0];
            VERIFY_WITHIN_PERCENT(reading.mean, 104.167 / (1 - reflectance), 0.5);
            QCOMPARE(reading.unsettled, 0);
        }
        VERIFY_WITHIN_PERCENT(readAt(closedCube(0.8), dvec3(0)).lux, 630.0, 0.5);
        VERIFY_WITHIN_PERCENT(readAt(closedCube(0.8), {1.75, 0, 1.75}).lux, 431.2, 0.5);
    }

    void bouncesCanBeLimited()
    {
        Scene scene = closedCube(0.8);
        scene.meters = {gridMeter({1, 0, 1}, up, {2, 2}, {8, 8})};
        for (const int bounces : {0, 1, 5})
            VERIFY_WITHIN_PERCENT(measure(scene, {.bounces = bounces})[0].mean,
                                  104.167 * (1 - std::pow(0.8, bounces + 1)) / 0.2, 0.5);
    }

    void perfectWhiteRoomEndsUnsettled()
    {
        const PointReading reading = readAt(closedCube(1), dvec3(0));
        QVERIFY(!reading.settled);
        QVERIFY(std::isfinite(reading.lux) && reading.lux > 104.167 / (1 - 0.99));
    }

    /// In a sphere, bounced light is the same everywhere, whatever the source: flux · ρ / (area · (1 - ρ)).
    void integratingSphereWeighsAnyLight()
    {
        Light bulb = pointLight({0, 1.9, 0}, 100);
        bulb.radius = 0.02;
        Light soft = spotLight({0.5, 0, 0}, {1, 1, 0}, 1000, 40);
        soft.exponent = 20;
        soft.softness = 0.5;
        Light fitting = luminaire({0, -1.7, 0}, [](double plane, double gamma) {
            return cosineCandela(0, gamma) * (2 + std::sin(glm::radians(plane)));
        });
        fitting.size = {0.1, 0.1};
        const std::vector<Light> lights = {bulb,
                                           soft,
                                           fitting,
                                           spotLight(dvec3(0), {1, 0, 1}, 1e7, 0.3),
                                           areaLight({0, 0, 1.8}, {0, 0, 1}, {1, 0.05}, 900),
                                           areaLight({0, 0, -1}, {1, 0, 0}, {0.3, 0.3}, 900, 10),
                                           areaLight({0, 0, -1}, {-1, 0, 0}, {0.1, 0.1}, 900, 0)};
        std::vector<std::vector<Light>> rigs(1);
        for (const Light& light : lights) {
            rigs[0].insert(rigs[0].end(), 5, light);
            rigs.push_back({light});
        }
        for (const std::vector<Light>& rig : rigs) {
            const Scene scene{.objects = {matte(Shape::Sphere, dvec3(4), dvec3(0), 0.6)}, .lights = rig};
            double lumens = 0;
            for (const Light& light : rig)
                lumens += lumensOf(light);
            const dvec3 inwards = normalize(dvec3(1, -0.3, 0.2));
            const PointReading all = readAt(scene, -1.99 * inwards, inwards);
            QVERIFY(all.settled);
            VERIFY_WITHIN_PERCENT(all.lux - readAt(scene, -1.99 * inwards, inwards, {.bounces = 0}).lux,
                                  lumens * 0.6 / (16 * pi * 0.4), 0.5);
        }
    }

    void texturesAndGlassColourTheBounce()
    {
        // A pin spot's patch is a small Lambertian source, which gives flux · ρ / (π h²) straight above it.
        Material paint{.color = dvec3(1), .specular = 0};
        paint.colorTexture.image = stripes({0xffff0000, 0xffff0000, 0xff00ff00, 0xff00ff00});
        Scene scene{.objects = {texturedSquare(paint)}, .lights = {spotLight({0.25, 2, 0}, down, 1e7, 0.5)}};
        const double white = lumensOf(scene.lights[0]) / (pi * 9);
        VERIFY_WITHIN_PERCENT(readAt(scene, {0.25, 3, 0}, down).lux, 0.7152 * white, 0.3);
        scene.objects.push_back(matte(Shape::Plane, dvec3(9), up, 0.5));
        scene.objects.back().material->transmission = 1;
        VERIFY_WITHIN_PERCENT(readAt(scene, {0.25, 3, 0}, down).lux, 0.7152 * white / 4, 0.3);
    }

    void sunThroughAWindowIsFound()
    {
        // A 10 cm hole in a vast black roof lets 1000 lm on to the floor: again a small Lambertian source.
        Scene scene{.objects = {matte(Shape::Plane, dvec3(100), dvec3(0), 0.5)}, .lights = {sunLight(down, 100000)}};
        scene.lights[0].diameter = 0;
        for (const dvec3& side : {dvec3(1, 0, 0), dvec3(-1, 0, 0), dvec3(0, 0, 1), dvec3(0, 0, -1)})
            scene.objects.push_back(matte(Shape::Plane, dvec3(200), 100.05 * side + 3.0 * up, 0));
        const PointReading reading = readAt(scene, {0, 2, 0}, down);
        QVERIFY(reading.settled);
        VERIFY_WITHIN_PERCENT(reading.lux, 1000 * 0.5 / (pi * 4), 0.5);
    }

    void ambientAndGlowAreNotLux()
    {
        Scene scene = closedCube(0.5);
        const double plain = readAt(scene, dvec3(0), up, {}).lux;
        scene.ambient.illuminance = 500;
        scene.objects[0].material->emissive = dvec3(500);
        QCOMPARE(readAt(scene, dvec3(0), up, {}).lux, plain);
    }

    void statedErrorsAreHonest()
    {
        // Every point of a sphere reads the same, so their scatter is the true error.
        Scene scene{.objects = {matte(Shape::Sphere, dvec3(4), dvec3(0), 0.6)},
                    .lights = {spotLight(dvec3(0), down, 1000, 40)}};
        for (int i = 0; i < 300; ++i) {
            const dvec3 outwards(std::cos(i), 0, std::sin(i));
            scene.meters.push_back(pointMeter(1.99 * outwards, -outwards));
        }
        const double exact = lumensOf(scene.lights[0]) * 0.6 / (16 * pi * 0.4);
        double actual = 0;
        double stated = 0;
        for (const MeterReading& reading : measure(scene, {.precision = 1})) {
            QVERIFY(reading.worstError <= 1);
            actual += std::pow(reading.mean - exact, 2);
            stated += std::pow(reading.meanError, 2);
        }
        VERIFY_WITHIN_PERCENT(std::sqrt(stated), std::sqrt(actual), 20);
    }

    void threadsDoNotChangeTheResult()
    {
        Scene scene = closedCube(0.7);
        scene.lights.push_back(spotLight({1, 3, 0}, down, 20000, 5));
        scene.meters = {gridMeter(up, up, {3, 3}, {3, 3})};
        const auto readWith = [&](int threads) {
            return tbb::task_arena(threads).execute([&] { return measure(scene)[0].points; });
        };
        QVERIFY(std::ranges::equal(readWith(1), readWith(2), {}, &PointReading::lux, &PointReading::lux));
    }

    void gridsFollowTheStandardAndHaveALimit()
    {
        Meter meter = gridMeter(dvec3(0), up, {10, 5.5}, {1000, 101});
        QVERIFY_THROWS_EXCEPTION(Error, measure({.meters = {meter}}));
        meter.points.reset();
        QVERIFY(cellsOf(meter) == ivec2(10, 6));
        meter.size = {2000, 1000}; // The spacing stops at 10 m.
        QVERIFY(cellsOf(meter) == ivec2(200, 100));
        meter.size = {1, 2}; // From a ratio of 2, it is that of the shorter side: 0.2 m.
        QVERIFY(cellsOf(meter) == ivec2(5, 10));
        meter.maintenance = 0.8;
        VERIFY_NEAR(measure({.lights = {sunLight(down, 1000)}, .meters = {meter}})[0].min, 800, 1e-3);
        QCOMPARE(measure({.meters = {meter}})[0].uniformity, 0);
    }

    void officeAgreesWithRadiance()
    {
        QFile file(sourcePath("tests/data/accuracy/office.radiance.json"));
        QVERIFY(file.open(QIODevice::ReadOnly));
        const QJsonArray meters = QJsonDocument::fromJson(file.readAll())["meters"].toArray();
        const std::vector<MeterReading> readings =
            measure(readProject(sourcePath("tests/data/accuracy/office.lamp")).scene);
        QCOMPARE(std::ssize(readings), meters.size());
        for (int i = 0; i < meters.size(); ++i) {
            VERIFY_WITHIN_PERCENT(readings[i].mean, meters[i]["mean"].toDouble(), 0.5);
            const QJsonArray points = meters[i]["points"].toArray();
            QCOMPARE(std::ssize(readings[i].points), points.size());
            for (int j = 0; j < points.size(); ++j) {
                for (int axis = 0; axis < 3; ++axis)
                    VERIFY_NEAR(readings[i].points[j].position[axis], points[j]["position"][axis].toDouble(), 1e-5);
                VERIFY_WITHIN_PERCENT(readings[i].points[j].lux, points[j]["lux"].toDouble(), 2.5);
            }
        }
    }
};

QTEST_GUILESS_MAIN(LuxTest)
#include "lux_test.moc"
