#include "render/rays/ray_scene.h"
#include "render/trace/light_set.h"
#include "tests/support/compare.h"
#include "tests/support/dice.h"
#include "tests/support/scenes.h"

using namespace lampwright;
using namespace lampwright::test;

/// Ray queries, and the choosing of random numbers and lights.
class RaysTest : public QObject, Dice {
    Q_OBJECT

    /// Down through the world's point (x, 0, 0).
    static Segment downAt(const RayScene& rays, double x) { return {dvec3(x, 5, 0) - rays.origin(), {0, -1, 0}}; }

private slots:
    void shutBoxHoldsEveryRay_data()
    {
        QTest::addColumn<double>("scale");
        QTest::addColumn<double>("offset");
        QTest::newRow("small") << 0.01 << 0.0;
        QTest::newRow("large") << 100.0 << 0.0;
        QTest::newRow("far away") << 1.0 << 5e6;
    }

    void shutBoxHoldsEveryRay()
    {
        QFETCH(double, scale);
        QFETCH(double, offset);
        Object box = matte(Shape::Box, scale * dvec3(4, 3, 5), dvec3(offset), 0.5);
        box.rotation = {10, 25, 40};
        const RayScene rays({box});
        for (unsigned i = 0; i < 20000; ++i) {
            // Aimed exactly at a seam or a corner, and then on from there.
            const std::array<vec3, 3> corner = rays.corners(0, i % 12);
            const vec3 seam = mix(corner[i / 12 % 3], corner[(i / 12 + 1) % 3], i % 5 ? between(0, 1) : 0);
            const vec3 start = static_cast<float>(scale) * anyDirection();
            const Segment ray{start, normalize(seam - start)};
            const Hit hit = rays.intersect(ray, Sight::Light);
            QVERIFY(hit);
            QVERIFY(rays.transmittance(ray) == vec3(0));
            const SurfacePoint surface = rays.surfaceAt(hit, ray.direction);
            QVERIFY(rays.transmittance({surface.departure, anyDirection()}) == vec3(0));
            QVERIFY(rays.transmittance({surface.departure, -ray.direction, hit.distance}) == vec3(1));
        }
    }

    void listsAgreeWithSingleRays()
    {
        Object glass = matte(Shape::Sphere, dvec3(1), {0.5, 0, 0}, 0.7);
        glass.material->transmission = 0.9;
        const RayScene rays(
            {matte(Shape::Knot, dvec3(1), {-0.5, 0, 0}, 0.5), glass, matte(Shape::Room, dvec3(3), dvec3(0), 0.5)});
        std::vector<Segment> segments;
        segments.reserve(1001);
        for (int i = 0; i < 1001; ++i)
            segments.push_back({between(0, 2) * anyDirection(), anyDirection(), between(0, 3)});
        for (const Spread spread : {Spread::Close, Spread::Scattered}) {
            std::vector<Hit> hits(segments.size());
            std::vector<vec3> passed(segments.size());
            rays.intersect(segments, Sight::Camera, hits, spread);
            rays.transmittance(segments, passed, spread);
            for (size_t i = 0; i < segments.size(); ++i) {
                QCOMPARE(hits[i].part, rays.intersect(segments[i], Sight::Camera).part);
                QVERIFY(passed[i] == rays.transmittance(segments[i]));
            }
        }
    }

    void solidGlassTintsOnce()
    {
        Object glass = matte(Shape::Box, dvec3(1), dvec3(0), 1);
        glass.material = {.color = {1, 0.5, 0}, .transmission = 0.8};
        const RayScene rays({glass});
        const vec3 passed = rays.transmittance(downAt(rays, 0)); // Through the diagonals of both faces.
        VERIFY_NEAR(distance(passed, vec3(0.8, 0.4, 0)), 0, 1e-4);
        QVERIFY(rays.intersect(downAt(rays, 0), Sight::Camera));
        QVERIFY(!rays.intersect(downAt(rays, 0), Sight::CameraOpaque));
    }

