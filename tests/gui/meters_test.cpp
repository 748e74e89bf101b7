#include "render/design/room_check.h"
#include "render/scene/formulas.h"
#include "render/scene/meter_grid.h"
#include "render/trace/measure.h"
#include "tests/gui/editor_window.h"
#include "tests/support/compare.h"
#include "tests/support/scenes.h"
#include "ui/meters/live_meters.h"
#include "ui/viewport/tool_context.h"
#include "ui/viewport/viewport.h"

#include <QAbstractItemView>
#include <QDockWidget>
#include <QDoubleSpinBox>
#include <QLabel>
#include <QPushButton>
#include <QRegularExpression>
#include <QSpinBox>

#include <ranges>

using namespace lampwright;
using namespace lampwright::test;

namespace {

constexpr int meterTestPatience = 120'000;

template <typename T>
T called(const QString& name, T item)
{
    item.name = name;
    return item;
}

/// A black floor, with 400 cd 2 m above its middle and 225 cd 3 m above it: 100 lx and 25 lx.
Scene twoBulbs()
{
    Scene scene;
    scene.camera.position = {0, 5, 6};
    scene.objects = {called("Floor", matte(Shape::Plane, {6, 1, 6}, {0, 0, 0}, 0))};
    scene.lights = {called("Key", pointLight({0, 2, 0}, 400)), called("Fill", pointLight({0, 3, 0}, 225))};
    return scene;
}

/// CIE 171 case 5.8 at reflectance 0.8: the floor's centre has 630.0 lx, 198.9 of it direct.
Scene brightCube()
{
    Scene scene;
    scene.camera = {.position = {0, 3, 1.9}, .target = {0, 0, 0}};
    scene.objects = {called("Room", matte(Shape::Room, {4, 4, 4}, {0, 2, 0}, 0.8))};
    scene.lights = {called("Bulb", pointLight({0, 2, 0}, 10'000 / (4 * pi)))};
    return scene;
}

/// 6 × 4 × 3 m and turned by 30°, with a desk.
Scene turnedRoom()
{
    Scene scene;
    scene.camera.position = {0, 9, 4};
    scene.objects = {called("Room", matte(Shape::Room, {6, 3, 4}, {0, 1.5, 0}, 0.5)),
                     called("Desk", matte(Shape::Box, {1.6, 0.04, 0.8}, {0, 0.73, 0}, 0.5))};
    scene.objects[0].rotation.y = 30;
    return scene;
}

double figureIn(const QString& text, int which = 0)
{
    static const QRegularExpression number("\\d+(\\.\\d+)?");
    auto matches = number.globalMatch(text);
    for (int i = 0; i < which && matches.hasNext(); ++i)
        matches.next();
    return matches.hasNext() ? matches.next().captured().toDouble() : -1;
}

QString cellOf(const QAbstractItemView* table, int row, int column)
{
    return table->model()->index(row, column).data().toString();
}

void awaitProposal(QDialog& dialog)
{
    QTRY_VERIFY_WITH_TIMEOUT(dialog.findChild<QLabel*>("summary")->text() != "Working…", meterTestPatience);
}

class MeterWindow : public EditorWindow {
public:
    explicit MeterWindow(Scene start) : EditorWindow(std::move(start))
    {
        window.findChild<QDockWidget*>("Meters")->raise();
        QTRY_VERIFY_WITH_TIMEOUT(view.isSettled(), meterTestPatience);
    }

    Viewport& view = window.viewport();
    const LiveMeters& meters = *window.findChild<LiveMeters*>();

    QString text(const QString& name) const { return window.findChild<QLabel*>(name)->text(); }
    const MeterReading& reading() const { return meters.report().readings.at(meters.report().focus).reading; }
    void settle() { QTRY_VERIFY_WITH_TIMEOUT(meters.isDone(), meterTestPatience); }

    void hover(const dvec3& point) { QTest::mouseMove(window.windowHandle(), pixelOf(point)); }

    void button(QTest::MouseAction action, const dvec3& point, Qt::MouseButton which = Qt::LeftButton)
    {
        QTest::mouseEvent(action, window.windowHandle(), which, {}, pixelOf(point));
    }

    /// The first figure of the cursor's reading, once that holds `words`.
    double cursorFigure(const QString& words)
    {
        const bool came = QTest::qWaitFor([&] { return text("cursorReading").contains(words); }, meterTestPatience);
        return came ? figureIn(text("cursorReading")) : -1;
    }

    /// Runs a command of the dock, lets `choose` set its dialog up, and applies what it proposes.
    void applyProposal(const QString& command, const std::function<void(QDialog&)>& choose = {})
    {
        expectDialog([=, this](QDialog& dialog) {
            if (choose)
                choose(dialog);
            awaitProposal(dialog);
            trouble = dialog.findChild<QLabel*>("trouble")->text();
            QTest::mouseClick(dialog.findChild<QPushButton*>("apply"), Qt::LeftButton);
        });
        click(find("meters." + command));
        waitForJobs();
    }

    QString trouble;
};

/// The value that a colour of the false colour scale stands for.
double valueOfFalseColor(QRgb color, const FalseColorScale& scale)
{
    const vec3 rgb = vec3(qRed(color), qGreen(color), qBlue(color)) / 255.0F;
    const int step = std::ranges::min(std::views::iota(0, 3001), {}, [&](int i) {
        return distance(glsl::falseColorRamp(static_cast<float>(i) / 3000), rgb);
    });
    return scale.top * std::pow(10, scale.decades * (step / 3000.0 - 1));
}

} // namespace

/// Meters and their dock, the views, Solve and Fill Room.
class MetersTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { prepareEditorTests(); }

    void aClickedMeterReadsLuxSharesAndExposure()
    {
        MeterWindow editor(twoBulbs());
        QVERIFY(editor.shows("meters.empty"));
        const QSize viewSize = editor.view.size();
        editor.press(Qt::Key_C);
        editor.clickOnScene({0, 0, 0});
        editor.settle();
        QCOMPARE(editor.undoSteps(), 1);
        QCOMPARE(editor.text("meters.mean"), "125 lx");
        QVERIFY(editor.text("meters.state").startsWith("Settled"));
        const auto* shares = editor.find<QAbstractItemView>("meters.shares");
        QCOMPARE(cellOf(shares, 0, 0) + ' ' + cellOf(shares, 0, 2), "Key 80");
        QCOMPARE(cellOf(shares, 1, 3), "−2.0");
        QCOMPARE(editor.text("meters.ratio"), "4.0:1, 2.0 stops");
        // N² = 125 · 400 / 250 / 60, and 2^EV = 125 / 2.5.
        QCOMPARE(editor.text("meters.exposure"), "f/1.8  ·  EV₁₀₀ 5.6");

        QTest::keyClick(editor.find("meters.preset"), Qt::Key_Home);
        editor.settle();
        QCOMPARE(editor.scene().meters[0].target.lux, 100);
        QCOMPARE(cellOf(editor.find<QAbstractItemView>("meters.list"), 0, 3), "Pass");
        editor.enter("meters.maintenance", "0.6");
        editor.settle();
        QCOMPARE(editor.text("meters.verdict"), "25.0 lx short of 100 lx");
        QCOMPARE(editor.view.size(), viewSize);
    }

    void gridsFitFacesRoomsAndDrags()
    {
        MeterWindow editor(turnedRoom());
        editor.press(Qt::Key_V);
        editor.clickOnScene({0.5, 0.75, 0.2});
        const Meter desk = editor.scene().meters.at(0);
        QCOMPARE(desk.size, dvec2(1.6, 0.8));
        VERIFY_NEAR(distance(desk.position, dvec3(0, 0.75, 0)), 0, 1e-4);
        // From a side ratio of 2 the shorter side counts, and 0.2 · 5^log10(0.8) is 0.171 m.
        QCOMPARE(cellsOf(desk), ivec2(10, 5));

        editor.press(Qt::SHIFT | Qt::Key_V);
        editor.clickOnScene({-0.3, 0.75, 0.1});
        const Meter plane = editor.scene().meters.at(1);
        QCOMPARE(plane.size, dvec2(5, 3));
        QCOMPARE(plane.position, dvec3(0, 0.8, 0));
        VERIFY_NEAR(plane.across->x, std::cos(pi / 6), 1e-4);

        editor.press(Qt::Key_V);
        editor.button(QTest::MousePress, {-0.6, 0.75, -0.2});
        editor.hover({0.4, 0.75, 0.3});
        editor.button(QTest::MouseRelease, {0.4, 0.75, 0.3});
        VERIFY_NEAR(distance(*editor.scene().meters.at(2).size, dvec2(1, 0.5)), 0, 0.05);
        QCOMPARE(editor.undoSteps(), 3);
    }

    void isolinesRoundABulbAreCircles()
    {
        Scene scene = twoBulbs();
        scene.lights.pop_back();
        scene.meters = {called("Floor", gridMeter({0, 0, 0}, {0, 1, 0}, {5, 5}, {25, 25}))};
        MeterWindow editor(scene);
        editor.settle();
        const std::vector<Isoline>& lines = editor.meters.focus()->isolines;
        QVERIFY(std::ranges::any_of(lines, [](const Isoline& line) { return line.path.front() == line.path.back(); }));
        for (const Isoline& line : lines)
            for (const dvec3& point : line.path)
                VERIFY_WITHIN_PERCENT(800 / std::pow(distance(point, dvec3(0, 2, 0)), 3), line.lux, 1);

        const QImage withReadings = editor.view.grabFramebuffer();
        editor.press(Qt::SHIFT | Qt::Key_C);
        QVERIFY(editor.view.grabFramebuffer() != withReadings);
    }

    void readingsFollowAScrubWithoutNewRays()
    {
        Scene scene = brightCube();
        scene.meters = {called("Floor", pointMeter({0, 0, 0}))};
        MeterWindow editor(scene);
        editor.settle();
        VERIFY_WITHIN_PERCENT(editor.reading().mean, 630.0, 1.5);
        const double full = editor.reading().mean;
        const std::uint64_t rays = editor.meters.report().rayCount;

        editor.select({"Bulb"});
        editor.scrub("light.dimmer", -40);
        editor.settle();
        QVERIFY(editor.document.inGesture() && editor.light("Bulb").dimmer < 0.95);
        VERIFY_WITHIN_PERCENT(editor.reading().mean, full * editor.light("Bulb").dimmer, 1e-4);
        editor.release();
        editor.settle();
        QCOMPARE(editor.meters.report().rayCount, rays);

        // A moved light gets a first look during the drag, and settles after it.
        editor.scrub("light.position.1", 20);
        QTRY_VERIFY_WITH_TIMEOUT(editor.meters.report().rayCount > rays, meterTestPatience);
        QVERIFY(editor.text("meters.state").startsWith("Not settled") && editor.text("meters.mean").startsWith("≈"));
        editor.release();
        editor.settle();
        VERIFY_WITHIN_PERCENT(editor.reading().mean, measure(editor.scene()).front().mean, 2);
    }

    void metersReadWhatIsShownAndSaySo()
    {
        Scene scene = twoBulbs();
        scene.meters = {called("Spot", pointMeter({0, 0, 0}))};
        MeterWindow editor(scene);
        editor.settle();
        QVERIFY(!editor.shows("meters.override"));
        connect(&editor.view, &Viewport::aboutToRequest,
                [](FrameRequest& request) { request.scene.lights[0].enabled = false; });
        editor.view.refresh();
        editor.settle();
        QCOMPARE(editor.text("meters.mean"), "25.0 lx");
        QVERIFY(editor.shows("meters.override"));
    }

    void theDockSaysWhatMetersIgnore()
    {
        Scene scene = twoBulbs();
        scene.meters = {called("Spot", pointMeter({0, 0, 0}))};
        MeterWindow editor(scene);
        editor.settle();
        QVERIFY(!editor.shows("meters.notes"));
        editor.select({"Key"});
        editor.click(editor.find("light.shadows"));
        QVERIFY(editor.shows("meters.notes") && editor.text("meters.notes").contains("\"Key\""));
    }

    void tooManyPointsAreExplained()
    {
        Scene scene = twoBulbs();
        scene.meters = {called("Dense", gridMeter({0, 0, 0}, {0, 1, 0}, {5, 5}, {400, 400}))};
        MeterWindow editor(scene);
        editor.settle();
        QVERIFY(editor.shows("meters.empty") && editor.text("meters.empty").contains("limit"));
    }

    void bounceIsOnFromTheStartAndAnUnlitSceneHasAWorkLight()
    {
        EditorWindow editor(brightCube(), true);
        const Viewport& view = editor.window.viewport();
        QTRY_VERIFY_WITH_TIMEOUT(view.isCurrent(), meterTestPatience);
        QVERIFY(view.showsBounce() && !view.request().workLight);

        editor.document.edit("Switch", [](Scene& scene) { scene.lights[0].enabled = false; });
        QTRY_VERIFY_WITH_TIMEOUT(view.isCurrent(), meterTestPatience);
        QVERIFY(view.frame().image.pixelColor(view.frame().image.rect().center()).value() > 40);
        const QString path = editor.folder.filePath("dark.png");
        editor.expectDialog([](QDialog& dialog) {
            dialog.findChild<QSpinBox*>("width")->setValue(32);
            dialog.findChild<QSpinBox*>("height")->setValue(32);
            clickButton(dialog, "Export…");
        });
        editor.expectFileDialog(path);
        editor.press({"Ctrl+E"});
        editor.waitForJobs();
        QCOMPARE(QImage(path).pixelColor(16, 16), QColor(Qt::black));
    }

    void falseColourAndTheCursorSayWhatTheyCount()
    {
        MeterWindow editor(brightCube());
        editor.window.resize(900, 400);
        const auto floorValue = [&] {
            const Frame& frame = editor.view.frame();
            return valueOfFalseColor(frame.image.pixel(frame.image.rect().center()), frame.display.scale);
        };
        editor.press(Qt::Key_9);
        QTRY_VERIFY_WITH_TIMEOUT(editor.view.isSettled(), meterTestPatience);
        editor.hover({0, 0, 0});
        QCOMPARE(editor.text("lightScope"), "Direct light only");
        VERIFY_WITHIN_PERCENT(editor.cursorFigure("lx direct"), 198.9, 0.5);
        VERIFY_WITHIN_PERCENT(floorValue(), 198.9, 2);
        editor.press(Qt::Key_0);
        VERIFY_WITHIN_PERCENT(editor.cursorFigure("cd/m²"), 198.9 * 0.8 / pi, 1);

        editor.press(Qt::Key_B);
        QCOMPARE(editor.text("lightScope"), "Direct light only");
        QTRY_VERIFY_WITH_TIMEOUT(editor.view.isSettled(), meterTestPatience);
        QCOMPARE(editor.text("lightScope"), "With bounced light");
        VERIFY_WITHIN_PERCENT(floorValue(), 630.0 * 0.8 / pi, 4);
        VERIFY_WITHIN_PERCENT(editor.cursorFigure("with bounce"), 630.0 * 0.8 / pi, 4);

        const QString path = editor.folder.filePath("bounced.png");
        editor.expectDialog([](QDialog& dialog) {
            dialog.findChild<QSpinBox*>("width")->setValue(240);
            dialog.findChild<QSpinBox*>("height")->setValue(40);
            clickButton(dialog, "Export…");
        });
        editor.expectFileDialog(path);
        editor.press(Qt::CTRL | Qt::Key_E);
        editor.waitForJobs();
        VERIFY_WITHIN_PERCENT(valueOfFalseColor(QImage(path).pixel(120, 20), {200, 1}), 630.0 * 0.8 / pi, 5);

        // The bounce stays through an orbit, whose centre is the floor's.
        const std::uint64_t atRest = editor.view.frame().request;
        editor.button(QTest::MousePress, {0, 0, 0}, Qt::RightButton);
        editor.hover({0.3, 0, 0});
        QTRY_VERIFY_WITH_TIMEOUT(editor.view.frame().request != atRest, meterTestPatience);
        QCOMPARE(editor.text("lightScope"), "With bounced light");
        VERIFY_WITHIN_PERCENT(floorValue(), 630.0 * 0.8 / pi, 12);
        editor.button(QTest::MouseRelease, {0.3, 0, 0}, Qt::RightButton);
        QCOMPARE(editor.undoSteps(), 0);
    }

    void solveUsesTheCheapestLightAndKeepsLocks()
    {
        Scene scene = twoBulbs();
        scene.meters = {called("Spot", pointMeter({0, 0, 0}))};
        scene.meters[0].target.lux = 60;
        MeterWindow editor(scene);
        editor.applyProposal("Solve");
        VERIFY_NEAR(editor.light("Key").dimmer, 0.6, 1e-3);
        QCOMPARE(editor.light("Fill").dimmer, 0);
        QVERIFY(measure(editor.scene()).front().meets(scene.meters[0].target));
        QCOMPARE(editor.undoSteps(), 1);
        editor.press(QKeySequence::Undo);
        QVERIFY(editor.scene() == scene);

        editor.applyProposal("Solve", [](QDialog& dialog) {
            const auto* lights = dialog.findChild<QAbstractItemView*>("lights");
            const QRect row = lights->visualRect(lights->model()->index(1, 0));
            QTest::mouseClick(lights->viewport(), Qt::LeftButton, {}, {row.left() + 9, row.center().y()});
        });
        QVERIFY(isLocked(editor.light("Fill")) && editor.light("Fill").dimmer == 1);
        VERIFY_NEAR(editor.light("Key").dimmer, 0.35, 1e-3);
    }

    void solveTiesGroupsAndExplainsAShortfall()
    {
        Scene scene = twoBulbs();
        scene.lights[0].group = scene.lights[1].group = "Both";
        scene.meters = {called("Spot", pointMeter({0, 0, 0}))};
        scene.meters[0].target.lux = 50;
        MeterWindow editor(scene);
        editor.applyProposal("Solve");
        VERIFY_NEAR(editor.light("Key").dimmer, 0.4, 1e-3);
        QCOMPARE(editor.light("Fill").dimmer, editor.light("Key").dimmer);

        editor.settle();
        editor.enter("meters.lux", "200");
        const Scene before = editor.scene();
        editor.expectDialog([&](QDialog& dialog) {
            awaitProposal(dialog);
            const QString trouble = dialog.findChild<QLabel*>("trouble")->text();
            QVERIFY2(trouble.contains("\"Spot\"") && trouble.contains("75 lx short"), qPrintable(trouble));
            QCOMPARE(editor.view.request().scene.lights[0].dimmer, 1);
            clickButton(dialog, "Cancel");
        });
        editor.click(editor.find("meters.Solve"));
        QVERIFY(editor.scene() == before && editor.view.request().scene.lights == before.lights);
    }

    void solveHoldsARatio()
    {
        Scene scene = twoBulbs();
        scene.lights[0].group = scene.lights[1].group = "Rig";
        scene.meters = {called("Face", pointMeter({0, 0, 0}))};
        MeterWindow editor(scene);
        editor.settle();
        editor.expectDialog([](QDialog& dialog) {
            auto* ratio = dialog.findChild<QDoubleSpinBox*>("ratio");
            ratio->selectAll();
            QTest::keyClicks(ratio, "8");
            awaitProposal(dialog);
            QTest::keyClick(ratio, Qt::Key_Return);
        });
        editor.click(editor.find("meters.Solve"));
        QCOMPARE(editor.light("Key").dimmer, 1);
        VERIFY_NEAR(editor.light("Fill").dimmer, 0.5, 1e-3);
        editor.settle();
        QCOMPARE(editor.text("meters.ratio"), "8.0:1, 3.0 stops");
    }

    void fillRoomMeetsItsTargetWithAnEditableGrid()
    {
        Scene scene = turnedRoom();
        scene.lights = {called("Old", pointLight({0, 2.5, 0}, 500))};
        MeterWindow editor(scene);
        editor.applyProposal("Fill Room");
        QCOMPARE(editor.trouble, "");
        QCOMPARE(editor.undoSteps(), 1);
        QVERIFY(!editor.light("Old").enabled);
        VERIFY_NEAR(areaOf(editor.scene().rooms.at(0).outline), 24, 0.01);
        QCOMPARE(verdictOf(checkRooms(editor.scene()).at(0)), Verdict::Pass);

        Layout layout = editor.scene().layouts.at(0);
        VERIFY_NEAR(layout.position.y, 3, 0.01);
        // A row fewer, either way, is not enough.
        for (const dvec2& fewer : {layout.counts - dvec2(1, 0), layout.counts - dvec2(0, 1)}) {
            Scene sparser = editor.scene();
            layout.counts = fewer;
            layout.pitch = dvec2(6, 4) / fewer;
            changeLayout(sparser, layout);
            QCOMPARE(verdictOf(checkRooms(sparser).at(0)), Verdict::Fail);
        }
    }
};

QTEST_MAIN(MetersTest)
#include "meters_test.moc"
