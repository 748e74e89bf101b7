#include "render/lights/flux_table.h"
#include "render/trace/sampler.h"
#include "tests/support/dice.h"
#include "tests/support/seeds.h"
#include "tests/trace/readings.h"

using namespace lampwright;
using namespace lampwright::test;

/// Every body and distribution against plain sums, and lights in the surfaces that hold them.
class LightModelTest : public QObject, Dice {
    Q_OBJECT

    Light anyLuminaire(bool isRound)
    {
        const double width = between(10, 70);
        const double lean = between(0, 0.6);
        const double uplight = below(2) * 0.3;
        return luminaire(
            dvec3(0),
            [=](double plane, double gamma) {
                const double sine = std::sin(glm::radians(gamma));
                return 1000 *
                       (std::exp(-std::pow(gamma / width, 2)) * (1 + lean * sine * std::cos(glm::radians(plane))) +
                        uplight * sine * sine);
            },
            isRound);
    }

    /// Of 1 lumen. `leastPower` is that of ten, for its width in metres.
    Light anyAreaLight(int seed, float leastPower, float leastSpread)
    {
        const dvec2 size = std::pow(10.0, between(leastPower, 0.3)) * dvec2(1, between(0.2, 1));
        Light light = areaLight(dvec3(0), anyDirection(), size, 1, seed % 2 ? 90 : between(leastSpread, 89));
        light.shape = static_cast<AreaShape>(seed % 3);
        if (isTube(light))
            light.size->y /= 8;
        return light;
    }

    /// Of 1 lumen, from the definitions: each point of its surface is equally bright from all sides within the spread.
    static double summedLux(const Light& light, const dvec3& receiver, const dvec3& normal)
    {
        constexpr unsigned count = 16384;
        const Aim aim = aimOf(light.direction);
        const dvec2 size = sizeOf(light);
        const double spread = isTube(light) ? pi / 2 : glm::radians(light.spread);
        double sum = 0;
        for (unsigned i = 0; i < count; ++i) {
            const vec2 u = Sampler{1, i}.pair(0);
            const dvec2 flat = size * (light.shape == AreaShape::Disc ? dvec2(discPoint(u)) / 2.0 : dvec2(u) - 0.5);
            const dvec3 facing = isTube(light)
                                     ? std::cos(2 * pi * u.y) * aim.direction + std::sin(2 * pi * u.y) * aim.up
                                     : aim.direction;
            const dvec3 way = flat.x * aim.across + (isTube(light) ? size.y / 2 * facing : flat.y * aim.up) - receiver;
            const dvec3 toLight = normalize(way);
            if (const double cosine = -dot(toLight, facing); cosine > std::cos(spread))
                sum += cosine * std::max(dot(toLight, normal), 0.0) / dot(way, way);
        }
        return sum / (count * pi * std::pow(std::sin(spread), 2));
    }

    static double sampledLux(const Emitter& emitter, const vec3& toLight, const vec3& normal,
                             const std::optional<GlossLobe>& lobe = {})
    {
        constexpr unsigned count = 65536;
        double sum = 0;
        for (unsigned i = 0; i < count; ++i) {
            const vec2 u = Sampler{2, i}.pair(0);
            const Arrival arrival = lobe ? emitter.sample(toLight, *lobe, u) : emitter.sample(toLight, u);
            sum += arrival.illuminance.x * std::max(dot(arrival.direction, normal), 0.0F);
        }
        return sum / count;
    }

    /// A black slab whose underside is at y = 3, over a black floor.
    static Scene underCeiling(const Light& light, bool isSheet)
    {
        return {.objects = {isSheet ? matte(Shape::Plane, dvec3(12), {0, 3, 0}, 0)
                                    : matte(Shape::Box, {12, 0.2, 12}, {0, 3.1, 0}, 0),
                            matte(Shape::Plane, dvec3(12), dvec3(0), 0)},
                .lights = {light}};
    }

private slots:
    void areaLightsMatchASumOverTheirSurface_data() { addSeedRows(150); }

