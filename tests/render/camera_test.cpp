#include "render/trace/traced_picture.h"
#include "render/trace/traced_still.h"
#include "tests/render/stage.h"
#include "tests/support/compare.h"

using namespace lampwright;
using namespace lampwright::test;

/// What a camera does to its picture, and not to the light.
class CameraTest : public QObject {
    Q_OBJECT

private slots:
    void itsCutSeesIntoAClosedBoxAndLetsNoSunIn_data()
    {
        QTest::addColumn<bool>("orthographic");
        QTest::newRow("plan") << true;
        QTest::newRow("perspective") << false;
    }
    void itsCutSeesIntoAClosedBoxAndLetsNoSunIn()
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

    void itsWhiteBalanceShowsThatTemperatureAsGrey()
    {
        Scene scene = floorScene({sunLight({0, -1, 0}, 500)});
        scene.lights[0].temperature = scene.camera.whiteBalance = 3000;
        Stage stage;
        stage.draw({.scene = scene, .size = {33, 33}}, FrameQuality::Refined);
        for (const Still& still :
             {stage.renderer().still(), Still(tracedStill(scene, {33, 33}, View::Lit, {.samples = 1}))}) {
            const QColor shown = still.image.pixelColor(16, 16);
            VERIFY_NEAR(shown.red(), shown.blue(), 1);
            QVERIFY(shown.red() > 50 && still.picture.at(16, 16).r > 3 * still.picture.at(16, 16).b);
        }
    }
};

QTEST_MAIN(CameraTest)
#include "camera_test.moc"
