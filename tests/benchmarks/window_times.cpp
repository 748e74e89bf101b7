// Times the real window, with every dock and gizmo: mouse drags from the event to the frame on screen, and commands
// from the key to their end, with the longest time for which the window did not answer. Usage: window_times SCENE.lamp,
// where the scene's first light is in view. A scene with rooms gives only the times from an edit to settled rooms.

#include "render/formats/project.h"
#include "tests/gui/editor_window.h"
#include "tests/support/scenes.h"
#include "ui/item_edits.h"
#include "ui/meters/live_meters.h"
#include "ui/project/project.h"
#include "ui/rooms/live_rooms.h"
#include "ui/viewport/tool_context.h"
#include "ui/viewport/viewport.h"

#include <QAction>
#include <QApplication>
#include <QDockWidget>
#include <QElapsedTimer>
#include <QEventLoop>
#include <QProgressBar>

#include <ranges>

using namespace lampwright;

namespace {

/// Returns once the frame for the latest request is on screen.
void awaitFrame(Viewport& viewport, const std::function<void()>& cause)
{
    QEventLoop loop;
    const std::uint64_t before = viewport.frame().request;
    QObject::connect(&viewport, &QOpenGLWidget::frameSwapped, &loop, [&] {
        if (viewport.frame().request != before)
            loop.quit();
    });
    cause();
    loop.exec();
}

double medianFrame(Viewport& viewport, const std::function<void(int step)>& move)
{
    constexpr int steps = 31;
    std::vector<double> times;
    for (int step = 1; step <= steps; ++step) {
        QElapsedTimer timer;
        timer.start();
        awaitFrame(viewport, [&] { move(step); });
        times.push_back(static_cast<double>(timer.nsecsElapsed()) * 1e-6);
    }
    std::ranges::sort(times);
    return times[steps / 2];
}

double medianDrag(Viewport& viewport, Qt::MouseButton button, const QPoint& from)
{
    QWindow* window = viewport.window()->windowHandle();
    QPoint pointer = viewport.mapTo(viewport.window(), from);
    QTest::mousePress(window, button, {}, pointer);
    QTest::qWait(500);
    pointer.rx() += 12; // Past the distance at which a press becomes a drag.
    const double time = medianFrame(viewport, [&](int) { QTest::mouseMove(window, pointer += QPoint(3, 0)); });
    QTest::mouseRelease(window, button, {}, pointer);
    return time;
}

/// Runs commands one after another, and prints how long each took.
class CommandTimer {
public:
    explicit CommandTimer(test::EditorWindow& editor) : m_editor(editor) {}

    void timeEditing()
    {
        timeKeys("select all", "Ctrl+A");
        timeKeys("copy", "Ctrl+C");
        timeKeys("paste", "Ctrl+V");
        timeKeys("undo that", "Ctrl+Z");
        timeKeys("select lights", "Ctrl+L");
        time("dim them", [&] { m_editor.enter("light.dimmer", "0.5"); });
        time("scrub them", [&] {
            m_editor.scrub("light.dimmer", 40);
            m_editor.release();
        });
        timeAction("switch off", "Switch On or Off");
        timeAction("undo that", "Undo");
        timeAction("frame them", "Frame Selection");
        timeAction("select all", "Select All");
        timeAction("delete all", "Delete");
        timeAction("undo that", "Undo");
        timeAction("select none", "Select None");
        timeAction("add a spot", "Spot Light");
        timeAction("repeat it", "Repeat in a Grid");
        timeAction("daylight", "Daylight");
        timeAction("undo that", "Undo");
        timeAction("haze", "Haze");
        timeAction("undo that", "Undo");
        timeAction("mixer", "Mixer");
        timeAction("false colour", "False Colour in Lux");
        timeAction("lit picture", "Lit Picture");
    }

