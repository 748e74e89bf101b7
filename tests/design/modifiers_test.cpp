#include "render/design/exposure.h"
#include "render/design/studio.h"
#include "render/formats/project.h"
#include "render/lights/emitter.h"
#include "render/lights/modifiers.h"
#include "render/scene/color.h"
#include "render/scene/error.h"
#include "render/scene/flash.h"
#include "render/scene/gels.h"
#include "render/scene/playback.h"
#include "render/scene/shots.h"
#include "render/scene/subject.h"
#include "render/trace/measure.h"
#include "render/trace/reading_notes.h"
#include "render/trace/reading_text.h"
#include "tests/support/compare.h"
#include "tests/support/scenes.h"

#include <QJsonDocument>

#include <random>

using namespace lampwright;
using namespace lampwright::test;

/// A studio's modifiers against formulas.
class ModifiersTest : public QObject {
    Q_OBJECT

    static double luxAt(const Light& light, const dvec3& point, const dvec3& normal = {0, 1, 0})
    {
        return measure({.lights = {light}, .meters = {pointMeter(point, normal)}})[0].mean;
    }

    /// What is left of the bare light's lux, far away along that way from its axis, which points down.
    static double partPassed(const Light& light, const dvec2& degrees)
    {
        Light bare = light;
        bare.grid.reset();
        bare.doors = false;
        const Aim aim = aimOf(light.direction, light.across);
        const dvec2 slope = tan(radians(degrees));
        const dvec3 point = 200.0 * (aim.direction + slope.x * aim.across + slope.y * aim.up);
        return luxAt(light, point) / luxAt(bare, point);
    }

    static Scene projectWith(const QByteArray& members)
    {
        return parseProject(R"({"format": "lampwright", "version": 2, )" + members + '}', "/studio.lamp").scene;
    }

    static Light stripedPanel(AreaShape shape)
    {
        Light light = areaLight(dvec3(0), {0, -1, 0}, {1.2, shape == AreaShape::Tube ? 0.05 : 0.8}, 1000);
        light.shape = shape;
        light.image = {.path = "face.png", .image = stripes({0xffffffff, 0xffffffff, 0xff000000, 0xff000000})};
        return light;
    }

private slots:
    /// Rays are sent through one round cell, which is as deep as makes it pass half at 20°.
    void aGridPassesWhatItsCellsDo()
    {
        std::mt19937 random(1);
        std::uniform_real_distribution<double> across(-0.5, 0.5);
        for (Light light :
             {areaLight(dvec3(0), {0, -1, 0}, dvec2(0.9), 1e9), spotLight(dvec3(0), {0, -1, 0}, 1e9, 60)}) {
            light.grid = 40;
            VERIFY_NEAR(partPassed(light, {0, 0}), 0.9, 0.003);
            VERIFY_NEAR(partPassed(light, {20, 0}), 0.45, 0.002);
            for (const double degrees : {8, 30, 38, 45}) {
                const dvec2 shift(0.404 * std::tan(glm::radians(degrees)) / std::tan(glm::radians(20.0)), 0);
                double entered = 0;
                double left = 0;
                for (int ray = 0; ray < 200'000; ++ray) {
                    const dvec2 start{across(random), across(random)};
                    entered += length(start) < 0.5 ? 1 : 0;
                    left += length(start) < 0.5 && length(start + shift) < 0.5 ? 1 : 0;
                }
                VERIFY_NEAR(partPassed(light, {0, degrees}), 0.9 * left / entered, 0.004);
            }
        }
    }

    /// On the axis of a disc, E = 2π L ∫ T(θ) cos θ sin θ dθ.
    void aGridLosesMoreFromNearBy()
    {
        Light octabox = areaLight({0, 1, 0}, {0, -1, 0}, dvec2(1.2), 1000);
        octabox.shape = AreaShape::Disc;
        const double faceLuminance = 1000 / (pi * pi * 0.36);
        for (const double grid : {10, 40}) {
            octabox.grid = grid;
            const double step = std::atan(0.6) / 2000;
            double lux = 0;
            for (int i = 0; i < 2000; ++i) {
                const double angle = (i + 0.5) * step;
                const double t = std::min(0.40397 * std::tan(angle) / std::tan(glm::radians(grid / 2)), 1.0);
                lux += 2 * pi * faceLuminance * 0.9 * 2 / pi * (std::acos(t) - t * std::sqrt(1 - t * t)) *
                       std::cos(angle) * std::sin(angle) * step;
            }
            VERIFY_WITHIN_PERCENT(luxAt(octabox, dvec3(0)), lux, 0.3);
        }
    }

