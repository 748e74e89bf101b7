#include "render/design/explain/explanation.h"
#include "render/scene/color.h"
#include "render/scene/sky.h"
#include "tests/render/stage.h"
#include "tests/support/compare.h"
#include "tests/support/seeds.h"

#include <random>

using namespace lampwright;
using namespace lampwright::test;

class ExplainTest : public QObject {
    Q_OBJECT

    static constexpr ivec2 size{192, 144};
    std::unique_ptr<Stage> m_stage;
    std::mt19937 m_random;

    double between(double least, double most) { return std::uniform_real_distribution(least, most)(m_random); }
    dvec3 anyColor() { return {between(0.2, 1), between(0.2, 1), between(0.2, 1)}; }

    Scene anyStillLife()
    {
        Scene scene{.shading = Shading::Classic,
                    .attenuation = {between(0, 1), between(0, 1), between(0.2, 1)},
                    .ambient = {anyColor(), between(0, 5)},
                    .camera = {.position = {1, 3, 4}, .target = {0, 0.3, 0}, .fov = 35},
                    .objects = {shapeAt(Shape::Plane, dvec3(0), {12, 1, 12}),
                                shapeAt(Shape::Sphere, {-0.5, 0.6, 0}, dvec3(1.2)),
                                shapeAt(Shape::Box, {0.8, 0.3, 0.3}, dvec3(0.6))}};
        for (Object& object : scene.objects)
            object.material = {.color = anyColor(), .roughness = between(0.4, 1), .specular = between(0, 1)};
        scene.objects[1].material->shininess = between(2, 40);
        return scene;
    }

    std::vector<Light> oneOfEachKind()
    {
        std::vector<Light> lights;
        const auto add = [&](const char* name, Light light) -> Light& {
            light.id = newId();
            light.name = name;
            light.position = {between(-2, 2), between(2, 3), between(-1, 2)};
            light.direction = dvec3(between(-0.5, 0.5), 0, between(-0.5, 0.5)) - light.position;
            light.across = anyColor();
            light.color = anyColor();
            light.dimmer = between(0.3, 1);
            return lights.emplace_back(light);
        };
        const auto anyPanel = [&](double spread) {
            return areaLight({}, {}, {between(0.3, 1), between(0.3, 1)}, 3000, spread);
        };
        const Light fitting = luminaire({}, [](double plane, double gamma) {
            return gamma < 90 ? (500 + 200 * std::sin(glm::radians(plane))) * std::cos(glm::radians(gamma)) : 0;
        });
        add("sun", sunLight({}, 200));
        add("point", pointLight({}, 600)).range = between(4, 9);
        add("hard spot", spotLight({}, {}, 1500, between(25, 50))).exponent = between(0, 15);
        add("soft spot", spotLight({}, {}, 1500, between(25, 50))).softness = between(0.2, 1);
        add("gobo", spotLight({}, {}, 1500, 50)).gobo.image = stripes({0xffff8040, 0xff4080ff});
        add("doors", spotLight({}, {}, 1500, 50)).doors = true;
        add("rectangle", anyPanel(90));
        add("narrow disc", anyPanel(between(20, 60))).shape = AreaShape::Disc;
        add("grid", anyPanel(90)).grid = 60;
        add("beam", areaLight({}, {}, {2, 2}, 1000, 0));
        add("tube", areaLight({}, {}, {1.2, 0.05}, 5000)).shape = AreaShape::Tube;
        add("luminaire", fitting).size = dvec2(0);
        add("opening", fitting).size = dvec2(0.6, 0.3);
        return lights;
    }

    static std::optional<Explanation> explainPixel(const Scene& scene, const dvec2& pixel)
    {
        return explain(scene, Projection(scene.camera, size).sightThrough(pixel));
    }

    /// A picture smooths edges and samples penumbras, so a point's value is the pixel's only where none is near.
    static bool isClearOfEdges(const Scene& scene, const dvec2& pixel, const Explanation& middle)
    {
        for (const dvec2& step : {dvec2(-3, -3), dvec2(3, -3), dvec2(-3, 3), dvec2(3, 3), dvec2(0)}) {
            const std::optional<Explanation> beside = explainPixel(scene, pixel + step);
            if (!beside || beside->object != middle.object || dot(beside->normal, middle.normal) < 0.9)
                return false;
            for (const LightAccount& account : beside->lights) {
                const auto same = std::ranges::find(middle.lights, account.light, &LightAccount::light);
                const dvec3 passed = account.steps.back().factor;
                if ((account.arriving == dvec3(0)) != (same->arriving == dvec3(0)) ||
                    (passed != dvec3(0) && passed != dvec3(1) && !account.emitter.sky()))
                    return false;
            }
        }
        return true;
    }

