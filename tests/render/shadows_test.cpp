#include "render/scene/color.h"
#include "tests/render/stage.h"
#include "tests/support/compare.h"

using namespace lampwright;
using namespace lampwright::test;

class ShadowsTest : public QObject {
    Q_OBJECT

    Stage m_stage;

    static FrameQuality quality()
    {
        QFETCH_GLOBAL(FrameQuality, quality);
        return quality;
    }

    static std::vector<Light> oneOfEach(const dvec3& position, const dvec3& direction)
    {
        std::vector<Light> lights;
        for (const LightType type : {LightType::Sun, LightType::Point, LightType::Spot, LightType::Area})
            lights.push_back(lightAt(type, position, direction));
        for (const double spread : {0, 30}) {
            lights.push_back(lightAt(LightType::Area, position, direction));
            lights.back().spread = spread;
        }
        return lights;
    }

    static float brightest(const Picture& picture)
    {
        return luminance(std::ranges::max(picture.pixels, {}, luminance<float>));
    }

    /// A sheet of that material 1 m above the floor, under a sun of 1000 lx.
    static Scene underSheet(const Material& material)
    {
        auto mesh = std::make_shared<Mesh>(*meshOf(Shape::Plane));
        for (const vec3& position : mesh->positions)
            mesh->uvs.emplace_back(position.x + 0.5F, position.z + 0.5F);
        Object sheet = shapeAt(Shape::Plane, {0, 1, 0}, dvec3(1));
        sheet.model = {.path = "sheet",
                       .model = std::make_shared<Model>(Model{{{mesh, std::make_shared<Material>(material)}}})};
        Scene scene = floorScene({lightAt(LightType::Sun)});
        scene.objects.push_back(sheet);
        return scene;
    }

private slots:
    void initTestCase_data() { addQualityRows(); }

    void everyLightCastsUnlessToldNotTo()
    {
        for (const Light& light : oneOfEach({0, 3, 0}, {0, -1, 0})) {
            Scene scene = floorScene({light});
            const double open = m_stage.luxAt(scene, {}, quality());
            QVERIFY(open > 10);
            scene.objects.push_back(shapeAt(Shape::Box, {0, 1, 0}, {2, 0.1, 2}));
            QCOMPARE(m_stage.luxAt(scene, {}, quality()), 0);
            scene.lights[0].shadows = false;
            VERIFY_WITHIN_PERCENT(m_stage.luxAt(scene, {}, quality()), open, 0.01);
        }
    }

    void panelFlushWithTheCeilingShines()
    {
        Scene scene = floorScene({lightAt(LightType::Area, {0, 2, 0})});
        scene.lights[0].flux = 3141.6;
        scene.objects.push_back(shapeAt(Shape::Box, {0, 2.05, 0}, {10, 0.1, 10}));
        VERIFY_WITHIN_PERCENT(m_stage.luxAt(scene, {}, quality()), 230.84, 0.1);
    }

    void lowSunHasNoAcneAndNoGapAtAnyScale()
    {
        const double elevation = glm::radians(10.0);
        const Light sun = lightAt(LightType::Sun, {}, {std::cos(elevation), -std::sin(elevation), 0});
        for (const double scale : {0.01, 1.0, 100.0}) {
            for (const dvec3& origin : {dvec3(0), scale * dvec3(2e5, 0, -1e5)}) {
                Scene scene = floorScene({sun}, 20 * scale);
                scene.objects[0].position = origin;
                scene.objects.push_back(shapeAt(Shape::Box, origin + dvec3(0, scale / 2, 0), dvec3(scale)));
                const dvec3 target = origin + scale * dvec3(0.6, 0, 0);
                scene.camera = {.position = target + dvec3(0, 4 * scale, 0), .target = target, .up = {0, 0, -1}};
                const ivec2 size(640, 640);
                const Picture picture = m_stage.picture({scene, size, View::Lux}, quality());
                const auto luxAt = [&](double x, double z) {
                    const ivec2 pixel(*Projection(scene.camera, size).pixelOf(origin + scale * dvec3(x, 0, z)));
                    return luminance(picture.at(pixel.x, pixel.y));
                };
                for (int step = 0; step < 300; ++step)
                    VERIFY_WITHIN_PERCENT(luxAt(-1 + 0.01 * step, 1), 1000 * std::sin(elevation), 2);
                for (int step = 1; step < 150; ++step)
                    QCOMPARE(luxAt(0.5 + 0.01 * step, 0), 0);
            }
        }
    }

    void curvedSurfacesDoNotShadeThemselves()
    {
        for (const Light& light : oneOfEach({2, 1.5, 1}, {-2, -1.5, -1})) {
            Scene scene;
            scene.objects = {shapeAt(Shape::Sphere, {}, dvec3(0.7))};
            scene.lights = {light};
            scene.camera = {.position = {0, 0.2, 1.1}};
            const Picture shadowed = m_stage.picture({scene, {200, 200}, View::Lux}, quality());
            scene.lights[0].shadows = false;
            const Picture plain = m_stage.picture({scene, {200, 200}, View::Lux}, quality());
            QCOMPARE_LT(worstDifference(shadowed, plain, brightest(plain)), 0.03);
        }
    }

