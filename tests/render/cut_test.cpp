#include "render/trace/traced_picture.h"
#include "tests/render/stage.h"
#include "tests/support/compare.h"

using namespace lampwright;
using namespace lampwright::test;

/// A camera's cut takes surfaces out of its view, and not out of the light's way.
class CutTest : public QObject {
    Q_OBJECT

private slots:
    void itSeesIntoAClosedBoxAndLetsNoSunIn_data()
    {
        QTest::addColumn<bool>("orthographic");
        QTest::newRow("plan") << true;
        QTest::newRow("perspective") << false;
    }
    void itSeesIntoAClosedBoxAndLetsNoSunIn()
    {
        QFETCH(bool, orthographic);
        Scene scene{.objects = {matte(Shape::Box, {4, 3, 4}, {0, 1.5, 0}, 0.5)},
                    .lights = {pointLight({0, 2.5, 0}, 625), sunLight({0, -1, 0}, 5000)}};
        scene.camera = {
            .position = {0, 9, 0}, .target = {0, 0, 0}, .up = {0, 0, -1}, .fov = 30, .orthographic = orthographic};
        Stage stage;
        for (const auto& [cut, lux] : {std::pair(std::optional<dvec3>(), 5000.0), {dvec3(0, 2, 0), 625 / 6.25}}) {
            scene.camera.cut = cut;
            for (const FrameQuality quality : {FrameQuality::Draft, FrameQuality::Refined})
                VERIFY_WITHIN_PERCENT(
                    stage.picture({.scene = scene, .size = {65, 65}, .view = View::Lux}, quality).at(32, 32).g, lux, 1);
            TracedPicture traced(scene, {65, 65}, View::Lux, 0);
            traced.refine(4, {});
            VERIFY_WITHIN_PERCENT(traced.picture().at(32, 32).g, lux, 1);
        }
    }
};

QTEST_MAIN(CutTest)
#include "cut_test.moc"
