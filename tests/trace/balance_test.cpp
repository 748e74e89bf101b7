#include "render/rays/parallel.h"
#include "render/trace/meter_shares.h"
#include "tests/support/dice.h"
#include "tests/support/seeds.h"
#include "tests/trace/readings.h"

using namespace lampwright;
using namespace lampwright::test;

/// Light is neither made nor lost on its way, whether paths or photons find it.
class BalanceTest : public QObject, Dice {
    Q_OBJECT

    Material anyMaterial()
    {
        return {.color = dvec3(between(0.1, 0.8)),
                .roughness = below(3) ? between(0.1, 1) : 0,
                .metallic = below(4) ? 0.0 : 1.0,
                .specular = below(4) ? 1.0 : 0.0};
    }

    Light anyLight()
    {
        const dvec3 place = 0.4F * anyDirection();
        Light light;
        switch (below(4)) {
        case 0:
            light = pointLight(place, 100);
            break;
        case 1:
            light = spotLight(place, downwards, 500, between(60, 85));
            light.softness = 1;
            break;
        case 2:
            light = areaLight(place, downwards, {between(0.1, 0.8), between(0.05, 0.3)}, 1000);
            light.shape = static_cast<AreaShape>(below(3));
            break;
        default:
            light = luminaire(place, [](double, double gamma) { return 300 * std::exp(-gamma * gamma / 3000); });
            light.size = {between(0, 0.8), 0.1};
        }
        light.radius = below(2) * 0.05;
        light.direction = anyDirection();
        return light;
    }

    /// A pair of grids on each face of a box: the first looks out of it, and the second in.
    static std::vector<Meter> metersRound(const dvec3& centre, const dvec3& size, int cells)
    {
        std::vector<Meter> meters;
        for (int face = 0; face < 12; ++face) {
            const int axis = face / 4;
            const dvec3 outwards = dmat3(1)[axis] * (face / 2 % 2 ? -1.0 : 1.0);
            meters.push_back(gridMeter(centre + outwards * size / 2.0, face % 2 ? -outwards : outwards,
                                       {size[(axis + 1) % 3], size[(axis + 2) % 3]}, dvec2(cells)));
            meters.back().across = dmat3(1)[(axis + 1) % 3];
        }
        return meters;
    }

    static double fluxOn(const Meter& meter, const MeterReading& reading)
    {
        return reading.mean * meter.size->x * meter.size->y;
    }

    /// A bulb in a small white globe, in the middle of a sphere. The globe loses nothing, so the wall reads
    /// flux / (area · (1 - ρ)). Paths would have to find the globe by chance.
    static Scene globeInSphere(int points)
    {
        Scene scene{
            .objects = {matte(Shape::Sphere, dvec3(4), dvec3(0), 0.6), matte(Shape::Sphere, dvec3(0.1), dvec3(0), 1)},
            .lights = {pointLight(dvec3(0), 100)}};
        scene.objects[1].material->diffuseTransmission = 0.4;
        for (int i = 0; i < points; ++i) {
            const dvec3 outwards = normalize(dvec3(std::cos(i), std::cos(2.4 * i), std::sin(i)));
            scene.meters.push_back(pointMeter(1.99 * outwards, -outwards));
        }
        return scene;
    }

    static constexpr double globeLux = 100 / (1.99 * 1.99) + 100 / 4.0 * 0.6 / 0.4;

private slots:
    void aClosedRoomAbsorbsWhatItsLightsGive_data() { addSeedRows(8); }

    void aClosedRoomAbsorbsWhatItsLightsGive()
    {
        QFETCH(int, seed);
        reseed(seed);
        const dvec3 size(between(3, 5), 3, between(3, 5));
        Scene scene{.lights = {anyLight(), anyLight()}, .meters = metersRound(dvec3(0), size, 7)};
        for (int face = 0; face < 6; ++face) {
            dvec3 slab = size + 1.0;
            slab[face / 2] = 0.2;
            scene.objects.push_back(
                shapeAt(Shape::Box, scene.meters[2 * face].position + 0.101 * scene.meters[2 * face].direction, slab));
            scene.objects.back().material = anyMaterial();
        }
        // Neither of these absorbs anything.
        if (seed % 2) {
            scene.objects.push_back(matte(Shape::Plane, dvec3(1), {0, -0.9, 0}, 1));
            scene.objects.back().material->diffuseTransmission = 0.5;
        } else {
            scene.objects.push_back(matte(Shape::Sphere, dvec3(0.5), {0, 1, 0}, 1));
            scene.objects.back().material->transmission = 0.7;
        }

        const std::vector<MeterReading> readings = measure(scene, {.precision = 6});
        double absorbed = 0;
        for (size_t i = 0; i < readings.size(); i += 2) {
            QCOMPARE_LT(readings[i].mean, readings[i + 1].mean);
            absorbed += fluxOn(scene.meters[i + 1], readings[i + 1]) - fluxOn(scene.meters[i], readings[i]);
        }
        VERIFY_WITHIN_PERCENT(absorbed, lumensOf(scene.lights[0]) + lumensOf(scene.lights[1]), 2);
    }

