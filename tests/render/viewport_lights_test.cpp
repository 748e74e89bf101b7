#include "render/scene/color.h"
#include "render/scene/formulas.h"
#include "render/scene/photometry.h"
#include "tests/render/stage.h"
#include "tests/support/compare.h"

#include <QPainter>

using namespace lampwright;
using namespace lampwright::test;

/// Each light against its formula, during a drag and at rest.
class ViewportLightsTest : public QObject {
    Q_OBJECT

    Stage m_stage;

    static FrameQuality quality()
    {
        QFETCH_GLOBAL(FrameQuality, quality);
        return quality;
    }

    double luxAt(const Scene& scene, const dvec3& point) { return m_stage.luxAt(scene, point, quality()); }

    static Light panelAt(double height)
    {
        Light panel = lightAt(LightType::Area, {0, height, 0});
        panel.flux = 3141.6;
        return panel;
    }

    /// Sums `response` times the lux that each of many cells of the panel gives to a point of the floor.
    static double sumOverPanel(const Light& panel, const dvec3& point,
                               const std::function<double(const dvec3& toLight)>& response)
    {
        constexpr int cells = 250;
        const Aim aim = aimOf(panel.direction, panel.across);
        const dvec2 size = sizeOf(panel);
        const double spread = glm::radians(panel.spread);
        double sum = 0;
        for (int i = 0; i < cells * cells; ++i) {
            const dvec2 at = ((dvec2(ivec2(i % cells, i / cells)) + 0.5) / double{cells} - 0.5) * size;
            const dvec3 way = panel.position + at.x * aim.across + at.y * aim.up - point;
            const dvec3 toLight = normalize(way);
            if (const double outgoing = -dot(toLight, aim.direction); outgoing > std::cos(spread) && toLight.y > 0)
                sum += response(toLight) * outgoing * toLight.y / dot(way, way);
        }
        return sum * *panel.flux / (pi * std::pow(std::sin(spread), 2) * cells * cells);
    }

private slots:
    void initTestCase_data() { addQualityRows(); }

    void sunHasNoAttenuation()
    {
        const Scene scene = floorScene({lightAt(LightType::Sun, {}, {-3, -4, 0})});
        for (const double x : {-15.0, 0.0, 15.0})
            VERIFY_WITHIN_PERCENT(luxAt(scene, {x, 0, 0}), 800, 0.1);
    }

    void spotFollowsItsConeAndExponent()
    {
        Light spot = lightAt(LightType::Spot, {0, 2, 0});
        spot.intensity = 1000;
        spot.cone = 30;
        spot.exponent = 8;
        const auto atAngle = [&](double degrees) {
            return luxAt(floorScene({spot}), {2 * std::tan(glm::radians(degrees)), 0, 0});
        };
        VERIFY_WITHIN_PERCENT(atAngle(0), 250, 0.1);
        VERIFY_WITHIN_PERCENT(atAngle(20), 126.12, 0.1);
        VERIFY_WITHIN_PERCENT(atAngle(29.9), 51.95, 0.1);
        QCOMPARE(atAngle(30.1), 0);

        spot.exponent = 0;
        spot.softness = 0.5;
        const auto cosine = [](double degrees) { return std::cos(glm::radians(degrees)); };
        const double t = (cosine(24) - cosine(30)) / (cosine(15) - cosine(30));
        VERIFY_WITHIN_PERCENT(atAngle(24), 250 * std::pow(cosine(24), 3) * t * t, 0.1);
    }

    void onlyAmbientShowsOutsideTheCone()
    {
        Scene scene = floorScene({lightAt(LightType::Spot, {0, 2, 0})});
        scene.ambient.illuminance = 40;
        scene.objects[0].material->emissive = {0, 0, 7};
        for (const Shading shading : {Shading::Physical, Shading::Classic}) {
            scene.shading = shading;
            const vec3 lit = m_stage.valueAt(scene, {3, 0, 0}, View::Lit, quality());
            VERIFY_WITHIN_PERCENT(lit.r, 0.5 * 40 / pi, 0.2);
            VERIFY_WITHIN_PERCENT(lit.b, 0.5 * 40 / pi + 7, 0.2);
            QCOMPARE(luxAt(scene, {3, 0, 0}), 0);
        }
    }

    void pointsAddUpAndObeyRange()
    {
        std::vector<Light> lights;
        std::generate_n(std::back_inserter(lights), 64, [] { return lightAt(LightType::Point, {0, 2, 0}); });
        VERIFY_WITHIN_PERCENT(luxAt(floorScene(lights), {}), 1600, 0.1);

        Light ranged = lightAt(LightType::Point, {0, 5, 0});
        ranged.range = 10;
        VERIFY_WITHIN_PERCENT(luxAt(floorScene({ranged}), {}), 3.75, 0.1);
        QCOMPARE(luxAt(floorScene({ranged}), {9, 0, 0}), 0);
    }

