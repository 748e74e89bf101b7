#include "render/formats/export.h"
#include "render/formats/rig/portable_light.h"
#include "render/scene/color.h"
#include "render/scene/sky.h"
#include "tests/support/compare.h"
#include "tests/support/scenes.h"
#include "tests/support/scratch.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

using namespace lampwright;
using namespace lampwright::test;

/// Blender and OpenUSD themselves check the exports in tests/benchmarks/blender_rig.py and usd_rig.py.
class PortableTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;

    /// As a renderer would have it, from the pattern's image.
    static double lumensOfPortable(const PortableLight& light)
    {
        constexpr int rings = 400;
        const bool isFace = light.form != PortableLight::Form::Sphere;
        const double area = light.size.x * light.size.y * (light.form == PortableLight::Form::Disc ? pi / 4 : 1);
        const Picture image = light.pattern ? patternImageOf(light) : Picture{{1, 1}, {vec3(1)}};
        double sum = 0;
        for (int ring = 0; ring < rings; ++ring) {
            const double part = (ring + 0.5) / rings;
            const double angle = part * light.reach;
            for (int turn = 0; turn < 90; ++turn) {
                const dvec2 place = 0.5 + 0.5 * part * dvec2(std::cos(turn * pi / 45), std::sin(turn * pi / 45));
                const ivec2 pixel(place * dvec2(image.size));
                sum += luminance(image.at(pixel.x, pixel.y)) * std::sin(angle) * (isFace ? area * std::cos(angle) : 1);
            }
        }
        return light.strength * sum * (light.reach / rings) * (pi / 45);
    }

private slots:
    void facesKeepTheirSizeAndLumens()
    {
        for (const double spread : {90.0, 30.0, 0.0}) {
            Light panel = areaLight({1, 2, 3}, {0, -1, 0}, {1.2, 0.6}, 3000, spread);
            panel.shape = spread == 30 ? AreaShape::Disc : AreaShape::Rectangle;
            const PortableLight light = portableLightsOf({.lights = {panel}}).at(0);
            QVERIFY(distance(light.size, dvec2(1.2, 0.6)) < 1e-6);
            VERIFY_WITHIN_PERCENT(lumensOfPortable(light), 3000, 0.1);
        }
    }

    /// 100 cos γ downwards gives 100π lm, and half that goes up.
    void aLuminaireThatShinesBothWaysGivesTwoFaces()
    {
        Light pendant = luminaire({0, 2, 0}, [](double /*plane*/, double gamma) {
            return (gamma < 90 ? 100 : -50) * std::cos(glm::radians(gamma));
        });
        pendant.size = dvec2(1.2, 0.1);
        const std::vector<PortableLight> faces = portableLightsOf({.lights = {pendant, pendant}});
        QCOMPARE(faces.size(), 4U);
        QCOMPARE(faces[1].aim.direction, dvec3(0, 1, 0));
        QCOMPARE(faces[0].pattern, faces[2].pattern);
        VERIFY_WITHIN_PERCENT(lumensOfPortable(faces[0]), 100 * pi, 1);
        VERIFY_WITHIN_PERCENT(lumensOfPortable(faces[1]), 50 * pi, 1);
    }

    /// A cone of cos^n gives 2π / (n + 1) lm for each candela on its axis.
    void aShapedSpotGivesAPattern()
    {
        Light spot = spotLight({0, 2, 0}, {0, -1, 0}, 1000, 89);
        spot.exponent = 9;
        VERIFY_WITHIN_PERCENT(lumensOfPortable(portableLightsOf({.lights = {spot}}).at(0)), 200 * pi, 1);
    }

    void aSkyGivesItsDomeAndItsSun()
    {
        Light sky = lightAt(LightType::Sky);
        sky.name = "Day";
        sky.cie = 5; // It is even, so its luminance is its lux over π.
        sky.skyIlluminance = 1000 * pi;
        sky.sunlight = 50000;
        exportGltf({.lights = {sky}}, m_scratch.path("a.gltf"));
        const QJsonValue lights = QJsonDocument::fromJson(m_scratch.read("a.gltf"))["extras"]["lampwright"]["lights"];
        QCOMPARE(lights[0]["form"], "dome");
        QCOMPARE(lights[1]["name"], "Day sun");
        VERIFY_WITHIN_PERCENT(lights[1]["strength"].toDouble(), 50000, 0.01);
        const PortableLight dome = portableLightsOf({.lights = {sky}}).at(0);
        VERIFY_WITHIN_PERCENT(dome.strength * luminance(dome.image->at(100, 50)), 1000, 0.5);
    }

    void namesStayTextInUsd()
    {
        Scene scene{.lights = {pointLight({0, 1, 0}, 100), pointLight({0, 2, 0}, 100)}};
        scene.lights[0].name = "1 \"Key\"\n) {";
        scene.lights[1].name = "1/Key?";
        exportUsd(scene, m_scratch.path("rig.usda"));
        const QByteArray text = m_scratch.read("rig.usda");
        QVERIFY(text.contains("def SphereLight \"_1_Key_\""));
        QVERIFY(text.contains("def SphereLight \"_1_Key__2\""));
        QVERIFY(text.contains(R"(1 \x22Key\x22\x0a)"));
    }
};

QTEST_GUILESS_MAIN(PortableTest)
#include "portable_test.moc"
