// Times the real window, with every dock and gizmo: mouse drags from the event to the frame on screen, and commands
// from the key to their end, with the longest time for which the window did not answer. Usage: window_times SCENE.lamp,
// where the scene's first light is in view.

#include "render/formats/project.h"
#include "tests/gui/editor_window.h"
#include "ui/project/project.h"
#include "ui/viewport/viewport.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QEventLoop>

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

double medianDrag(Viewport& viewport, Qt::MouseButton button, const QPoint& from)
{
    QWindow* window = viewport.window()->windowHandle();
    const auto at = [&](int step) { return viewport.mapTo(viewport.window(), from + QPoint(3 * step, 0)); };
    constexpr int steps = 31;
    constexpr int firstStep = 5; // Past the distance at which a press becomes a drag.
    QTest::mousePress(window, button, {}, at(0));
    QTest::qWait(500);
    std::vector<double> times;
    for (int step = firstStep; step < firstStep + steps; ++step) {
        QElapsedTimer timer;
        timer.start();
        awaitFrame(viewport, [&] { QTest::mouseMove(window, at(step)); });
        times.push_back(static_cast<double>(timer.nsecsElapsed()) * 1e-6);
    }
    QTest::mouseRelease(window, button, {}, at(firstStep + steps));
    std::ranges::sort(times);
    return times[steps / 2];
}

void timeCommand(test::EditorWindow& editor, const char* name, const std::function<void()>& command)
{
    QElapsedTimer total;
    QElapsedTimer sinceBeat;
    qint64 longestGap = 0;
    QTimer heartbeat;
    heartbeat.callOnTimeout([&] { longestGap = std::max(longestGap, sinceBeat.restart()); });
    heartbeat.start(1);
    total.start();
    sinceBeat.start();
    command();
    editor.waitForJobs();
    const qint64 elapsed = total.elapsed();
    QTest::qWait(300);
    std::printf("%-12s %6lld ms, blocked for %lld ms\n", name, elapsed, longestGap);
}

void timeCommands(test::EditorWindow& editor, const QString& path)
{
    const auto timeKeys = [&](const char* name, const char* keys) {
        timeCommand(editor, name, [&] { editor.press({keys}); });
    };
    const auto acceptOptions = [&] { editor.expectDialog([](QDialog& dialog) { dialog.accept(); }); };
    timeKeys("select all", "Ctrl+A");
    timeKeys("delete all", "Del");
    timeKeys("undo", "Ctrl+Z");
    timeKeys("select none", "Ctrl+Shift+A");
    timeKeys("add a spot", "Ctrl+3");
    editor.expectFileDialog(editor.folder.filePath("saved.lamp"));
    timeKeys("save as", "Ctrl+Shift+S");
    timeKeys("save", "Ctrl+S");
    acceptOptions();
    editor.expectFileDialog(editor.folder.filePath("exported.glb"));
    timeKeys("export glTF", "Ctrl+Shift+E");
    timeCommand(editor, "open", [&] { editor.window.project().open(path); });
    editor.expectFileDialog(editor.folder.filePath("exported.glb"));
    acceptOptions();
    timeKeys("import", "Ctrl+I");
}

} // namespace

int main(int count, char** arguments)
{
    const QApplication application(count, arguments);
    test::prepareEditorTests();
    const QString path = QApplication::arguments().value(1);
    test::EditorWindow editor(readProject(path).scene);
    auto* viewport = editor.find<Viewport>("viewport");
    const QSize size(1280, 720);
    editor.window.resize(editor.window.size() + size - viewport->size());
    const auto isDrafted = [&] {
        return viewport->frame().image.size() == size && viewport->frame().quality != FrameQuality::Coarse;
    };
    if (!QTest::qWaitFor(isDrafted, 120'000))
        qFatal("The viewport never reached 1280x720; is the screen large enough?");

    const Light light = editor.scene().lights.at(0);
    editor.document.select({light.id});
    const dvec2 symbol =
        Projection(editor.scene().camera, {size.width(), size.height()}).pixelOf(light.position).value();
    const double drag = medianDrag(*viewport, Qt::LeftButton, QPointF(symbol.x, symbol.y).toPoint());
    if (editor.light(light.name).position == light.position)
        qFatal("The drag missed the light.");
    const double orbit = medianDrag(*viewport, Qt::RightButton, {600, 600});
    std::printf("drag a light %6.1f ms a frame\norbit        %6.1f ms a frame\n", drag, orbit);
    timeCommands(editor, path);
}
