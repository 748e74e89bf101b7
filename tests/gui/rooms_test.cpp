#include "tests/gui/editor_window.h"
#include "tests/support/compare.h"
#include "tests/support/scenes.h"
#include "ui/rooms/live_rooms.h"
#include "ui/viewport/plan.h"
#include "ui/viewport/tool_context.h"
#include "ui/viewport/viewport.h"

#include <QAbstractItemView>
#include <QDialog>
#include <QDockWidget>
#include <QLabel>
#include <QPushButton>

using namespace lampwright;
using namespace lampwright::test;

namespace {

constexpr int roomTestPatience = 120'000;

Scene sceneOfRooms(const std::vector<Polygon>& outlines)
{
    Scene scene;
    for (const Polygon& outline : outlines)
        scene.rooms.push_back({{.name = "Room"}, outline});
    return scene;
}

/// Starts on the plan.
class PlanWindow : public EditorWindow {
public:
    explicit PlanWindow(Scene start) : EditorWindow(std::move(start))
    {
        window.findChild<QDockWidget*>("Rooms")->raise();
        QTRY_VERIFY_WITH_TIMEOUT(window.viewport().canPick(), roomTestPatience);
        press(Qt::Key_2);
    }

    const Room& room(size_t index = 0) const { return scene().rooms.at(index); }
    void hover(const dvec2& point) { QTest::mouseMove(window.windowHandle(), pixelOf(atHeight(point, 0))); }

    void clickAt(const dvec2& point)
    {
        hover(point);
        clickOnScene(atHeight(point, 0));
    }

    void drag(const dvec2& from, const dvec2& to, Qt::KeyboardModifiers modifiers = {})
    {
        const QPoint end = pixelOf(atHeight(to, 0));
        hover(from);
        QTest::mousePress(window.windowHandle(), Qt::LeftButton, modifiers, pixelOf(atHeight(from, 0)));
        QTest::mouseMove(window.windowHandle(), end);
        QTest::mouseRelease(window.windowHandle(), Qt::LeftButton, modifiers, end);
    }

    QString verdict()
    {
        std::ignore = QTest::qWaitFor([this] { return window.findChild<LiveRooms*>()->isDone(); }, roomTestPatience);
        return find<QAbstractItemView>("rooms.list")->model()->index(0, 4).data().toString();
    }
};

} // namespace