    void timeMeters()
    {
        const LiveMeters* meters = m_editor.window.findChild<LiveMeters*>();
        time("read a meter", [&] {
            Meter meter = test::gridMeter({0, 0.8, 0}, {0, 1, 0}, {4, 4}, {8, 8});
            meter.target.lux = 1;
            addItems(m_editor.document, "Add Meter", {.meters = {meter}});
            await([&] { return meters->isDone() && meters->focus(); });
        });
        for (const char* command : {"Solve", "Fill Room"}) {
            m_editor.expectDialog([](QDialog& dialog) {
                if (const auto* bar = dialog.findChild<QProgressBar*>())
                    await([bar] { return !bar->isVisible(); });
                dialog.reject();
            });
            timeAction(command, command);
        }
    }

    void timeRooms()
    {
        const LiveRooms* rooms = m_editor.window.findChild<LiveRooms*>();
        const auto timeEdit = [&](const char* name, const Document::Edit& edit) {
            std::ignore = QTest::qWaitFor([&] { return rooms->isDone() && m_editor.window.viewport().isSettled(); },
                                          10 * patienceMs);
            time(name, [&] {
                m_editor.document.edit(name, edit);
                await([&] { return rooms->isDone(); });
            });
        };
        timeEdit("move a light", [](Scene& scene) { scene.lights.front().position.x += 0.3; });
        timeEdit("dim a light", [](Scene& scene) { scene.lights.front().dimmer /= 2; });
        timeEdit("lower a room", [](Scene& scene) { scene.rooms.front().height -= 0.1; });
    }

    void timeCues()
    {
        timeAction("timeline", "Timeline");
        trigger("Select All Lights");
        for (int cue = 1; cue <= 8; ++cue) {
            m_editor.document.showCue(m_editor.scene().cues.empty() ? 0 : m_editor.scene().cues.back().id);
            trigger("New Cue");
            m_editor.enter("light.dimmer", QString::number(cue / 10.0));
        }
        timeAction("previous cue", "Previous Cue");
        m_editor.document.select({m_editor.scene().lights.front().id});
        timeEdits("edit in a cue");
        time("play 2 s", [&] {
            trigger("Play or Pause");
            QTest::qWait(2000);
        });
        trigger("Show Base Scene");
        timeEdits("edit the base");
    }

    void timeFiles(const QString& project)
    {
        timeExport("save as", "Save As", "saved.lamp", false);
        timeAction("save", "Save");
        timeExport("pack", "Pack", "packed.lamp", false);
        timeExport("export glTF", "Export glTF", "exported.glb", true);
        timeExport("schedule", "Export Schedule", "schedule.csv", false);
        timeExport("plot", "Export Light Plot", "plot.svg", true);
        timeExport("report", "Export Report", "report.pdf", true);
        timeExport("export USD", "Export USD", "rig.usda", false);
        timeExport("setup sheet", "Export Setup Sheet", "setup.pdf", true);
        timeExport("picture", "Export Picture", "picture.png", true);
        time("open", [&] { m_editor.window.project().open(project); });
        m_editor.expectFileDialog(m_editor.folder.filePath("exported.glb"));
        m_editor.expectDialog(acceptAfterALook);
        timeAction("import", "Import Model");
    }

private:
    /// Work that takes longer is cancelled.
    static constexpr int patienceMs = 20'000;

    static void await(const std::function<bool()>& isDone) { std::ignore = QTest::qWaitFor(isDone, patienceMs); }

    /// No user answers a dialog before it has been drawn.
    static void acceptAfterALook(QDialog& dialog)
    {
        QTest::qWait(20);
        dialog.accept();
    }

    void trigger(const char* action) { m_editor.window.findChild<QAction*>(action)->trigger(); }

    void time(const char* name, const std::function<void()>& command)
    {
        QTest::qWait(300);
        QElapsedTimer total;
        QElapsedTimer sinceBeat;
        qint64 longestGap = 0;
        QTimer heartbeat;
        heartbeat.callOnTimeout([&] { longestGap = std::max(longestGap, sinceBeat.restart()); });
        heartbeat.start(1);
        total.start();
        sinceBeat.start();
        command();
        await([&] { return !m_editor.window.jobs().isBusy(); });
        const qint64 elapsed = total.elapsed();
        m_editor.window.jobs().cancelShown();
        m_editor.waitForJobs();
        QTest::qWait(300);
        std::printf("%-14s %c%6lld ms, blocked for %4lld ms\n", name, elapsed < patienceMs ? ' ' : '>', elapsed,
                    longestGap);
        std::fflush(stdout);
    }

