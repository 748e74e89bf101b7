#include "render/formats/project.h"
#include "render/scene/playback.h"
#include "tests/gui/editor_window.h"
#include "tests/gui/monkey.h"
#include "tests/support/paths.h"
#include "tests/support/seeds.h"
#include "ui/project/project.h"

#include <QApplication>
#include <QSignalSpy>

using namespace lampwright;
using namespace lampwright::test;

/// Thousands of random steps in the real window, while meters and bounced light are traced. A seed fixes the choices,
/// though not what the threads have finished by then.
class RandomUseTest : public QObject {
    Q_OBJECT

    static constexpr int stepsPerScene = 250;

    /// Looking around is no edit, so undo leaves the view where it is.
    static QByteArray bytesOf(Scene scene)
    {
        scene.camera = {.exposure = scene.camera.exposure};
        return serializeProject(scene, sourcePath("tests/model/random.lamp"));
    }

    /// An edit plays the cues again for only some of the lights, which must come to the same as playing them all.
    static bool showsTheCuesAsPlayed(const Document& document)
    {
        const Scene base = document.baseScene();
        const std::vector<Light>& shown = document.scene().lights;
        if (const Look* look = findById(base.looks, document.shownLook()))
            return shown == sceneInLook(base, *look).lights;
        return !document.time() || shown == sceneAt(base, *document.time()).lights ||
               shown == sceneAfter(base, document.editedCue()).lights;
    }

    static void switchOn(const MainWindow& window, const QString& command)
    {
        auto* action = window.findChild<QAction*>(command);
        QVERIFY2(action, qPrintable(command));
        if (!action->isChecked())
            action->trigger();
    }

    static void useAndUndo(MainWindow& window, Monkey& monkey, const QString& path)
    {
        Document& document = window.document();
        QUndoStack& history = document.undoStack();
        const QSignalSpy resets(&document, &Document::sceneReset);
        history.setClean();
        window.project().open(path);
        QTRY_COMPARE_WITH_TIMEOUT(resets.count(), 1, 60'000);
        switchOn(window, "Bounce");
        const QByteArray first = bytesOf(document.baseScene());

        for (int step = 0; step < stepsPerScene; ++step) {
            monkey.takeStep();
            QVERIFY(showsTheCuesAsPlayed(document));
        }
        monkey.letGo();
        QTRY_VERIFY_WITH_TIMEOUT(!window.jobs().isBusy(), 60'000);
        QVERIFY(!document.inGesture());
        QCOMPARE(resets.count(), 1);

        const int steps = history.index();
        const QByteArray last = bytesOf(document.baseScene());
        QVERIFY(steps > 0);
        qInfo("%s: %d steps to undo", qPrintable(QFileInfo(path).fileName()), steps);
        QCOMPARE(bytesOf(parseProject(last, sourcePath("tests/model/random.lamp")).scene).split('\n'),
                 last.split('\n'));
        history.setIndex(0);
        QCOMPARE(bytesOf(document.baseScene()).split('\n'), first.split('\n'));
        history.setIndex(steps);
        QCOMPARE(bytesOf(document.baseScene()).split('\n'), last.split('\n'));
    }

private slots:
    void initTestCase() { prepareEditorTests(); }

    void undoingEverythingGivesTheFirstScene_data() { addSeedRows(2); }

    void undoingEverythingGivesTheFirstScene()
    {
        QFETCH(int, seed);
        Document document;
        MainWindow window(document);
        window.resize(1000, 600);
        window.show();
        QVERIFY(QTest::qWaitForWindowExposed(&window));
        window.activateWindow();
        Monkey monkey(window, seed);
        for (const QString& path :
             QStringList{":/samples/office.lamp",
                         sourcePath(seed % 2 ? "tests/model/everything.lamp" : "tests/model/everything-2.lamp"),
                         ":/samples/stage.lamp", seed % 2 ? ":/samples/studio.lamp" : ":/samples/portrait.lamp"}) {
            useAndUndo(window, monkey, path);
            if (QTest::currentTestFailed())
                return;
        }
    }
};

QTEST_MAIN(RandomUseTest)
#include "random_use_test.moc"