    void temperatureTintsAndLeavesLuxAlone()
    {
        Light bulb = lightAt(LightType::Point, {0, 2, 0});
        bulb.intensity = 1000 / (4 * pi);
        for (const double kelvin : {2700, 6500}) {
            bulb.temperature = kelvin;
            const vec3 lux = m_stage.valueAt(floorScene({bulb}), {}, View::Lux, quality());
            VERIFY_WITHIN_PERCENT(luminance(lux), 19.89, 0.1);
            QCOMPARE(lux.r > 4 * lux.b, kelvin == 2700);
        }
    }

    void colorDimmerAndSwitchScaleTheLight()
    {
        Light bulb = lightAt(LightType::Point, {0, 1, 0});
        bulb.color = {1, 0, 0};
        bulb.dimmer = 0.5;
        VERIFY_WITHIN_PERCENT(luxAt(floorScene({bulb}), {}), 100 * 0.5 * 0.2126, 0.1);
        bulb.enabled = false;
        QCOMPARE(luxAt(floorScene({bulb}), {}), 0);
    }

    void panelIsIntegratedAndOneSided()
    {
        VERIFY_WITHIN_PERCENT(luxAt(floorScene({panelAt(0.1)}), {}), 3042.1, 0.1);
        VERIFY_WITHIN_PERCENT(luxAt(floorScene({panelAt(1)}), {}), 752.28, 0.1);
        VERIFY_WITHIN_PERCENT(luxAt(floorScene({panelAt(2)}), {}), 230.84, 0.1);
        Light upwards = panelAt(1);
        upwards.direction = {0, 1, 0};
        QCOMPARE(luxAt(floorScene({upwards}), {}), 0);

        Light tiny = panelAt(10);
        tiny.size = dvec2(0.0005);
        VERIFY_WITHIN_PERCENT(luxAt(floorScene({tiny}), {10, 0, 0}), 1000 * 0.5 / 200, 0.5);
    }

    void panelOfAnySpreadAndTiltMatchesSummation()
    {
        Light panel = panelAt(0.3); // Its lower edge is below the floor.
        panel.direction = {1, -0.6, 0.2};
        panel.size = dvec2(0.8, 1.4);
        panel.shadows = false;
        for (const double spread : {90, 70, 45, 25}) {
            panel.spread = spread;
            for (const dvec3& point : {dvec3(0.4, 0, 0.1), dvec3(1, 0, 0.6), dvec3(1.6, 0, 0.2)}) {
                const double expected = sumOverPanel(panel, point, [](const dvec3&) { return 1; });
                VERIFY_WITHIN_PERCENT(luxAt(floorScene({panel}), point), expected, 1);
            }
        }
    }

    void spreadZeroIsAParallelBeam()
    {
        Light beam = panelAt(3);
        beam.spread = 0;
        beam.size = dvec2(2, 1);
        for (const Shading shading : {Shading::Physical, Shading::Classic}) {
            Scene scene = floorScene({beam});
            scene.shading = shading;
            VERIFY_WITHIN_PERCENT(luxAt(scene, {0.99, 0, 0.49}), 3141.6 / 2, 0.1);
            QCOMPARE(luxAt(scene, {0, 0, 0.51}), 0);
        }
    }

    void tiltedWallPanelKeepsItsFlux()
    {
        Light panel = lightAt(LightType::Area, {-3, 2, 0}, {1, -1, 0});
        panel.spread = 30;
        Scene scene = floorScene({panel});
        scene.camera = {.position = {2, 10, 0}, .target = {2, 0, 0}, .up = {0, 0, -1}, .fov = 70};
        const Picture picture = m_stage.picture({scene, {300, 300}, View::Lux}, quality());
        const double pixelArea = std::pow(Projection(scene.camera, {300, 300}).pixelSize(10), 2);
        double flux = 0;
        for (const vec3& pixel : picture.pixels)
            flux += luminance(pixel) * pixelArea;
        VERIFY_WITHIN_PERCENT(flux, 1000, 1);

        scene.objects = {shapeAt(Shape::Room, {0, 2, 0}, {8, 4, 8})};
        for (const double height : {2.4, 3.0, 3.9})
            QCOMPARE(m_stage.valueAt(scene, {4, height, 0}, View::Lux, quality(), {-0.1, 0, 0}), vec3(0));
    }

    void panelHighlightMatchesSummation()
    {
        const Light panel = panelAt(1.5);
        const dvec3 point(0.7, 0, 0.2);
        const dvec3 toView = normalize(dvec3(0.8, 1.5, 0.1));
        for (const double roughness : {0.15, 0.3, 0.6, 1.0}) {
            Scene scene = floorScene({panel});
            scene.objects[0].material = Material{.color = dvec3(0.8), .roughness = roughness, .metallic = 1};
            const glsl::Finish finish{vec3(0.8F), static_cast<float>(roughness), 1, 1};
            const double expected = sumOverPanel(panel, point, [&](const dvec3& toLight) {
                const float diffuse = glsl::diffuseFactor(finish, glsl::diffuseWeights(finish, toView.y), toLight.y);
                return 0.8 * diffuse + glsl::glossTerm(finish, roughness * roughness, {0, 1, 0}, toView, toLight, 0).g;
            });
            VERIFY_WITHIN_PERCENT(m_stage.valueAt(scene, point, View::Lit, quality(), 0.1 * toView).g, expected,
                                  quality() == FrameQuality::Refined ? 1.5 : 8);
        }
    }

