#include "render/design/solver.h"
#include "render/trace/measure.h"
#include "tests/support/compare.h"
#include "tests/support/scenes.h"

using namespace lampwright;
using namespace lampwright::test;

class SolverTest : public QObject {
    Q_OBJECT

    static constexpr dvec3 up{0, 1, 0};

    static Scene room()
    {
        Scene scene{.objects = {matte(Shape::Box, {6, 3, 4}, {0, 1.5, 0}, 0.5)},
                    .meters = {gridMeter({0, 0.8, 0}, up, {5, 3}, {6, 4})}};
        for (const double x : {-2.25, -0.75, 0.75, 2.25})
            for (const double z : {-1.4, 0.0, 1.4})
                scene.lights.push_back(areaLight({x, 3, z}, -up, {0.6, 0.6}, 3000));
        return scene;
    }

    /// Two bulbs that give 100 and 50 lx to one point.
    static Scene twoBulbs(std::optional<double> lux)
    {
        Scene scene{.lights = {pointLight(up, 100), pointLight(2.0 * up, 200)}, .meters = {pointMeter(dvec3(0))}};
        scene.meters[0].target.lux = lux;
        return scene;
    }

    static void verifyDimmers(const Solution& solution, double first, double second)
    {
        QVERIFY(solution.shortfalls.empty());
        VERIFY_NEAR(solution.lights[0].dimmer, first, 1e-4);
        VERIFY_NEAR(solution.lights[1].dimmer, second, 1e-4);
    }

private slots:
    void solverPrefersTheThriftyLight()
    {
        Scene scene = twoBulbs(120);
        verifyDimmers(solve(scene), 1, 0.4);
        scene.lights[0].watts = 60;
        QVERIFY(!solve(scene).inWatts);
        scene.lights[1].watts = 10;
        const Solution solution = solve(scene);
        verifyDimmers(solution, 0.7, 1);
        QVERIFY(solution.inWatts && solution.powerBefore == 70);
        VERIFY_NEAR(solution.powerAfter, 52, 0.01);
    }

    void solverKeepsLocksAndTies()
    {
        Scene scene = twoBulbs(120);
        scene.lights.push_back(sunLight(-up, 30));
        QCOMPARE(solve(scene).lights[2].dimmer, 1);
        verifyDimmers(solve(scene), 0.9, 0);
        scene.lights[0].group = scene.lights[1].group = "Bulbs";
        verifyDimmers(solve(scene), 0.6, 0.6);
        verifyDimmers(solve(scene, {.tieGroups = false}), 0.9, 0);
        scene.lights[1].locked = true;
        verifyDimmers(solve(scene), 0.4, 1);
    }

    void solverSetsARatio()
    {
        Scene scene = twoBulbs({});
        QVERIFY_THROWS_EXCEPTION(Error, solve(scene));
        SolveOptions options{.ratios = {{scene.meters[0].id, scene.lights[0].id, scene.lights[1].id, 4}}};
        verifyDimmers(solve(scene, options), 1, 0.5);
        options.ratios[0].ratio = 1;
        verifyDimmers(solve(scene, options), 0.5, 1);
        scene.meters[0].target.lux = 60;
        verifyDimmers(solve(scene, options), 0.3, 0.6);
        scene.meters[0].target.lux = 150;
        const Solution strained = solve(scene, options);
        QVERIFY(strained.shortfalls.size() == 1 && strained.shortfalls[0].kind == Shortfall::Kind::Ratio);
        VERIFY_NEAR(strained.shortfalls[0].reached, 2, 1e-3);
    }

    void solverNamesWhatFallsShort()
    {
        Scene scene = twoBulbs(200);
        scene.meters[0].name = "Desk %2";
        const Solution dim = solve(scene);
        QCOMPARE(dim.shortfalls.size(), 1);
        QCOMPARE(describe(dim.shortfalls[0], scene),
                 "\"Desk %2\" reaches a mean of 150 lx, which is 50 lx short of its target of 200 lx");

        scene = room();
        scene.meters[0].target = {.lux = 300, .uniformity = 0.999};
        const Solution uneven = solve(scene);
        QVERIFY(uneven.shortfalls.size() == 1 && uneven.shortfalls[0].kind == Shortfall::Kind::Uniformity);
    }

    void solvedRoomMeetsItsTargetsAfresh()
    {
        Scene scene = room();
        scene.meters[0].target = {.lux = 500, .uniformity = 0.9};
        const Solution solution = solve(scene);
        QVERIFY(solution.shortfalls.empty() && solution.powerAfter < solution.powerBefore);
        scene.lights = solution.lights;
        QVERIFY(measure(scene)[0].meets(scene.meters[0].target));
        const MeterReading exact = measure(scene, {.precision = 0.1})[0];
        QVERIFY(exact.meets(scene.meters[0].target));
        VERIFY_WITHIN_PERCENT(exact.mean, 500, 1);
    }

    void aDimmerOverFullMayStayThere()
    {
        Scene scene = twoBulbs(170);
        scene.lights[0].dimmer = 1.5;
        verifyDimmers(solve(scene), 1.5, 0.4);
        scene.meters[0].target.lux = 250;
        VERIFY_NEAR(solve(scene).shortfalls.at(0).reached, 200, 1e-3);
    }
};

QTEST_GUILESS_MAIN(SolverTest)
#include "solver_test.moc"
