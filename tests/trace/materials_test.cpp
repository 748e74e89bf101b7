#include "render/trace/vertex.h"
#include "tests/support/dice.h"
#include "tests/support/seeds.h"
#include "tests/trace/readings.h"

using namespace lampwright;
using namespace lampwright::test;

/// What surfaces do with light: they make none, glass follows its angle, and mirrors throw beams.
class MaterialsTest : public QObject, Dice {
    Q_OBJECT

    static Vertex vertexOf(const glsl::Finish& finish, const vec3& toView, const Shade& shade = {})
    {
        return {{vec3(0), {0, 0, 1}, {0, 0, 1}}, toView, {.finish = finish, .alpha = 1}, shade};
    }

    static double albedoOf(const Vertex& vertex)
    {
        constexpr unsigned count = 8192;
        double sum = 0;
        for (unsigned i = 0; i < count; ++i) {
            const vec3 direction = vertex.scatter(Sampler{2, i}.pair(0));
            sum += vertex.response(direction).sum().x / (vertex.density(direction) + glsl::TINY);
        }
        return sum / count;
    }

    static Object sheetOf(const Material& material, const dvec3& size, const dvec3& position,
                          const dvec3& rotation = dvec3(0))
    {
        Object sheet = shapeAt(Shape::Plane, position, size);
        sheet.material = material;
        sheet.rotation = rotation;
        return sheet;
    }

    static Material mirror(double roughness = 0) { return {.color = dvec3(1), .roughness = roughness, .metallic = 1}; }

private slots:
    void whiteNeitherGainsNorLoses_data() { addSeedRows(120); }

    void whiteNeitherGainsNorLoses()
    {
        QFETCH(int, seed);
        reseed(seed);
        const glsl::Finish finish{vec3(1), between(0, 1), static_cast<float>(seed % 3) / 2,
                                  seed % 4 ? 1 : between(0, 1)};
        const float cosine = between(0.03, 1);
        const Shade shade{seed % 5 ? 0 : between(0, 1)};
        const double albedo = albedoOf(vertexOf(finish, {std::sqrt(1 - cosine * cosine), 0, cosine}, shade));
        QVERIFY2(albedo > 0.97 && albedo < 1.002, qPrintable(QString::number(albedo)));
    }

    void scatteringMatchesItsDensityAndWorksBothWays()
    {
        for (int trial = 0; trial < 12; ++trial) {
            const glsl::Finish finish{vec3(between(0, 1)), between(0.35, 1), static_cast<float>(trial % 3) / 2, 1};
            const vec3 toView = normalize(vec3(0, 0, 1) + 0.95F * anyDirection());
            const Vertex vertex = vertexOf(finish, toView);
            constexpr unsigned count = 32768;
            double evenly = 0;
            for (unsigned i = 0; i < count; ++i) {
                const vec2 u = Sampler{2, i}.pair(0);
                evenly += vertex.response({discPoint({1 - u.x * u.x, u.y}), u.x}).sum().x * 2 * pi / count;
            }
            VERIFY_WITHIN_PERCENT(albedoOf(vertex), evenly, 0.5);

            const vec3 toLight = normalize(vec3(0, 0, 1) + 0.95F * anyDirection());
            VERIFY_WITHIN_PERCENT(vertex.response(toLight).sum().x / toLight.z,
                                  vertexOf(finish, toLight).response(toView).sum().x / toView.z, 0.01);
        }
    }

    void polishAndTheRestAddUp()
    {
        for (int trial = 0; trial < 12; ++trial) {
            const glsl::Finish finish{vec3(between(0, 1)), between(0.1, 0.38), static_cast<float>(trial % 3) / 2, 1};
            const Vertex vertex = vertexOf(finish, normalize(vec3(0, 0, 1) + 0.95F * anyDirection()));
            const vec3 toLight = normalize(vec3(0, 0, 1) + 0.95F * anyDirection());
            VERIFY_WITHIN_PERCENT(vertex.polishAlone().response(toLight).sum().x +
                                      vertex.withoutPolish().response(toLight).sum().x,
                                  vertex.response(toLight).sum().x, 0.001);

            constexpr unsigned count = 8192;
            double mirrored = 0;
            for (unsigned i = 0; i < count; ++i)
                mirrored += vertex.mirrored(Sampler{3, i}.pair(0)).reflectance.x / count;
            VERIFY_WITHIN_PERCENT(mirrored + albedoOf(vertex.withoutPolish()), albedoOf(vertex), 0.5);
        }
    }