    void noLightLeavesAShutBox()
    {
        for (const Light& light : oneOfEach({0, 1, 0}, {0.3, -1, 0.2})) {
            if (light.type == LightType::Sun)
                continue;
            Scene scene = floorScene({light}, 12);
            scene.objects.push_back(shapeAt(Shape::Box, {0, 1, 0}, dvec3(2)));
            scene.camera = {.position = {4, 3, 5}, .target = {0, 0.5, 0}};
            QCOMPARE(brightest(m_stage.picture({scene, {400, 300}, View::Lux}, quality())), 0);
        }
    }

    void noLightEntersAShutBox()
    {
        for (const Light& light : oneOfEach({4, 5, 3}, {-4, -4, -3})) {
            Scene scene = floorScene({light}, 12);
            scene.objects.push_back(shapeAt(Shape::Box, {0, 1, 0}, dvec3(2)));
            for (const dvec3& corner : {dvec3(1, 0, 1), dvec3(-1, 2, 1), dvec3(-1, 0, -1)}) {
                scene.camera = {.position = {0, 1, 0}, .target = corner, .fov = 80};
                QCOMPARE(brightest(m_stage.picture({scene, {300, 300}, View::Lux}, quality())), 0);
            }
        }
    }

    void cutOutsCastTheirShape()
    {
        auto leftHalf = std::make_shared<QImage>(16, 16, QImage::Format_RGBA8888);
        for (int i = 0; i < 16 * 16; ++i)
            leftHalf->setPixelColor(i % 16, i / 16, i % 16 < 8 ? Qt::white : Qt::transparent);
        const Scene scene = underSheet({.alphaMode = AlphaMode::Mask, .colorTexture = {leftHalf}});
        QCOMPARE(m_stage.luxAt(scene, {-0.25, 0, 0}, quality()), 0);
        VERIFY_WITHIN_PERCENT(m_stage.luxAt(scene, {0.25, 0, 0}, quality()), 1000, 0.1);
    }

    void glassPassesLightAndSight()
    {
        const Scene scene = underSheet({.color = {0.9, 0.9, 0.4}, .specular = 0, .transmission = 1});
        const vec3 lux = m_stage.valueAt(scene, {}, View::Lux, quality());
        const vec3 expected = quality() == FrameQuality::Refined ? vec3(900, 900, 400) : vec3(1000);
        VERIFY_WITHIN_PERCENT(lux.g, expected.g, 1);
        VERIFY_WITHIN_PERCENT(lux.b, expected.b, 1);
        VERIFY_WITHIN_PERCENT(m_stage.valueAt(scene, {}, View::Lit, quality(), {0, 3, 0.1}).b,
                              0.4 * expected.b * 0.5 / pi, 1.5);
    }

    void penumbraFollowsTheLightsSize()
    {
        // A straight edge halfway up, along x = 0: a floor point at x sees the part of the light beyond -x.
        const auto visibleAt = [&](const Light& light, double x) {
            Scene scene = floorScene({light});
            const double open = m_stage.luxAt(scene, {x, 0, 0}, FrameQuality::Refined);
            scene.objects.push_back(shapeAt(Shape::Plane, {-5, 5, 0}, dvec3(10)));
            return m_stage.luxAt(scene, {x, 0, 0}, FrameQuality::Refined) / open;
        };
        const auto discBeyond = [](double u) { return 0.5 + (std::asin(u) + u * std::sqrt(1 - u * u)) / pi; };
        Light bulb = lightAt(LightType::Point, {0, 10, 0});
        bulb.radius = 0.5;
        Light sun = lightAt(LightType::Sun);
        sun.diameter = 2 * glm::degrees(std::atan(0.1));
        for (const double x : {-0.4, -0.2, 0.0, 0.15, 0.35}) {
            VERIFY_NEAR(visibleAt(lightAt(LightType::Area, {0, 10, 0}), x), 0.5 + x, 0.015);
            VERIFY_NEAR(visibleAt(bulb, x), discBeyond(2 * x), 0.015);
            VERIFY_NEAR(visibleAt(sun, x), discBeyond(2 * x), 0.015);
        }
    }

    void edgesAreSmoothAtRest()
    {
        // A lit square turned against the pixel grid. Each row's sum is the square's true width there.
        Scene scene = floorScene({lightAt(LightType::Sun)}, 1);
        scene.objects[0].rotation.y = 10;
        scene.camera = {.position = {0, 1, 0}, .up = {0, 0, -1}, .fov = 90, .orthographic = true};
        const Picture picture = m_stage.picture({scene, {100, 100}, View::Lux}, FrameQuality::Refined);
        for (int y = 35; y < 65; ++y) {
            double width = 0;
            for (int x = 0; x < 100; ++x)
                width += picture.at(x, y).g / 1000;
            VERIFY_NEAR(width, 50 / std::cos(glm::radians(10.0)), 0.15);
        }
    }
};

QTEST_MAIN(ShadowsTest)
#include "shadows_test.moc"