    void physicalHighlightIsGltfs()
    {
        // With light, view and normal in line: D = 1 / (π α²), V = 1/4 and F = 0.04.
        Scene scene = floorScene({lightAt(LightType::Sun)});
        scene.objects[0].material = Material{.color = dvec3(0), .roughness = 0.5};
        VERIFY_WITHIN_PERCENT(m_stage.valueAt(scene, {}, View::Lit, quality(), {0, 1, 0}).g,
                              1000 * 0.04 / (4 * pi * 0.0625), 0.2);
    }

    void classicIsPhongWithAttenuation()
    {
        Scene scene = floorScene({lightAt(LightType::Point, {-3, 4, 0})});
        scene.shading = Shading::Classic;
        scene.attenuation = {1, 0.5, 0.1};
        scene.objects[0].material = Material{.specular = 0.7, .shininess = 12};
        const dvec3 toView = normalize(dvec3(1, 1, 0));
        const double highlight = std::pow(dot(dvec3(0.6, 0.8, 0), toView), 12);
        VERIFY_WITHIN_PERCENT(m_stage.valueAt(scene, {}, View::Lit, quality(), toView).g,
                              100 / (1 + 2.5 + 2.5) * (0.5 * 0.8 + 0.7 * highlight) / pi, 0.2);
    }

    void classicPanelShinesFromItsNearestPoint()
    {
        Scene scene = floorScene({panelAt(1)});
        scene.shading = Shading::Classic;
        VERIFY_WITHIN_PERCENT(luxAt(scene, {0.2, 0, 0}), 758.55, 0.1);
        VERIFY_WITHIN_PERCENT(luxAt(scene, {1.5, 0, 0}), 305.01, 0.1);
        scene.lights[0].spread = 40;
        QCOMPARE(luxAt(scene, {1.5, 0, 0}), 0);
    }

    void luminaireTurnsItsWholeTable()
    {
        Photometry table{{0, 90, 180, 270, 360}, {0, 45, 90}, {}, 1};
        for (const double candela : {800, 400, 200, 100, 800})
            table.candela.insert(table.candela.end(), {500, candela, 0});
        Light luminaire = lightAt(LightType::Luminaire, {0, 2, 0});
        luminaire.profile = {.path = "table.ies", .photometry = std::make_shared<Photometry>(table)};
        const double luxPerCandela = std::sqrt(0.5) / 8;
        VERIFY_WITHIN_PERCENT(luxAt(floorScene({luminaire}), {2, 0, 0}), 800 * luxPerCandela, 0.2);
        VERIFY_WITHIN_PERCENT(luxAt(floorScene({luminaire}), {0, 0, -2}), 400 * luxPerCandela, 0.2);
        VERIFY_WITHIN_PERCENT(luxAt(floorScene({luminaire}), {-2, 0, 0}), 200 * luxPerCandela, 0.2);
        VERIFY_WITHIN_PERCENT(luxAt(floorScene({luminaire}), {0, 0, 2}), 100 * luxPerCandela, 0.2);
        luminaire.across = dvec3(-1, 0, 0);
        VERIFY_WITHIN_PERCENT(luxAt(floorScene({luminaire}), {2, 0, 0}), 200 * luxPerCandela, 0.2);
    }

    void goboThrowsOneUnmirroredF()
    {
        auto letter = std::make_shared<QImage>(100, 100, QImage::Format_RGBA8888);
        letter->fill(Qt::black);
        QPainter painter(letter.get());
        for (const QRect& stroke : {QRect(30, 20, 10, 60), QRect(30, 20, 40, 10), QRect(30, 45, 30, 10)})
            painter.fillRect(stroke, Qt::white);
        painter.end();
        Light spot = lightAt(LightType::Spot, {0, 2, 0}, {0, 0, -1});
        spot.gobo = {.path = "f.png", .image = letter};
        Scene scene;
        scene.objects = {shapeAt(Shape::Room, {0, 2, 0}, {6, 6, 2})};
        scene.lights = {spot};
        for (const dvec3& eye : {dvec3(0, 0, 0.5), dvec3(0.3, 0.2, 0.4), dvec3(-0.4, -0.1, 0.2)}) {
            const auto isLit = [&](double x, double y, double z) {
                return m_stage.valueAt(scene, {x, 2 + y, z}, View::Lux, quality(), -z * eye).g > 1;
            };
            QVERIFY(isLit(-0.3, -0.5, -1) && isLit(0.3, 0.5, -1) && isLit(0.1, 0, -1));
            QVERIFY(!isLit(0.3, -0.5, -1) && !isLit(0.3, 0, -1));
            for (const double side : {-1, 1})
                QVERIFY(!isLit(0.3 * side, 0.5, 1) && !isLit(0.3 * side, -0.5, 1));
        }
    }
};

QTEST_MAIN(ViewportLightsTest)
#include "viewport_lights_test.moc"