    void cutOutsPassLightAndClicks()
    {
        Material leaf{.alphaMode = AlphaMode::Mask};
        leaf.colorTexture.image = stripes({0x00ffffff, 0xffffffff});
        const RayScene rays({texturedSquare(leaf)});
        QVERIFY(rays.transmittance(downAt(rays, -0.25)) == vec3(1));
        QVERIFY(rays.transmittance(downAt(rays, 0.25)) == vec3(0));
        QVERIFY(!rays.pick({{-0.25, 5, 0}, {0, -1, 0}}));
        QVERIFY(rays.pick({{0.25, 5, 0}, {0, -1, 0}}));
    }

    void clicksSeeIntoARoomThatLightCannotEnter()
    {
        for (const double mirror : {1, -1}) {
            Object room = matte(Shape::Room, {4, 3, 4}, {0, 1.5, 0}, 0.5);
            room.scale.x = mirror;
            const RayScene rays({room});
            const std::optional<Pick> pick = rays.pick({{1, 1e7, 0.5}, {0, -1, 0}});
            QVERIFY(pick && pick->object == room.id);
            VERIFY_NEAR(distance(pick->position, dvec3(1, 0, 0.5)), 0, 1e-5);
            VERIFY_NEAR(pick->normal.y, 1, 1e-6);
            VERIFY_NEAR(rays.intersect(downAt(rays, 1), Sight::Light).distance, 2, 1e-5);
        }
        QVERIFY(!RayScene({}).pick({}));
    }

    void curvatureIsOneOverTheRadius()
    {
        const auto curvatureOf = [](Shape shape) {
            const RayScene rays({matte(shape, dvec3(0.5), dvec3(0), 0.5)});
            return rays.curvatureAt(rays.intersect({dvec3(0.03, 0.05, 5) - rays.origin(), {0, 0, -1}}, Sight::Light));
        };
        VERIFY_WITHIN_PERCENT(curvatureOf(Shape::Sphere), 4, 1);
        // The root mean square of its two, of which one is nothing.
        VERIFY_WITHIN_PERCENT(curvatureOf(Shape::Cylinder), std::sqrt(16.0 / 2), 1);
        QCOMPARE(curvatureOf(Shape::Box), 0);
    }

    void samplerFillsEveryStratum()
    {
        for (unsigned dimension = 0; dimension < sobolDimensions; ++dimension) {
            QSet<int> cells;
            for (unsigned index = 0; index < 1024; ++index)
                cells.insert(static_cast<int>(1024 * Sampler{7, 70 * 1024 + index}.number(dimension)));
            QCOMPARE(cells.size(), 1024);
        }
    }

    void treeFindsEveryLightThatReaches()
    {
        std::vector<Light> lights;
        for (int i = 0; i < 100; ++i) {
            lights.push_back(pointLight(5.0F * anyDirection(), 100));
            lights.push_back(spotLight(5.0F * anyDirection(), anyDirection(), 1000, between(1, 90)));
            lights.push_back(areaLight(5.0F * anyDirection(), anyDirection(), {2, 1}, 1000, i % 3 * 45));
            lights.back().shape = static_cast<AreaShape>(i / 3 % 3);
        }
        const LightSet set(RayScene::of({}), shiningEmitters(lights));
        for (int trial = 0; trial < 5; ++trial) {
            const vec3 position = between(0, 6) * anyDirection();
            const vec3 normal = anyDirection();
            const auto luxFrom = [&](const LightSet::Member& member) {
                return member.weight.x * member.emitter.illuminance(member.position - position, normal).x;
            };
            constexpr int count = 50000;
            std::vector<int> picks(set.members.size());
            std::vector<float> numbers(count);
            std::ranges::generate(numbers, [i = 0.5F]() mutable { return i++ / count; });
            std::vector<LightTree::Choice> choices(count);
            set.lamps.choose(position, normal, numbers, choices);
            for (const auto [light, chance] : choices) {
                if (chance == 0)
                    continue;
                ++picks[light];
                VERIFY_WITHIN_PERCENT(set.lamps.chanceOf(light, position, normal), chance, 0.001);
            }
            // No bias: every light that gives lux has a chance, and evenly spaced numbers pick it just that often.
            for (int light = 0; light < std::ssize(picks); ++light) {
                const float chance = set.lamps.chanceOf(light, position, normal);
                QVERIFY(chance > 0 || luxFrom(set.members[light]) == 0);
                VERIFY_NEAR(picks[light], chance * count, 1.1);
            }
        }
    }
};

QTEST_GUILESS_MAIN(RaysTest)
#include "rays_test.moc"