    /// The values are those of Radiance's `glass`.
    void glassFollowsItsAngle()
    {
        struct Row {
            double headOn, degrees, passed, reflected;
        };
        for (const auto [headOn, degrees, passed, reflected] : {Row{0.88, 0, 0.88, 0.0785},
                                                                {0.88, 40, 0.8676, 0.0868},
                                                                {0.88, 60, 0.7999, 0.15},
                                                                {0.88, 80, 0.4235, 0.5243},
                                                                {0.65, 50, 0.5959, -1},
                                                                {0.65, 85, 0.1184, -1}}) {
            const double angle = glm::radians(degrees);
            for (const Shape shape : {Shape::Plane, Shape::Box}) {
                Scene scene{.objects = {sheetOf({.color = dvec3(headOn), .roughness = 0, .transmission = 1},
                                                {200, 0.006, 200}, upwards)},
                            .lights = {sunLight({std::sin(angle), -std::cos(angle), 0}, 1000 / std::cos(angle))}};
                scene.objects[0].shape = shape;
                scene.lights[0].diameter = 0;
                VERIFY_WITHIN_PERCENT(readAt(scene, dvec3(0)).lux, 1000 * passed, 0.1);
                if (reflected > 0)
                    VERIFY_WITHIN_PERCENT(readAt(scene, 2.0 * upwards, downwards).lux, 1000 * reflected, 1);
                scene.objects[0].material->specular = 0;
                VERIFY_WITHIN_PERCENT(readAt(scene, dvec3(0)).lux, 1000 * headOn, 0.01);
            }
        }
    }

    void glassPassesAndReflectsNoMoreThanItGets_data() { addSeedRows(24); }

    void glassPassesAndReflectsNoMoreThanItGets()
    {
        QFETCH(int, seed);
        reseed(seed);
        const Material glass{.color = dvec3(1),
                             .roughness = between(0, 1),
                             .metallic = seed % 4 ? 0 : 0.5,
                             .transmission = seed % 2 ? 1 : between(0, 1)};
        const double cosine = between(0.1, 1);
        const Scene scene{.objects = {sheetOf(glass, dvec3(1000), dvec3(0))},
                          .lights = {sunLight({std::sqrt(1 - cosine * cosine), -cosine, 0}, 1000 / cosine)}};
        const PointReading reflected = readAt(scene, 0.1 * upwards, downwards, {.precision = 1});
        const double sum = directLuxAt(scene, 0.1 * downwards) + reflected.lux;
        QVERIFY2(sum < 1001 + 3 * reflected.error && sum > 1000 * cosine, qPrintable(QString::number(sum)));
    }

    void eachPaneOfOneMeshCounts()
    {
        // Two boxes, and then two sheets that each have a second face for their back.
        for (const Shape shape : {Shape::Box, Shape::Plane}) {
            Mesh mesh;
            for (const float height : {1.0F, 3.0F}) {
                const auto first = static_cast<unsigned>(mesh.positions.size());
                for (const vec3& position : meshOf(shape)->positions) {
                    mesh.positions.push_back(position + vec3(0, height, 0));
                    mesh.bounds.include(dvec3(mesh.positions.back()));
                }
                mesh.normals.insert(mesh.normals.end(), meshOf(shape)->normals.begin(), meshOf(shape)->normals.end());
                for (const glm::uvec3& triangle : meshOf(shape)->triangles) {
                    mesh.triangles.push_back(triangle + first);
                    if (shape == Shape::Plane)
                        mesh.triangles.push_back(glm::uvec3(triangle.z, triangle.y, triangle.x) + first);
                }
            }
            const Material glass{.color = dvec3(0.8), .specular = 0, .transmission = 1};
            Object panes;
            panes.model = {.path = "panes.glb",
                           .model = std::make_shared<Model>(
                               Model{{{std::make_shared<Mesh>(mesh), std::make_shared<Material>(glass)}}})};
            VERIFY_WITHIN_PERCENT(
                readAt({.objects = {panes}, .lights = {sunLight(downwards, 1000)}}, {0.1, 0, 0.2}).lux, 640, 0.01);
        }
    }

