#include "render/formats/project.h"
#include "render/scene/strip.h"
#include "tests/gui/editor_window.h"
#include "tests/support/compare.h"
#include "ui/viewport/viewport.h"

#include <QAction>

using namespace lampwright;
using namespace lampwright::test;

class StripsTest : public QObject {
    Q_OBJECT

    /// 6 × 6 m and 2.8 m high, seen from above.
    static Scene emptyRoom()
    {
        Scene scene;
        Room& room = scene.rooms.emplace_back();
        room.name = "Room";
        room.outline = {{-3, -3}, {3, -3}, {3, 3}, {-3, 3}};
        scene.camera = {.position = {0, 10, 0}, .up = {0, 0, -1}, .orthographic = true};
        return scene;
    }

    static double totalFlux(const Scene& scene)
    {
        double sum = 0;
        for (const Light& light : scene.lights)
            sum += lumensOf(light);
        return sum;
    }

private slots:
    void initTestCase() { prepareEditorTests(); }

    void aStripIsDrawnRatedReshapedAndSaved()
    {
        EditorWindow editor(emptyRoom());
        editor.press({"Ctrl+6"});
        for (const dvec3& point : {dvec3(-2, 0, -2), dvec3(2, 0, -1.98), dvec3(0, 0, 0)})
            editor.clickOnScene(point);
        editor.press(Qt::Key_Backspace);
        editor.clickOnScene({2, 0, 1});
        QCOMPARE(editor.undoSteps(), 0);
        editor.press(Qt::Key_Return);
        QCOMPARE(editor.undoSteps(), 1);
        QCOMPARE(editor.selectedNames(), QStringList({"LED strip", "LED strip 2"}));
        for (const Light& light : editor.scene().lights)
            QVERIFY(light.position.y == 2.798 && light.direction == dvec3(0, -1, 0) && light.visible);
        QVERIFY(editor.light("LED strip").across == dvec3(1, 0, 0));
        editor.enter("layout.lumensPerMetre", "600");
        VERIFY_WITHIN_PERCENT(totalFlux(editor.scene()), 7 * 600, 1);
        VERIFY_WITHIN_PERCENT(editor.light("LED strip 2").watts.value_or(0), 3 * 10, 1.5);

        const QByteArray saved = serializeProject(editor.scene(), "a.lamp");
        const LoadedScene reopened = parseProject(saved, "a.lamp");
        QCOMPARE(reopened.warnings, {});
        editor.document.reset(reopened.scene);
        editor.select({"LED strip", "LED strip 2"});
        QWindow* window = editor.window.windowHandle();
        const QPoint to = editor.pixelOf({2, 2.8, -5.0 / 2});
        QTest::mousePress(window, Qt::LeftButton, {}, editor.pixelOf({2, 2.8, -2}));
        QTest::mouseMove(window, to);
        QTest::mouseRelease(window, Qt::LeftButton, {}, to);
        QCOMPARE(editor.undoSteps(), 1);
        QCOMPARE(cornersOf(editor.scene().layouts.at(0), editor.scene()).size(), 3U);
        VERIFY_WITHIN_PERCENT(totalFlux(editor.scene()), (std::hypot(4, 0.5) + 3.5) * 600, 1);

        editor.select({"LED strip 2"});
        editor.enter("light.size.0", "2");
        QCOMPARE(lumensOf(editor.light("LED strip 2")), 1200.0);
        editor.window.viewport().setFocus();
        editor.press(Qt::Key_Delete);
        editor.select({"LED strip"});
        editor.enter("layout.lumensPerMetre", "100");
        VERIFY_WITHIN_PERCENT(totalFlux(editor.scene()), std::hypot(4, 0.5) * 100, 1);
    }

    void aCoveRunsRoundACornerAndEscapeCancels()
    {
        Scene scene = emptyRoom();
        scene.camera = {.position = {-2, 1.5, 2}, .target = {3, 2, -3}, .fov = 70};
        EditorWindow editor(scene);
        editor.window.findChild<QAction*>("Shining Up")->trigger();
        editor.clickOnScene({1, 1, -3});
        editor.clickOnScene({2, 1, -3});
        editor.press(Qt::Key_Escape);
        editor.press(Qt::Key_Return);
        QCOMPARE(editor.undoSteps(), 0);

        editor.clickOnScene({0, 2.4, -3});
        editor.clickOnScene({2.9, 2.41, -3});
        QTest::mouseDClick(editor.window.windowHandle(), Qt::LeftButton, {}, editor.pixelOf({3, 2.4, 0}));
        QCOMPARE(editor.scene().lights.size(), 2U);
        for (const Light& light : editor.scene().lights)
            QVERIFY(light.direction == dvec3(0, 1, 0));
        VERIFY_NEAR(editor.light("LED strip").position.z, -2.95, 1e-4);
        VERIFY_WITHIN_PERCENT(totalFlux(editor.scene()), (2.9 + 2.95) * 1000, 2);
    }
};

QTEST_MAIN(StripsTest)
#include "strips_test.moc"
