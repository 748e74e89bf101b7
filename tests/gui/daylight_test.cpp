#include "render/formats/files.h"
#include "render/scene/sky.h"
#include "render/scene/sun.h"
#include "tests/gui/editor_window.h"
#include "tests/support/compare.h"
#include "tests/support/daylight.h"
#include "ui/viewport/tool_context.h"
#include "ui/viewport/viewport.h"
#include "ui/widgets/clock_text.h"

#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QSettings>

using namespace lampwright;
using namespace lampwright::test;

namespace {

Scene daylitRig()
{
    Scene scene = smallRig();
    scene.lights = {sunLight({1, -1, 0}, 1000)};
    scene.lights[0].name = "Sun";
    return scene;
}

} // namespace

class DaylightTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { prepareEditorTests(); }
    void cleanup() { QSettings().clear(); }

    void readsTheClockAsTyped()
    {
        for (const char* text : {"14:30", "14.30", "2:30 pm", "02:30PM", "14:30:00"})
            QCOMPARE(parseClock(text), 14.5);
        QCOMPARE(parseClock("12 am"), 0.0);
        QCOMPARE(clockText(parseClock("24:00")), "24:00");
        for (const char* text : {"14.5", "25:00", "12:60", "noon", ""})
            QVERIFY_THROWS_EXCEPTION(Error, parseClock(text));
    }

    void daylightIsOneClickAndFilesAreDropped()
    {
        Scene scene = smallRig();
        scene.camera.exposure = 8;
        EditorWindow editor(scene);
        editor.press({"Ctrl+7"});
        QCOMPARE(editor.selectedNames(), {"Sky"});
        QVERIFY(daylightOf(editor.light("Sky")).sunlight > 10'000 && !editor.scene().camera.exposure);
        pickFromList(editor.find<QComboBox>("light.cie"), "16");
        QCOMPARE(daylightOf(editor.light("Sky")).sunlight, 0);

        const int steps = editor.undoSteps();
        const QString weather = editor.folder.filePath("week.epw");
        writeFile(weather, epwText({1999, 6, 18}, 7, [](const QDate&, int) { return "800,100"; }));
        editor.dropOnScene(weather, {2, 0, 2});
        QCOMPARE(editor.light("Sky").latitude, 41.98);
        QCOMPARE(radiationOf(editor.light("Sky"))->direct, 800);

        const QString image = editor.folder.filePath("east.exr");
        writePicture(image, panoramaPicture({32, 16}, [](const dvec3& way) { return vec3(1 + way.x); }), {});
        editor.dropOnScene(image, {2, 0, 2});
        QVERIFY(isImageSky(editor.light("Sky")));
        QCOMPARE(editor.scene().lights.size(), 4);
        QCOMPARE(editor.undoSteps(), steps + 2);

        // Its handle stands on its bright side, to the right. Dragged to the left, it follows.
        const auto handlePixel = [&] {
            return editor.pixelOf(editor.window.viewport().toolContext().placeOf(editor.light("Sky")));
        };
        const QPoint from = handlePixel();
        const QPoint to = from - QPoint(100, 0);
        QTest::mousePress(editor.window.windowHandle(), Qt::LeftButton, {}, from);
        QTest::mouseMove(editor.window.windowHandle(), to);
        QTest::mouseRelease(editor.window.windowHandle(), Qt::LeftButton, {}, to);
        VERIFY_NEAR(std::abs(editor.light("Sky").north), 30, 0.1);
        QVERIFY(handlePixel().x() < from.x());
        QCOMPARE(editor.undoSteps(), steps + 3);
    }

    void placeAndTimeAimTheSun()
    {
        EditorWindow editor(daylitRig());
        editor.select({"Sun"});
        editor.click(editor.find("light.byPlace"));
        for (const auto& [key, text] : {std::pair{"latitude", "39.742476"},
                                        {"longitude", "-105.1786"},
                                        {"date", "2003-10-17"},
                                        {"hour", "12:30:30"}})
            editor.enter(QString("light.") + key, text);
        QVERIFY(editor.shows("sun.doubt"));
        editor.enter("light.utcOffset", "-7");
        QVERIFY(!editor.shows("sun.doubt"));
        QCOMPARE(editor.find<QLabel>("sun.position")->text(), "Azimuth 194.3°, elevation 39.9°");
        VERIFY_WITHIN_PERCENT(luxOnFloor(editor.scene(), {2, 0, 2}), 1000 * std::sin(glm::radians(39.872)), 0.1);
        editor.enter("light.date", "2003-02-30");
        QVERIFY(editor.statusMessage().contains("2025-06-21"));

        const int steps = editor.undoSteps();
        editor.scrub("light.hour.slider", editor.find("light.hour.slider")->width() / 2);
        QCOMPARE(editor.light("Sun").hour, 24.0);
        QCOMPARE(luxOnFloor(editor.scene(), {2, 0, 2}), 0.0);
        QTest::keyClick(editor.window.windowHandle(), Qt::Key_Escape);
        editor.release();
        QCOMPARE(editor.find<QLineEdit>("light.hour")->text(), "12:30:30");
        editor.scrub("light.hour.slider", -(editor.find("light.hour.slider")->width() - 14) / 8);
        editor.release();
        VERIFY_NEAR(editor.light("Sun").hour, 9, 0.2);
        QCOMPARE(editor.undoSteps(), steps + 1);

        const dvec3 placed = directionOf(editor.light("Sun"));
        editor.click(editor.find("light.byPlace"));
        QVERIFY(!editor.light("Sun").byPlace && directionOf(editor.light("Sun")) == placed);
    }

    void aCityKeepsItsSummerTimeAndTheSunItsPath()
    {
        Scene scene = daylitRig();
        scene.lights[0].byPlace = true;
        EditorWindow editor(scene);
        editor.select({"Sun"});
        pickFromList(editor.find<QComboBox>("sun.city"), "Berlin");
        QCOMPARE(editor.light("Sun").utcOffset, 2.0);
        editor.enter("light.date", "2025-03-01");
        QCOMPARE(editor.light("Sun").utcOffset, 1.0);

        Light later = editor.light("Sun");
        later.hour = 14;
        const ToolContext context = editor.window.viewport().toolContext();
        const QPoint to = editor.pixelOf(context.placeOf(later));
        const QPoint from = editor.pixelOf(context.placeOf(editor.light("Sun")));
        QWindow* window = editor.window.windowHandle();
        QTest::mousePress(window, Qt::LeftButton, {}, from);
        QTest::mouseMove(window, (from + to) / 2);
        QTest::mouseMove(window, to);
        QTest::mouseRelease(window, Qt::LeftButton, {}, to);
        VERIFY_NEAR(editor.light("Sun").hour, 14, 0.1);
        later.hour = editor.light("Sun").hour;
        QVERIFY(editor.light("Sun") == later);
    }
};

QTEST_MAIN(DaylightTest)
#include "daylight_test.moc"
