#include "render/design/light_changes.h"
#include "render/lights/traits.h"
#include "render/scene/photometry.h"
#include "render/scene/validation.h"
#include "tests/support/compare.h"
#include "tests/support/dice.h"
#include "tests/support/scenes.h"

using namespace lampwright;
using namespace lampwright::test;

class LightChangesTest : public QObject, Dice {
    Q_OBJECT

    static Light as(Light light, LightType type)
    {
        const Light before = light;
        light.type = type;
        carryOutputOver(before, light);
        return light;
    }

    static double widthOf(const Light& light)
    {
        return traitsOf(light).hasRadius ? 2 * light.radius : std::max(sizeOf(light).x, sizeOf(light).y);
    }

    /// 100 cd every way, from a disc of 0.2 m that draws 12 W.
    static Light globe()
    {
        Light light = luminaire({}, [](double, double) { return 100; }, true);
        Photometry file = *light.profile.photometry;
        file.size = dvec2(0.2);
        file.watts = 12;
        light.profile.photometry = std::make_shared<const Photometry>(file);
        return light;
    }

    Light anyLight(Light light)
    {
        light.type = static_cast<LightType>(1 + below(4));
        light.shape = static_cast<AreaShape>(below(3));
        light.intensity = between(1, 5000);
        light.radius = between(0.01F, 0.5F);
        light.cone = between(1, 90);
        light.softness = between(0, 1);
        light.spread = static_cast<double>(below(3) * 45);
        if (below(2))
            light.size = dvec2(between(0.01F, 2), between(0.01F, 2));
        if (below(2))
            light.flux = between(1, 20'000);
        if (below(2))
            light.watts = between(1, 100);
        return light;
    }

private slots:
    void knownPairs()
    {
        VERIFY_WITHIN_PERCENT(lumensOf(as(pointLight({}, 100), LightType::Area)), 400 * pi, 1e-6);
        // A cone of 60° fills π steradians.
        VERIFY_WITHIN_PERCENT(as(as(spotLight({}, {0, -1, 0}, 100, 60), LightType::Area), LightType::Point).intensity,
                              25, 1e-6);
        const Light disc = as(globe(), LightType::Area);
        QVERIFY(disc.shape == AreaShape::Disc && sizeOf(disc) == dvec2(0.2) && disc.watts == 12.0);
        VERIFY_WITHIN_PERCENT(lumensOf(disc), 400 * pi, 0.01);
        const Light again = as(disc, LightType::Luminaire);
        QVERIFY(!again.size && !again.flux && !again.watts);
    }

    void aFileWithoutATemperatureTakesAwayTheLastFiles()
    {
        Light light = globe();
        FileLink warm = light.profile;
        warm.photometry = std::make_shared<const Photometry>(Photometry{.temperature = 2700});
        changeProfile(light, warm);
        QVERIFY(light.temperature == 2700.0);
        changeProfile(light, globe().profile);
        QVERIFY(!light.temperature);
    }

    void anyRunOfChangesKeepsFluxPowerAndSize()
    {
        const Light start = globe();
        for (int seed = 0; seed < 300; ++seed) {
            reseed(seed);
            const Light first = anyLight(start);
            Light light = first;
            for (int step = 0; step < 6; ++step) {
                light = as(light, static_cast<LightType>(below(5)));
                QCOMPARE(problemWith({.lights = {light}}).value_or(""), "");
                if (light.type == LightType::Sun)
                    continue;
                VERIFY_WITHIN_PERCENT(lumensOf(light), lumensOf(first), 1e-5);
                VERIFY_WITHIN_PERCENT(widthOf(light), widthOf(first), 1e-5);
                if (wattsOf(first))
                    VERIFY_WITHIN_PERCENT(wattsOf(light).value_or(0), *wattsOf(first), 1e-5);
                if (traitsOf(first).hasSize && traitsOf(light).hasSize)
                    QVERIFY(sizeOf(light) == sizeOf(first));
            }
        }
    }
};

QTEST_GUILESS_MAIN(LightChangesTest)
#include "light_changes_test.moc"