/// Drawing, reshaping, filling and checking rooms.
class RoomsTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { prepareEditorTests(); }

    void anLShapedRoomIsDrawnByClicksAndTypedLengths()
    {
        PlanWindow editor({});
        editor.press(Qt::SHIFT | Qt::Key_R);
        editor.clickAt({1, 1});
        editor.hover({4, 1.1});
        editor.type("9");
        editor.press(Qt::Key_Return);
        editor.hover({10.6, 3});
        editor.type("512,5 cm");
        editor.press(Qt::Key_Return);
        editor.clickAt({8, 8});
        editor.press(Qt::Key_Backspace);
        editor.clickAt({6, 6.2});
        editor.clickAt({6.1, 10});
        editor.clickAt({1.08, 10.05});
        QCOMPARE(editor.undoSteps(), 0);
        editor.clickAt({1.05, 1.05});
        const Polygon& outline = editor.room().outline;
        QCOMPARE(outline.size(), 6);
        QCOMPARE(outline[2] - outline[0], dvec2(9, 5.125));
        for (const Side& wall : sidesOf(outline))
            QCOMPARE(wall.along.x * wall.along.y, 0);
        VERIFY_NEAR(areaOf(outline), 9 * 5.125 + 5 * 3.875, 0.6);
        QCOMPARE(editor.undoSteps(), 1);
        QVERIFY(isPlan(editor.scene().camera));

        // The room next door keeps a wall's thickness away.
        editor.drag(outline[3] + 0.15, {outline[2].x + 0.05, outline[4].y - 0.05});
        VERIFY_NEAR(distance(editor.room(1).outline[0], editor.room().outline[3] + 0.2), 0, 1e-9);
        VERIFY_NEAR(distance(editor.room(1).outline[2], dvec2(editor.room().outline[2].x, editor.room().outline[4].y)),
                    0, 1e-9);
    }

    void wallsThatCrossMakeNoRoomAndEscapeDropsThem()
    {
        PlanWindow editor({});
        editor.press(Qt::SHIFT | Qt::Key_R);
        for (const dvec2& corner : Polygon{{1, 1}, {6, 5}, {6, 1}, {2, 7}})
            editor.clickAt(corner);
        editor.press(Qt::Key_Return);
        QVERIFY(editor.scene().rooms.empty());
        editor.press(Qt::Key_Escape);
        editor.clickAt({2, 2});
        editor.hover({5, 5});
        editor.type("6x4");
        editor.press(Qt::Key_Return);
        VERIFY_NEAR(areaOf(editor.room().outline), 24, 1e-6);
    }

    void wallsCornersAndOpeningsAreDragged()
    {
        PlanWindow editor(sceneOfRooms({rectangleBetween({0, 0}, {8, 6})}));
        editor.press(Qt::SHIFT | Qt::Key_W);
        editor.drag({1, 0.05}, {4, 0.05});
        const auto window = [&] { return editor.room().openings.at(0); };
        VERIFY_NEAR(distance(dvec2(window().start, sizeOf(window()).x), {1, 3}), 0, 0.08);
        editor.press(Qt::SHIFT | Qt::Key_D);
        editor.clickAt({2, 5.9});
        QCOMPARE(editor.room().openings.at(1).wall, 2);
        editor.clickAt({2, 5.9});
        QCOMPARE(editor.room().openings.size(), 1);

        editor.press(Qt::Key_Escape);
        editor.drag({8, 4.5}, {7, 4.7});
        VERIFY_NEAR(areaOf(editor.room().outline), 42, 0.4);
        QCOMPARE(editor.room().outline[1].x, editor.room().outline[2].x);
        editor.drag({2.5, 0}, {3.5, 0});
        VERIFY_NEAR(window().start, 2, 0.11);
        editor.drag({1.5, 6}, {1.5, 5}, Qt::ShiftModifier);
        QCOMPARE(editor.room().outline.size(), 5);
        editor.drag(editor.room().outline[3], {0, 6});
        QCOMPARE(editor.room().outline.size(), 4);
        editor.enter("opening1.transmittance", "50%");
        editor.enter("reflectance.walls", "60%");
        QCOMPARE(window().transmittance, 0.5);
        QCOMPARE(editor.room().reflectance.walls, 0.6);
    }

    void aFilledRoomPassesAndFollowsEdits()
    {
        PlanWindow editor(sceneOfRooms({{{0, 0}, {7, 0}, {7, 4}, {4, 4}, {4, 7}, {0, 7}}}));
        editor.expectDialog([](QDialog& dialog) {
            QTRY_VERIFY_WITH_TIMEOUT(dialog.findChild<QPushButton*>("apply")->isEnabled(), roomTestPatience);
            QCOMPARE(dialog.findChild<QLabel*>("trouble")->text(), "");
            QTest::mouseClick(dialog.findChild<QPushButton*>("apply"), Qt::LeftButton);
        });
        editor.click(editor.find("rooms.Fill Room"));
        QCOMPARE(editor.room().use, "office");
        QCOMPARE(editor.verdict(), "Pass");

        editor.document.select({editor.room().id});
        const double before = editor.scene().lights.at(0).position.y;
        editor.enter("room.height", "5.8");
        for (const Light& light : editor.scene().lights)
            VERIFY_NEAR(light.position.y, before + 3, 1e-9);
        QCOMPARE(editor.verdict(), "Fail");
        QVERIFY(editor.find<QLabel>("rooms.misses")->text().contains("short of 500 lx"));
        editor.document.undoStack().undo();
        QCOMPARE(editor.verdict(), "Pass");
    }

    void onAPlanLightsLandOnTheCeilingOfTheirStorey()
    {
        Scene scene = sceneOfRooms({rectangleBetween({0, 0}, {6, 4}), rectangleBetween({0, 0}, {6, 4})});
        scene.rooms[1].floor = 3.1;
        PlanWindow editor(scene);
        editor.press(Qt::CTRL | Qt::Key_4);
        editor.press(Qt::Key_M);
        editor.clickAt({1, 1});
        VERIFY_NEAR(distance(editor.scene().lights.at(0).position, {1, 2.8, 1}), 0, 0.03);
        QVERIFY(editor.scene().lights[0].direction.y < -0.99);
        editor.press(Qt::Key_Escape);

        editor.press(Qt::Key_PageUp);
        editor.clickAt({1, 1});
        QCOMPARE(editor.document.selection(), std::vector{editor.room(1).id});
        editor.press(Qt::CTRL | Qt::Key_3);
        VERIFY_NEAR(editor.scene().lights.at(1).position.y, 5.9, 0.01);
        editor.enter("light.height", "2,2");
        VERIFY_NEAR(editor.scene().lights[1].position.y, 5.3, 1e-9);
        QVERIFY(editor.scene().lights[1].mount == Fixing::Pendant);
    }

    void aSectionLooksAcrossItsLine()
    {
        PlanWindow editor(sceneOfRooms({rectangleBetween({0, 0}, {6, 4})}));
        editor.press(Qt::Key_6);
        editor.drag({1, 2}, {5, 2.1});
        const Camera& camera = editor.scene().camera;
        VERIFY_NEAR(distance(normalize(camera.target - camera.position), {0, 0, -1}), 0, 1e-9);
        VERIFY_NEAR(camera.cut->z, 2, 0.03);
        QCOMPARE(editor.undoSteps(), 0);
        editor.press(Qt::Key_4);
        QVERIFY(!camera.cut);
    }
};

QTEST_MAIN(RoomsTest)
#include "rooms_test.moc"