    void eachBarnDoorCutsAtItsOwnAngle()
    {
        Light spot = spotLight(dvec3(0), {0, -1, 0}, 1e9, 70);
        spot.radius = 0.025;
        spot.doors = true;
        spot.doorsAcross = {10, 30};
        spot.doorsUp = {20, 90};
        const double soft = glm::degrees(std::atan(0.025 / 0.25));
        for (const dvec2& edge : {dvec2(-10, 0), dvec2(30, 0), dvec2(0, 20)}) {
            VERIFY_NEAR(partPassed(spot, edge - soft * normalize(edge)), 1, 1e-3);
            VERIFY_NEAR(partPassed(spot, edge), 0.5, 1e-3);
            VERIFY_NEAR(partPassed(spot, edge + soft * normalize(edge)), 0, 1e-3);
        }
        VERIFY_NEAR(partPassed(spot, {0, -65}), 1, 1e-3);
    }

    /// Under the middle of the lit half, whose luminance is doubled: four times the form factor of a corner.
    void anImageMovesLightOverTheFace()
    {
        Light panel = stripedPanel(AreaShape::Rectangle);
        QImage halves(256, 1, QImage::Format_RGBA8888);
        for (int x = 0; x < 256; ++x)
            halves.setPixelColor(x, 0, x < 128 ? Qt::white : Qt::black);
        panel.image.image = std::make_shared<const QImage>(halves);
        const auto side = [](double a, double b) { return a / std::hypot(1, a) * std::atan(b / std::hypot(1, a)); };
        const double a = 0.3 / 0.5;
        const double b = 0.4 / 0.5;
        VERIFY_WITHIN_PERCENT(luxAt(panel, {0.3, -0.5, 0}),
                              4 * (side(a, b) + side(b, a)) / (2 * pi) * 1000 / (0.6 * 0.8), 0.3);
    }

    /// In a sphere, the bounced lux is flux · ρ / (area · (1 − ρ)) all over the wall, whatever the light's form.
    void bouncedLightCarriesTheSameFlux_data()
    {
        QTest::addColumn<int>("shape");
        QTest::addColumn<bool>("isGridded");
        QTest::newRow("rectangle") << 0 << false;
        QTest::newRow("disc") << 1 << false;
        QTest::newRow("tube") << 2 << false;
        QTest::newRow("gridded") << 0 << true;
    }

    void bouncedLightCarriesTheSameFlux()
    {
        QFETCH(int, shape);
        QFETCH(bool, isGridded);
        Light light = stripedPanel(static_cast<AreaShape>(shape));
        light.face = FacePattern::Hotspot;
        double flux = 1000;
        if (isGridded) {
            light.grid = 40;
            flux = 0;
            for (int degrees = 0; degrees < 45; ++degrees)
                flux +=
                    1000 * partPassed(light, {degrees + 0.5, 0}) * std::sin(glm::radians(2 * degrees + 1.0)) * pi / 180;
        }
        const Scene scene{.objects = {matte(Shape::Sphere, dvec3(6), dvec3(0), 0.5)},
                          .lights = {light},
                          .meters = {pointMeter({0, 2.98, 0}, {0, -1, 0})}};
        const double direct = measure(scene, {.bounces = 0})[0].mean;
        VERIFY_WITHIN_PERCENT(measure(scene, {.precision = 0.4})[0].mean - direct, flux / (pi * 36), 1.5);
    }

    void correctionsShiftByTheirMireds()
    {
        for (const auto& [gel, from, to] : {std::tuple("full CTO", 6500.0, 3200.0),
                                            {"full CTB", 3200, 5700},
                                            {"half CTO", 5600, 1e6 / (1e6 / 5600 + 79.3)}}) {
            const Light light{.temperature = from, .gel = gel};
            const dvec3 tint = tintOf(light);
            VERIFY_NEAR(distance(tint / luminance(tint), blackBodyColor(to)), 0, 1e-3);
            QVERIFY(largestOf(gelFilterOf(light)) < 1);
        }
    }