    void aMirrorShowsEveryLightsImage()
    {
        const dvec3 place(-1, 1, 0);
        const dvec3 aim(1, 1.2, 0);
        Light bulb = pointLight(place, 100);
        bulb.radius = 0.05;
        Light tube = areaLight(place, aim, {1, 0.03}, 1000);
        tube.shape = AreaShape::Tube;
        Light fitting = luminaire(place, [](double, double gamma) { return 180 - gamma; });
        fitting.size = {0.1, 1};
        for (const Light& light : {bulb, tube, fitting, spotLight(place, aim, 1000, 20),
                                   areaLight(place, aim, {0.1, 0.1}, 500, 30), areaLight(place, aim, {2, 1}, 500, 0)}) {
            const Scene scene{.objects = {sheetOf(mirror(), dvec3(40), {0, 3, 0})}, .lights = {light}};
            const PointReading reading = readAt(scene, {2, 1, 0.1});
            QVERIFY(reading.settled);
            const double image = directLuxAt({.lights = {light}}, {2, 5, 0.1}, downwards);
            QVERIFY(image > 1);
            VERIFY_WITHIN_PERCENT(reading.lux - directLuxAt(scene, {2, 1, 0.1}), image, 0.5);
        }
    }

    void aBrushedMirrorThrowsAllOfABeam()
    {
        // The sensors lie far outside the beam's image too. Together they get all that white metal reflects.
        for (const double roughness : {0.15, 0.35}) {
            Scene scene{.objects = {sheetOf(mirror(roughness), dvec3(4), {0, 1, 0})},
                        .lights = {spotLight({0, 0.5, 0}, upwards, 1000, 10)}};
            scene.lights[0].softness = 1;
            double flux = 0;
            constexpr int rings = 60;
            for (int ring = 0; ring < rings; ++ring) {
                const double angle = std::pow((ring + 0.5) / rings, 2) * pi / 2;
                const dvec3 outwards(std::sin(angle), -std::cos(angle), 0);
                const double lux = readAt(scene, upwards + 3.0 * outwards, -outwards, {.precision = 1}).lux;
                flux += lux * 2 * pi * 9 * std::sin(angle) * pi * (ring + 0.5) / (rings * rings);
            }
            VERIFY_WITHIN_PERCENT(flux, lumensOf(scene.lights[0]), 1.5);
        }
    }

    void aBeamThatIsFoundOnlyBlurredIsNotSettled()
    {
        // A periscope, with a fill that would settle at once.
        Scene scene{.objects = {sheetOf(mirror(), dvec3(0.4), {0, 1, 0}, {0, 0, 45}),
                                sheetOf(mirror(), dvec3(0.4), {0, 3, 0}, {0, 0, 45})},
                    .lights = {spotLight({-2, 1, 0}, {1, 0, 0}, 30000, 1), pointLight({1, 3.5, 0}, 300)}};
        const PointReading inBeam = readAt(scene, {2, 3, 0}, {-1, 0, 0}, {});
        QVERIFY(!inBeam.settled && inBeam.isBlurred);
        QVERIFY(readAt(scene, {2, 3, 2}, {-1, 0, 0}, {}).settled);

        // The inside of a polished drum.
        scene.objects = {shapeAt(Shape::Cylinder, dvec3(0), {4, 3, 4})};
        scene.objects[0].material = mirror();
        scene.objects[0].material->color = dvec3(0.6);
        scene.lights = {spotLight({0, 0, 0.5}, {1, 0, 0}, 30000, 5)};
        QVERIFY(!readAt(scene, {1, 0, 0}, {1, 0, 0}, {}).settled);
    }

    void aPolishedBallSpreadsALightEvenly()
    {
        // It sends the flux that it catches, π r² · E, equally all ways.
        Scene scene{.objects = {shapeAt(Shape::Sphere, dvec3(0), dvec3(1))},
                    .lights = {areaLight({0, 3, 0}, downwards, {1.2, 1.2}, 1.44e5, 0)}};
        scene.objects[0].material = mirror();
        const PointReading reading = readAt(scene, {12, 16, 0}, {-3, -4, 0}, {});
        QVERIFY(reading.settled);
        VERIFY_WITHIN_PERCENT(reading.lux, 1e5 * 0.25 / (4 * std::pow(20 - 0.35, 2)), 3);
    }
};

QTEST_GUILESS_MAIN(MaterialsTest)
#include "materials_test.moc"