    void areaLightsMatchASumOverTheirSurface()
    {
        QFETCH(int, seed);
        reseed(seed);
        const Light light = anyAreaLight(seed, -2.5, 5);
        const Emitter emitter = emitterOf(light);
        const vec3 receiver = between(0.3, 4) * normalize(anyDirection() + emitter.axes[2]);
        const vec3 normal = normalize(anyDirection() - 0.5F * emitter.axes[2]);

        const double summed = summedLux(light, receiver, normal);
        const double tolerance = 0.003 * summed + 5e-4 * emitter.intensity({0, 0, 1}).x / dot(receiver, receiver);
        VERIFY_NEAR(emitter.illuminance(-receiver, normal).x, summed, tolerance);
        VERIFY_NEAR(sampledLux(emitter, -receiver, normal), summed, tolerance);

        const Arrival picked = emitter.sample(-receiver, {0.4, 0.6});
        if (picked.illuminance.x > 0)
            VERIFY_WITHIN_PERCENT(emitter.along(-receiver, picked.direction).density, picked.density, 0.1);
    }

    void aimingByALobeKeepsALightsLux_data() { addSeedRows(60); }

    void aimingByALobeKeepsALightsLux()
    {
        QFETCH(int, seed);
        reseed(seed);
        const Light light = anyAreaLight(seed, -3, 30);
        const Emitter emitter = emitterOf(light);
        const vec3 receiver = between(0.3, 4) * normalize(0.5F * anyDirection() + emitter.axes[2]);
        const vec3 normal = -emitter.axes[2];
        const glm::mat3 axes = axesAround(normalize(0.3F * anyDirection() - normalize(receiver)));
        const bool isWide = seed % 5 == 0;
        const float width = isWide ? between(0.3, 1) : between(0.004, 0.3);
        const GlossLobe lobe{axes[2], {axes[0] / width, axes[1] / (width * between(0.4, 1))}, isWide ? 1 : 0.5F};

        const double summed = summedLux(light, receiver, normal);
        VERIFY_NEAR(sampledLux(emitter, -receiver, normal, lobe), summed,
                    0.003 * summed + 5e-4 / dot(receiver, receiver));
    }

    void aLuminaireEqualsItsPieces_data() { addSeedRows(60); }

    void aLuminaireEqualsItsPieces()
    {
        QFETCH(int, seed);
        reseed(seed);
        Light whole = anyLuminaire(seed % 3 == 0);
        whole.direction = anyDirection();
        whole.size = double{between(0.1, 4)} * dvec2(1, seed % 5 ? between(0.02, 1) : 0);
        const Aim aim = aimOf(whole.direction);
        const dvec3 over = (aim.axes() * dvec3{between(-0.6, 0.6), between(-0.3, 0.3), 0}) * whole.size->x;
        const dvec3 point = over + std::pow(10.0, between(-1.2, 1)) * whole.size->x *
                                       normalize(aim.direction + 0.4 * dvec3(anyDirection()));
        const dvec3 normal = normalize(0.7 * dvec3(anyDirection()) - aim.direction);

        constexpr unsigned count = 32768;
        const Photometry& table = *whole.profile.photometry;
        double pieces = 0;
        for (unsigned i = 0; i < count; ++i) {
            const vec2 u = Sampler{1, i}.pair(0);
            const dvec2 at = *whole.size * (table.isRound ? dvec2(discPoint(u)) / 2.0 : dvec2(u) - 0.5);
            const dvec3 way = point - at.x * aim.across - at.y * aim.up;
            const double candela = table.candelaAt(glm::degrees(std::atan2(dot(way, aim.up), dot(way, aim.across))),
                                                   glm::degrees(std::acos(dot(normalize(way), aim.direction))));
            pieces += candela * std::max(-dot(normalize(way), normal), 0.0) / dot(way, way) / count;
        }
        const double tolerance = 0.01 * pieces + 1e-3 / dot(point, point);
        VERIFY_NEAR(directLuxAt({.lights = {whole}}, point, normal), pieces, tolerance);
        VERIFY_NEAR(sampledLux(emitterOf(whole), -point, normal), pieces, tolerance);
    }

    void raysCarryALightsLumens()
    {
        Light spot = spotLight(dvec3(0), downwards, 1, 25);
        spot.softness = 0.6;
        Light tube = areaLight(dvec3(0), downwards, {1, 0.1}, 1);
        tube.shape = AreaShape::Tube;
        for (const Light& light : {pointLight(dvec3(0), 1), spot, tube, anyLuminaire(false), anyLuminaire(true)}) {
            const Emitter emitter = emitterOf(light);
            const FluxTable table(emitter.distribution);
            double flux = 0;
            for (unsigned i = 0; i < 8192; ++i)
                flux += table.depart(emitter, Sampler{1, i}.pair(0), Sampler{1, i}.pair(2)).flux.x / 8192;
            VERIFY_WITHIN_PERCENT(flux, lumensOf(light), 0.2);
        }
    }