    void timeKeys(const char* name, const char* keys)
    {
        time(name, [&] { m_editor.press({keys}); });
    }

    void timeAction(const char* name, const char* action)
    {
        time(name, [&] { trigger(action); });
    }

    void timeExport(const char* name, const char* action, const char* file, bool hasOptions)
    {
        if (hasOptions)
            m_editor.expectDialog(acceptAfterALook);
        m_editor.expectFileDialog(m_editor.folder.filePath(file));
        timeAction(name, action);
    }

    /// The window's own part of a drag's frame: the document, and all that listens to it.
    void timeEdits(const char* name)
    {
        constexpr int steps = 50;
        m_editor.document.beginGesture("Drag");
        QElapsedTimer timer;
        timer.start();
        for (int step = 1; step <= steps; ++step)
            m_editor.document.preview([step](Scene& scene) { scene.lights.front().dimmer = 0.9 + 0.001 * step; });
        std::printf("%-14s  %6.1f ms each\n", name, static_cast<double>(timer.nsecsElapsed()) * 1e-6 / steps);
        m_editor.document.commitGesture();
    }

    test::EditorWindow& m_editor;
};

} // namespace

int main(int count, char** arguments)
{
    const QApplication application(count, arguments);
    test::prepareEditorTests();
    const QString path = QApplication::arguments().value(1);
    test::EditorWindow editor(readProject(path).scene, true);
    auto* viewport = editor.find<Viewport>("viewport");
    const QSize size(1280, 720);
    editor.window.resize(editor.window.size() + size - viewport->size());
    const auto isDrafted = [&] {
        return viewport->frame().image.size() == size && viewport->frame().quality != FrameQuality::Coarse;
    };
    if (!QTest::qWaitFor(isDrafted, 120'000))
        qFatal("The viewport never reached 1280x720; is the screen large enough?");

    CommandTimer timer(editor);
    if (!editor.scene().rooms.empty()) {
        timer.timeRooms();
        return 0;
    }
    const Light light = editor.scene().lights.at(0);
    editor.document.select({light.id});
    const dvec2 symbol =
        Projection(editor.scene().camera, {size.width(), size.height()}).pixelOf(light.position).value();
    const double drag = medianDrag(*viewport, Qt::LeftButton, QPointF(symbol.x, symbol.y).toPoint());
    if (editor.light(light.name).position == light.position)
        qFatal("The drag missed the light.");
    editor.window.findChild<QAction*>("Explain a Point")->trigger();
    const dvec2 moved = viewport->toolContext().projection.pixelOf(editor.light(light.name).position).value_or(symbol);
    std::printf("explaining   %6.1f ms a frame\n",
                medianDrag(*viewport, Qt::LeftButton, QPointF(moved.x, moved.y).toPoint()));
    editor.window.findChild<QDockWidget*>("Explain")->close();
    const auto timeGesture = [&](const char* name, const std::function<void(Scene&, double metres)>& move) {
        editor.document.beginGesture("Drag");
        std::printf("%s %6.1f ms a frame\n", name, medianFrame(*viewport, [&](int step) {
                        editor.document.preview([&](Scene& scene) { move(scene, 0.02 * step); });
                    }));
        editor.document.cancelGesture();
    };
    timeGesture("drag ten    ", [](Scene& scene, double metres) {
        for (Light& each : scene.lights | std::views::take(10))
            each.position.x += metres;
    });
    Object box;
    box.position = editor.scene().camera.target;
    editor.document.edit("Add", [&](Scene& scene) { scene.objects.push_back(box); });
    timeGesture("drag a box  ", [](Scene& scene, double metres) { scene.objects.back().position.x += metres; });
    editor.document.undoStack().undo();
    const double orbit = medianDrag(*viewport, Qt::RightButton, {600, 600});
    std::printf("drag a light %6.1f ms a frame\norbit        %6.1f ms a frame\n", drag, orbit);
    timer.timeEditing();
    timer.timeMeters();
    timer.timeCues();
    timer.timeFiles(path);
}
