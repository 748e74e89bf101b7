#include "render/design/room_check.h"
#include "render/trace/measure.h"
#include "tests/gui/editor_window.h"
#include "tests/support/compare.h"
#include "tests/support/scratch.h"
#include "tests/support/shoebox.h"
#include "ui/daylight/live_study.h"
#include "ui/meters/live_meters.h"
#include "ui/rooms/live_rooms.h"
#include "ui/viewport/plan.h"

#include <QComboBox>
#include <QSettings>
#include <QTreeView>

using namespace lampwright;
using namespace lampwright::test;

class DaylightDockTest : public QObject {
    Q_OBJECT

    static constexpr int patience = 60'000;

private slots:
    void initTestCase() { prepareEditorTests(); }
    void cleanup() { QSettings().clear(); }

    void weatherOpensTheDockAndItsChartSetsTheSun()
    {
        Scene scene = smallRig();
        scene.meters = {gridMeter({0, 9, 0}, {0, 1, 0}, {1, 1}, {2, 2})};
        EditorWindow editor(scene);
        QVERIFY(!editor.shows("daylight.state"));
        const Scratch scratch;
        editor.dropOnScene(scratch.write("year.epw", steadyYear(0, 100, 9, 15)), {2, 0, 2});
        QTRY_VERIFY_WITH_TIMEOUT(editor.shows("daylight.chart"), patience);
        const QAbstractItemModel* list = editor.find<QTreeView>("daylight.list")->model();
        QCOMPARE(list->index(0, 2).data().toString(), "100.0");

        // Hours are 5 pixels high, and midnight is 140 from the top.
        QWidget* chart = editor.find("daylight.chart");
        const int steps = editor.undoSteps();
        editor.click(chart, QPoint(20 + (chart->width() - 22) * 45 / 365, 140 - 10 * 5 - 3));
        QCOMPARE(editor.light("Sky").hour, 10.5);
        const QDate date = QDate::fromString(editor.light("Sky").date, Qt::ISODate);
        VERIFY_NEAR(date.dayOfYear(), 46, 2);
        QCOMPARE(editor.undoSteps(), steps + 1);
        editor.press(Qt::Key_Up);
        QCOMPARE(editor.light("Sky").hour, 11.5);
        QVERIFY(editor.window.findChild<LiveStudy*>()->isCurrent());

        pickFromList(editor.find<QComboBox>("daylight.map"), "Daylight autonomy");
        QVERIFY(isPlan(editor.scene().camera));
    }

    void readingsFollowTheTimeSlider()
    {
        Room room{.outline = {{0, 0}, {2, 0}, {2, -2}, {0, -2}}, .reflectance = {0.1, 0.1, 0.1}};
        room.openings = {{.start = 0.2, .size = dvec2(1.6, 1.5), .sill = 1}};
        Scene scene{.lights = {lightAt(LightType::Sky)}, .meters = {pointMeter({1, 0.8, -1})}, .rooms = {room}};
        Light& sky = scene.lights[0];
        sky.name = "Sky";
        sky.byPlace = true;
        sky.cie = 12;
        EditorWindow editor(scene);
        const auto* meters = editor.window.findChild<LiveMeters*>();
        const auto* rooms = editor.window.findChild<LiveRooms*>();
        editor.select({"Sky"});
        QTRY_VERIFY_WITH_TIMEOUT(meters->focus() && meters->isDone() && rooms->find(room.id) && rooms->isDone(),
                                 patience);

        const std::uint64_t rays = meters->report().rayCount;
        editor.scrub("light.hour.slider", editor.find("light.hour.slider")->width() / 4);
        QCOMPARE_GT(editor.light("Sky").hour, 16);
        const double onMeter = measure(editor.scene())[0].mean;
        const double onPlane = checkRooms(editor.scene(), {.precision = 3})[0].workPlane.reading.mean;
        QTRY_VERIFY_WITH_TIMEOUT(std::abs(meters->focus()->reading.mean / onMeter - 1) < 0.03, patience);
        QTRY_VERIFY_WITH_TIMEOUT(std::abs(rooms->find(room.id)->reading.workPlane.reading.mean / onPlane - 1) < 0.03,
                                 patience);
        QCOMPARE_LT(meters->report().rayCount - rays, 100U);
        QVERIFY(!meters->focus()->reading.settled() && !rooms->isCurrent(room.id));
        editor.release();
        QTRY_VERIFY_WITH_TIMEOUT(meters->isDone() && meters->focus()->reading.settled() && rooms->isDone(), patience);
    }
};

QTEST_MAIN(DaylightDockTest)
#include "daylight_dock_test.moc"