    void aLongTubeIsALineOfLight()
    {
        // All its flux crosses a cylinder round it.
        Light tube = areaLight(dvec3(0), downwards, {100, 0.03}, 1e5);
        tube.shape = AreaShape::Tube;
        for (const dvec3& outwards : {upwards, downwards, dvec3(0, 0, 1)})
            VERIFY_WITHIN_PERCENT(directLuxAt({.lights = {tube}}, 0.5 * outwards, -outwards), 1000 / (2 * pi * 0.5),
                                  0.1);
    }

    void aSunkLightLosesAndLeaksNothing_data()
    {
        QTest::addColumn<double>("height");
        QTest::addColumn<bool>("isSheet");
        for (const double height : {3.0, 2.9999, 2.998})
            for (const bool isSheet : {false, true})
                QTest::addRow("%g %s", height, isSheet ? "sheet" : "slab") << height << isSheet;
    }

    void aSunkLightLosesAndLeaksNothing()
    {
        QFETCH(double, height);
        QFETCH(bool, isSheet);
        const dvec3 place(0.3, height, 0.2);
        const dvec3 tilted = normalize(dvec3(0.4, -1, 0.3));
        std::vector lights{pointLight(place, 100),
                           spotLight(place, tilted, 100, 70),
                           areaLight(place, tilted, {0.06, 0.04}, 300),
                           areaLight(place, tilted, {0.06, 0.06}, 300),
                           areaLight(place, downwards, {0.6, 0.6}, 300),
                           pointLight(place, 100)};
        lights[0].radius = lights[1].radius = 0.05;
        lights[3].shape = AreaShape::Disc;
        for (const Light& light : lights) {
            const Scene scene = underCeiling(light, isSheet);
            VERIFY_WITHIN_PERCENT(directLuxAt(scene, {1, 0, 0}), directLuxAt({.lights = {light}}, {1, 0, 0}), 1);
            for (const dvec3& above : {dvec3(0.3, 3.5, 0.2), dvec3(3, 3.3, 2), dvec3(-3, 3.3, -2)})
                QCOMPARE(readAt(scene, above, place - above).lux, 0);
        }
    }

    void theClearHalfOfAPanelGivesItsWholeOutput()
    {
        const Light sunk = areaLight({0, 3, 0}, {0, -1, 1}, {0.6, 1.2}, 3000);
        Light half = sunk;
        half.size->y = 0.6;
        half.position += 0.3 * normalize(dvec3(0, -1, -1));
        for (const dvec3& point : {dvec3(0, 0, 3), dvec3(1, 2, 0.5), dvec3(0, 0, -1)})
            VERIFY_WITHIN_PERCENT(directLuxAt(underCeiling(sunk, false), point), directLuxAt({.lights = {half}}, point),
                                  0.5);
    }

    void theClearHalfOfATubeGivesItsWholeOutput()
    {
        // Twice as bright, and as wide from below.
        Light tube = areaLight({0, 3, 0}, {0, 0, 1}, {1.2, 0.04}, 3000);
        tube.shape = AreaShape::Tube;
        const Scene scene = underCeiling(tube, true);
        VERIFY_WITHIN_PERCENT(directLuxAt(scene, dvec3(0)), 2 * directLuxAt({.lights = {tube}}, dvec3(0)), 1);
        QCOMPARE(directLuxAt(scene, {0, 4, 0.5}, downwards), 0);
    }

    void aRodThroughAPanelOnlyShadesIt()
    {
        Scene scene{.lights = {areaLight({0, 2, 0}, downwards, {2, 2}, 3000)}};
        const double open = directLuxAt(scene, {-1.5, 0, 0});
        scene.objects = {matte(Shape::Box, {0.01, 0.2, 0.01}, {0.3, 2, 0}, 0)};
        VERIFY_WITHIN_PERCENT(directLuxAt(scene, {-1.5, 0, 0}), open, 0.3);
    }
};

QTEST_GUILESS_MAIN(LightModelTest)
#include "light_model_test.moc"