    void compareWithPicture(const Scene& scene, const QString& what, double tolerance, int fewestLit)
    {
        const Picture picture = m_stage->picture({.scene = scene, .size = size}, FrameQuality::Refined);
        int lit = 0;
        for (int i = 0; i < 150; ++i) {
            const ivec2 pixel(between(2, size.x - 2), between(2, size.y - 2));
            const std::optional<Explanation> point = explainPixel(scene, dvec2(pixel) + 0.5);
            if (!point || !isClearOfEdges(scene, dvec2(pixel) + 0.5, *point))
                continue;
            const dvec3 drawn(picture.at(pixel.x, pixel.y));
            const double error = distance(point->luminance(), drawn) / std::max(length(drawn), 1.0);
            QVERIFY2(error < tolerance,
                     qPrintable(QString("%1 at %2, %3: %4").arg(what).arg(pixel.x).arg(pixel.y).arg(error)));
            lit += point->directLux() > 0 ? 1 : 0;
        }
        QVERIFY2(lit >= fewestLit, qPrintable(what + " lights too few of the points"));
    }

private slots:
    void initTestCase() { m_stage = std::make_unique<Stage>(); }
    void cleanupTestCase() { m_stage.reset(); }

    void theSumIsThePixel_data() { addSeedRows(4); }
    void theSumIsThePixel()
    {
        QFETCH(const int, seed);
        m_random.seed(seed);
        Scene scene = anyStillLife();
        const std::vector<Light> lights = oneOfEachKind();
        for (const Light& light : lights) {
            scene.lights = {light};
            compareWithPicture(scene, light.name, 0.01, 10);
        }
        scene.lights = lights;
        for (Light& light : scene.lights)
            light.shadows = !emitterOf(light).isSoft();
        compareWithPicture(scene, "all together", 0.01, 10);
    }

    /// The viewport traces a sky on a grid, which is true to a few percent.
    void aSkyAndItsSunAddUpToo()
    {
        m_random.seed(1);
        Scene scene = anyStillLife();
        scene.objects.resize(1);
        Light& sky = scene.lights.emplace_back(lightAt(LightType::Sky, {}, {1, -1, 0}));
        sky.cie = 12;
        sky.skyIlluminance = 300;
        sky.sunlight = 200;
        compareWithPicture(scene, "sky", 0.03, 50);
    }

    /// 800 cd × (cos 36.87°)² / (1 + 2.5²) gives 70.6 lx, with N·L = 0.8; and from straight above R·V = 0.8.
    void theNumbersAreTheTextbooks()
    {
        Scene scene = floorScene({spotLight({0, 2, 0}, {0, -1, 0}, 800, 40)});
        scene.shading = Shading::Classic;
        scene.attenuation = {1, 0, 1};
        scene.camera.position = {1.5, 5, 0};
        scene.lights[0].exponent = 2;
        scene.objects[0].material = {.color = dvec3(0.5), .specular = 0.25, .shininess = 3};
        const Ray down{{1.5, 5, 0}, {0, -1, 0}};
        const LightAccount account = explain(scene, down).value_or(Explanation()).lights.at(0);
        const double lux = 800 * 0.64 / 7.25;
        VERIFY_WITHIN_PERCENT(account.way.angle.value_or(0), std::atan(0.75), 0.01);
        VERIFY_WITHIN_PERCENT(account.diffuse.g, lux * 0.5 * 0.8 / pi, 0.01);
        VERIFY_WITHIN_PERCENT(account.specular.g, lux * 0.25 * 0.512 / pi, 0.01);

        scene.objects.push_back(shapeAt(Shape::Box, {0.75, 1, 0}, dvec3(0.2)));
        const LightAccount shaded = explain(scene, down).value_or(Explanation()).lights.at(0);
        QCOMPARE(shaded.blocker.value_or(Pick()).object, scene.objects[1].id);
        QCOMPARE(shaded.directLux, 0.0);
    }

    /// In a sphere of reflectance 0.5, each light's bounced lux is its lumens over the area, wherever it stands.
    void physicalShadingGivesEachLightsBounce()
    {
        const Scene scene{.objects = {matte(Shape::Sphere, dvec3(4), dvec3(0), 0.5)},
                          .lights = {pointLight(dvec3(0), 100), spotLight({0, 1, 0}, {0, 1, 0}, 2000, 30)}};
        Explanation point = explain(scene, {{0, 0, 0}, normalize(dvec3(0.3, -1, 0.1))}).value_or(Explanation());
        addBounce(point, scene);
        QCOMPARE(point.lights.size(), 2U);
        for (const LightAccount& account : point.lights) {
            VERIFY_WITHIN_PERCENT(account.bouncedLux.value_or(0), lumensOf(account.light) / (16 * pi), 6);
            QVERIFY(std::abs(account.directLux - (account.light.id == scene.lights[0].id ? 25 : 0)) < 0.1);
        }
    }

    void theTermsAloneAddUpToThePicture()
    {
        m_random.seed(2);
        FrameRequest request{.scene = anyStillLife(), .size = size};
        request.scene.lights = {pointLight({1, 2, 1}, 300), sunLight({1, -1, 0}, 100)};
        const Picture whole = m_stage->picture(request, FrameQuality::Refined);
        Picture sum{size, std::vector<vec3>(whole.pixels.size())};
        for (const Term term : {Term::Ambient, Term::Diffuse, Term::Specular}) {
            request.term = term;
            const Picture alone = m_stage->picture(request, FrameQuality::Refined);
            QVERIFY(worstDifference(alone, whole, 1) > 0.1);
            std::ranges::transform(sum.pixels, alone.pixels, sum.pixels.begin(), std::plus());
        }
        QVERIFY(worstDifference(sum, whole, 1) < 1e-3);
    }
};

QTEST_MAIN(ExplainTest)
#include "explain_test.moc"