    void aLampFlushWithAWhiteCeilingSendsAllItsLightDown()
    {
        Light bulb = pointLight({0, 1.5, 0}, 100);
        bulb.radius = 0.04;
        Light tube = areaLight(bulb.position, downwards, {0.3, 0.04}, 1000);
        tube.shape = AreaShape::Tube;
        for (const Light& light : {bulb, tube, areaLight(bulb.position, {1, -1, 0.3}, {0.2, 0.2}, 1000)}) {
            // Every way down from the ceiling crosses this dome of sensors once.
            Scene scene{.objects = {matte(Shape::Box, {9, 0.2, 9}, {0, 1.6, 0}, 1)}, .lights = {light}};
            constexpr int count = 200;
            for (int i = 0; i < count; ++i) {
                const double drop = (i + 0.5) / count;
                const double reach = std::sqrt(1 - drop * drop);
                const dvec3 outwards(reach * std::cos(2.39996 * i), -drop, reach * std::sin(2.39996 * i));
                scene.meters.push_back(pointMeter(light.position + 8.0 * outwards, -outwards));
            }
            double flux = 0;
            for (const MeterReading& reading : measure(scene, {.precision = 2}))
                flux += reading.mean * 2 * pi * 64 / count;
            VERIFY_WITHIN_PERCENT(flux, lumensOf(light), 1.5);
        }
    }

    void photonsFindWhatAShadeGivesAndKnowTheirError()
    {
        double actual = 0;
        double stated = 0;
        double mean = 0;
        const std::vector<MeterReading> readings = measure(globeInSphere(100));
        for (const MeterReading& reading : readings) {
            QVERIFY(reading.settled() && reading.points[0].sharedError > 0);
            actual += std::pow(reading.mean - globeLux, 2);
            stated += std::pow(reading.meanError, 2);
            mean += reading.mean / 100;
        }
        VERIFY_WITHIN_PERCENT(mean, globeLux, 0.5);
        // The points share their photons, and so much of their error.
        QVERIFY(stated > actual / 2 && stated < 4 * actual);
    }

    void aDarkRoomAbsorbsWhatComesThroughItsDoor()
    {
        // Two rooms of 3 m, with a hatch of 0.6 m between them.
        Scene scene{.objects = {matte(Shape::Box, {6, 3, 3}, dvec3(0), 0.5)},
                    .lights = {areaLight({-1.5, 0, 0}, {-1, 0.5, 0}, {0.5, 0.5}, 1e6)},
                    .meters = metersRound({1.5, 0, 0}, dvec3(2.999), 5)};
        for (const dvec3& side : {upwards, downwards, dvec3(0, 0, 1), dvec3(0, 0, -1)})
            scene.objects.push_back(matte(Shape::Box, dvec3(1e-4, 3, 3) - 1.8 * abs(side), 0.9 * side, 0.5));
        std::erase_if(scene.meters,
                      [](const Meter& meter) { return dot(meter.direction, meter.position - dvec3(1.5, 0, 0)) > 0; });
        const std::vector<MeterReading> readings = measure(scene, {.precision = 1});
        double absorbed = 0;
        for (size_t i = 0; i < readings.size(); ++i) {
            absorbed += 0.5 * fluxOn(scene.meters[i], readings[i]);
            QVERIFY(readings[i].settled());
        }
        QVERIFY(readings[1].points[0].sharedError > 0);
        absorbed += 0.5 * 0.36 * readings[1].points[12].lux; // The hatch, which keeps nothing in.

        scene.meters = {gridMeter(dvec3(0), {-1, 0, 0}, {0.6, 0.6}, {3, 3})};
        VERIFY_WITHIN_PERCENT(absorbed, 0.36 * measure(scene)[0].mean, 1.5);
    }

    void photonsDependOnNeitherThreadsNorOrder()
    {
        Scene scene = globeInSphere(20);
        const auto luxWith = [&](int threads, size_t meter) {
            return tbb::task_arena(threads).execute([&] { return measure(scene, {.precision = 1})[meter].points[0]; });
        };
        const PointReading first = luxWith(1, 0);
        QVERIFY(first.sharedError > 0);
        std::ranges::reverse(scene.meters);
        QCOMPARE(luxWith(2, 19).lux, first.lux);
    }

    void photonSharesMixAndOutlastInterruptions()
    {
        Scene scene = globeInSphere(30);
        scene.lights.push_back(pointLight({0.01, 0, 0}, 100));
        MeterShares shares({.precision = 2});
        shares.update(scene);
        for (int attempt = 0; !shares.isDone(); ++attempt) {
            std::stop_source stop;
            std::atomic<int> reports = 0;
            try {
                shares.settle({stop.get_token(), [&](double) {
                                   if (++reports == 15 * attempt)
                                       stop.request_stop();
                               }});
            } catch (const Cancelled&) {
                continue;
            }
        }
        const std::uint64_t rays = shares.rayCount();
        scene.lights[1].dimmer = 0.5;
        shares.update(scene);
        QVERIFY(shares.isDone() && shares.rayCount() == rays);
        double mean = 0;
        for (const MeterReading& reading : shares.readings())
            mean += reading.mean / 30;
        VERIFY_WITHIN_PERCENT(mean, 1.5 * globeLux, 1);
    }
};

QTEST_GUILESS_MAIN(BalanceTest)
#include "balance_test.moc"