    void gelsLoseTheStopsThatTheyState()
    {
        Light bulb = pointLight({0, 1, 0}, 800);
        bulb.gel = "ND 0.6";
        VERIFY_WITHIN_PERCENT(luxAt(bulb, dvec3(0)), 200, 0.01);
        for (const double kelvin : {1000, 3200, 40'000}) {
            for (const Gel& gel : gels()) {
                bulb.temperature = kelvin;
                bulb.gel = gel.name;
                QVERIFY(gelLossInStops(bulb) > 0);
                VERIFY_WITHIN_PERCENT(luxAt(bulb, dvec3(0)), 800 * std::exp2(-gelLossInStops(bulb)), 0.01);
            }
        }
    }

    /// 100 Ws give 1,600 lm·s, so a bare tube gives 1600 / (4π · 2²) lx·s at 2 m, and N² is that · ISO / 250.
    void aFlashExposesAlikeAtAnyShutter()
    {
        Light flash = pointLight({0, 2, 0}, 1);
        flash.flash = 100;
        const double lux = luxAt(flash, dvec3(0));
        const double luxSeconds = 1600 / (16 * pi);
        for (const double seconds : {1.0, 1.0 / 60, 1.0 / 250}) {
            VERIFY_WITHIN_PERCENT(fNumber(luxAtShutter(lux, lux, seconds), 100, seconds), std::sqrt(luxSeconds / 2.5),
                                  0.01);
            VERIFY_WITHIN_PERCENT(luxAtShutter(lux + 50, lux, seconds) * seconds, luxSeconds + 50 * seconds, 0.01);
            const Scene shot{.camera = cameraOf({.shutter = seconds}), .lights = {flash}};
            VERIFY_WITHIN_PERCENT(luxAt(pictureLights(shot, View::Lit)[0], dvec3(0)) * seconds, luxSeconds, 0.01);
        }
    }

    void everyModifierKeepsTheLumensAndIsKnownAgain()
    {
        Light light = pointLight({0, 2, 0}, 100);
        for (const Modifier& modifier : modifiers()) {
            fitModifier(light, modifier);
            QCOMPARE(modifierNameOf(light), modifier.name);
            VERIFY_WITHIN_PERCENT(lumensOf(light), 400 * pi, 0.01);
        }
        QCOMPARE(modifierNameOf(areaLight(dvec3(0), {0, -1, 0}, {0.5, 0.7}, 1)), "Softbox 50 × 70 cm");
    }

    /// Its luminance is ρ E / π, and from 20 cm a board of 2 × 2 cm is near enough a point.
    void aReflectorReturnsItsPartOfTheKey()
    {
        Object board = newBoard(BoardKind::WhiteReflector, {});
        board.size = {0.02, 1, 0.02};
        const dvec3 facing = normalize(-board.position);
        VERIFY_NEAR(distance(facingOf(board).direction, facing), 0, 1e-6);
        const Scene scene{.objects = {board},
                          .lights = {sunLight(-facing, 1e6)},
                          .meters = {pointMeter(board.position + 0.2 * facing, -facing)}};
        VERIFY_WITHIN_PERCENT(measure(scene, {.precision = 0.5})[0].mean, 0.85 * 1e6 / pi * 4e-4 / 0.04, 2.5);
    }

    void metersIgnoreALimitAndGiveARatio()
    {
        const Scene scene = projectWith(R"(
            "objects": [{"name": "Head", "shape": "sphere", "position": [0, 9, 0]}],
            "lights": [{"name": "Key", "type": "point", "position": [-1, 0, 0], "intensity": 800, "only": []},
                       {"name": "Fill", "type": "point", "position": [2, 0, 0], "intensity": 400}],
            "meters": [{"name": "Lit", "direction": [-1, 0, 0], "against": "Shadow"},
                       {"name": "Shadow", "direction": [1, 0, 0], "against": "Gone"}])");
        const std::vector<MeterReading> readings = measure(scene, {.bounces = 0});
        const QJsonArray ratios = QJsonDocument::fromJson(readingsAsJson(scene, readings).toUtf8())["ratios"].toArray();
        QCOMPARE(ratios.size(), 1);
        VERIFY_NEAR(ratios[0]["ratio"].toDouble(), 8, 1e-4);
        VERIFY_NEAR(ratios[0]["stops"].toDouble(), 3, 1e-4);
        QVERIFY(readingsAsTable(scene, readings).contains("Lit to Shadow: 8.0:1, 3.0 stops"));
        QVERIFY(meterNotes(scene).at(0).contains("\"Key\" in pictures only"));
        QVERIFY(meterNotes(scene).at(1).contains("\"Gone\""));
    }

    void aSubjectHoldsInFilesAndThroughFades()
    {
        const Scene scene = projectWith(R"(
            "lights": [{"name": "Key", "type": "spot", "position": [-2, 0, 2], "subject": [0, 0, 0]}],
            "cues": [{"time": 0, "fade": 2, "lights": {"Key": {"position": [6, 0, 2]}}}])");
        VERIFY_NEAR(distance(scene.lights[0].direction, normalize(dvec3(1, 0, -1))), 0, 1e-6);
        VERIFY_NEAR(distance(sceneAt(scene, 1).lights[0].direction, normalize(dvec3(-1, 0, -1))), 0, 1e-6);
        VERIFY_NEAR(standOf(scene.lights[0].position, dvec3(0)).angle, -45, 1e-9);
    }

    void badValuesAreRefused()
    {
        for (const QByteArray key :
             {R"("only": "Head")", R"("only": [1])", R"("gel": "plaid")", R"("grid": 0)", R"("flash": -1)"})
            QVERIFY_THROWS_EXCEPTION(Error, projectWith(R"("lights": [{"type": "area", )" + key + "}]"));
    }
};

QTEST_GUILESS_MAIN(ModifiersTest)
#include "modifiers_test.moc"
