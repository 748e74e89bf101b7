#include "render/formats/project.h"
#include "render/raster/still.h"
#include "render/scene/playback.h"
#include "tests/gui/editor_window.h"
#include "tests/support/compare.h"
#include "ui/cues/timeline.h"
#include "ui/mixer/channel_strip.h"
#include "ui/viewport/tool_context.h"
#include "ui/viewport/viewport.h"

#include <QColorDialog>
#include <QComboBox>
#include <QLabel>
#include <QTreeView>

using namespace lampwright;
using namespace lampwright::test;

/// The mixer and the cues.
class ShowTest : public QObject {
    Q_OBJECT

    /// Key and Fill are the group "Front". At 1 s Key fades to a fifth and moves; at 4 s Panel goes out.
    static Scene smallShow()
    {
        Scene scene = smallRig();
        scene.camera.exposure = 3;
        scene.lights[0].group = scene.lights[1].group = "Front";
        scene.lights[1].dimmer = 0.5;
        scene.cues.resize(2);
        scene.cues[0].name = "Dusk";
        scene.cues[0].time = 1;
        scene.cues[0].fade = 2;
        scene.cues[0].lights[scene.lights[0].id].values = {{"dimmer", 0.2}, {"position", dvec3(-1, 2, 1)}};
        scene.cues[1].name = "Night";
        scene.cues[1].time = 4;
        scene.cues[1].fade = 2;
        scene.cues[1].lights[scene.lights[2].id].values = {{"enabled", false}};
        return scene;
    }

    static void dragIn(EditorWindow& editor, const QWidget* widget, const QPoint& from, const QPoint& to)
    {
        QWindow* native = editor.window.windowHandle();
        QTest::mousePress(native, Qt::LeftButton, {}, widget->mapTo(&editor.window, from));
        for (const QPoint& point : {(from + to) / 2, to})
            QTest::mouseMove(native, widget->mapTo(&editor.window, point));
        QTest::mouseRelease(native, Qt::LeftButton, {}, widget->mapTo(&editor.window, to));
    }

    static QWidget* faders(EditorWindow& editor)
    {
        editor.press({"Ctrl+M"});
        return editor.find<QTreeView>("mixer")->viewport();
    }

    static StripParts strip(EditorWindow& editor, const QString& name)
    {
        faders(editor);
        const auto* view = editor.find<QTreeView>("mixer");
        const auto* model = qobject_cast<MixerModel*>(view->model());
        const QModelIndex index = model->match(model->index(0), Qt::DisplayRole, name, 1, Qt::MatchExactly).value(0);
        return {view->visualRect(index), model->channel(index.row())};
    }

    /// By that part of the fader's length.
    static void slide(EditorWindow& editor, const QString& name, double travel)
    {
        const QRect fader = strip(editor, name).fader;
        dragIn(editor, faders(editor), fader.center(), fader.center() + QPoint(qRound(travel * fader.width()), 0));
    }

    static QPoint onTimeline(EditorWindow& editor, double seconds, double depth)
    {
        const auto* timeline = editor.find<Timeline>("timeline");
        return {qRound(timeline->xOf(seconds)), qRound(timeline->lane().top() + depth * timeline->lane().height())};
    }

    static void scrubTo(EditorWindow& editor, double seconds)
    {
        editor.click(editor.find("timeline"), onTimeline(editor, seconds, -0.2));
    }

    static QImage freshPicture(const Viewport& viewport, const Scene& scene)
    {
        return StillRenderer().render({.scene = scene, .size = viewport.request().size, .grid = true}).image;
    }

    static int largestDifference(const QImage& a, const QImage& b)
    {
        int largest = 0;
        for (int y = 0; y < a.height(); ++y)
            for (int x = 0; x < a.width(); ++x)
                largest = std::max(largest, std::abs(qGreen(a.pixel(x, y)) - qGreen(b.pixel(x, y))));
        return largest;
    }

private slots:
    void initTestCase() { prepareEditorTests(); }

    void fadersDimInProportionAsOneStep()
    {
        EditorWindow editor(smallShow());
        slide(editor, "Panel", -0.25);
        VERIFY_NEAR(editor.light("Panel").dimmer, 0.75, 0.011);
        QCOMPARE(editor.undoSteps(), 1);

        slide(editor, "Front", -1);
        QCOMPARE(editor.light("Key").dimmer + editor.light("Fill").dimmer, 0.0);
        slide(editor, "Front", 2);
        QCOMPARE(editor.light("Key").dimmer, 1.0);
        QCOMPARE(editor.light("Fill").dimmer, 0.5);

        const double panel = editor.light("Panel").dimmer;
        editor.click(faders(editor), strip(editor, "Master").fader.center());
        QCOMPARE(editor.selectedNames().size(), 3);
        editor.press(Qt::Key_Return);
        editor.type("40 %");
        editor.press(Qt::Key_Return);
        QTRY_COMPARE(editor.light("Key").dimmer, 0.4);
        QCOMPARE(editor.light("Fill").dimmer, 0.2);
        QCOMPARE(editor.light("Panel").dimmer, 0.4 * panel);
        QCOMPARE(editor.undoSteps(), 4);
    }

    void muteAndColourReachTheLights()
    {
        EditorWindow editor(smallShow());
        editor.click(faders(editor), strip(editor, "Fill").mute.center());
        editor.click(faders(editor), strip(editor, "Front").mute.center());
        QVERIFY(!editor.light("Key").enabled && editor.light("Panel").enabled);
        editor.press(Qt::Key_M);
        QVERIFY(editor.light("Key").enabled && !editor.light("Fill").enabled);

        editor.expectDialog([](QDialog& dialog) {
            qobject_cast<QColorDialog*>(&dialog)->setCurrentColor(Qt::red);
            clickButton(dialog, "OK");
        });
        editor.click(faders(editor), strip(editor, "Front").swatch.center());
        QVERIFY(editor.light("Key").color == dvec3(1, 0, 0) && editor.light("Fill").color == dvec3(1, 0, 0));
        QVERIFY(editor.light("Panel").color == dvec3(1));
    }

    void soloShowsOneLightAndLeavesTheProjectAlone()
    {
        Scene scene = smallRig();
        scene.lights[1].enabled = false;
        scene.camera.exposure.reset();
        EditorWindow editor(scene);
        Viewport& viewport = editor.window.viewport();
        faders(editor);
        QTRY_VERIFY_WITH_TIMEOUT(viewport.isSettled(), 60'000);
        Scene alone = scene;
        alone.lights[0].enabled = false;
        alone.camera.exposure = viewport.frame().display.exposure;

        editor.click(faders(editor), strip(editor, "Panel").solo.center());
        QTRY_VERIFY_WITH_TIMEOUT(viewport.isSettled(), 60'000);
        QVERIFY(largestDifference(viewport.frame().image, freshPicture(viewport, alone)) <= 1);
        QVERIFY(editor.scene() == scene);
        editor.click(faders(editor), strip(editor, "Master").solo.center());
        QVERIFY(viewport.request().scene == scene && editor.scene() == scene);
        QCOMPARE(editor.document.undoStack().count(), 0);
    }

    void recordingMovesChangesIntoCues()
    {
        const Scene scene = smallRig();
        EditorWindow editor(scene);
        editor.press({"Ctrl+T"});
        editor.select({"Key"});
        editor.enter("light.dimmer", "0.3");
        QVERIFY(editor.find<QLabel>("cueTarget")->text().contains("base scene.  1 changed light"));
        editor.click(editor.find("Record Cue"));
        QVERIFY(editor.document.baseScene().lights == scene.lights);
        QCOMPARE(editor.light("Key").dimmer, 0.3);
        QVERIFY(editor.find<QLabel>("cueTarget")->text().contains("Cue 1"));

        editor.enter("light.dimmer", "0.9");
        slide(editor, "Fill", -1);
        editor.press(Qt::Key_I);
        const Scene show = editor.document.baseScene();
        QVERIFY(show.lights == scene.lights);
        QCOMPARE(show.cues.size(), 2);
        QCOMPARE(sceneAt(show, 3).lights[0].dimmer, 0.3);
        QCOMPARE(sceneAt(show, 3).lights[1].dimmer, 1.0);
        QCOMPARE(sceneAt(show, 5).lights[0].dimmer, 0.6);
        QCOMPARE(sceneAt(show, 6).lights[1].dimmer, 0.0);

        const QString path = editor.folder.filePath("show.lamp");
        editor.expectFileDialog(path);
        editor.save();
        QCOMPARE(serializeProject(readProject(path).scene, path), serializeProject(show, path));
        while (editor.undoSteps() > 0)
            editor.press(QKeySequence::Undo);
        QVERIFY(editor.scene() == scene && !editor.document.time());
    }

    void toolsActOnTheCueThatIsShown()
    {
        const Scene scene = smallShow();
        EditorWindow editor(scene);
        editor.press(Qt::Key_Period);
        Viewport& viewport = editor.window.viewport();
        QTRY_VERIFY_WITH_TIMEOUT(viewport.isSettled(), 60'000);
        editor.clickOnScene({-1, 2, 1});
        QCOMPARE(editor.selectedNames(), {"Key"});

        editor.press(Qt::Key_A);
        editor.clickOnScene({1, 0, 1});
        QVERIFY(distance(normalize(editor.light("Key").direction), normalize(dvec3(2, -2, 0))) < 0.02);
        QVERIFY(editor.document.baseScene().lights == scene.lights);
        QVERIFY(editor.document.undoStack().undoText().endsWith("in “Dusk”"));

        editor.enter("light.name", "Moon");
        QCOMPARE(editor.document.baseScene().lights[0].name, "Moon");
        editor.enter("light.dimmer", "1");
        QVERIFY(!editor.scene().cues[0].lights.first().values.contains("dimmer"));
    }

    void anEditInMidFadeKeepsOnlyWhatWasChanged()
    {
        EditorWindow editor(smallShow());
        scrubTo(editor, 5);
        VERIFY_NEAR(editor.light("Panel").dimmer, 0.5, 0.02);
        editor.select({"Panel"});
        editor.enter("light.spread", "30");
        const std::map<QString, Value> wanted{{"enabled", false}, {"spread", 30.0}};
        QVERIFY(editor.scene().cues[1].lights.first().values == wanted);
        QCOMPARE(editor.document.time(), 6.0);
    }

    void cuesAreRetimedRenamedAndDeleted()
    {
        EditorWindow editor(smallShow());
        const QWidget* timeline = editor.find("timeline");
        dragIn(editor, timeline, onTimeline(editor, 5, 0.8), onTimeline(editor, 6.5, 0.8));
        QCOMPARE(editor.scene().cues[1].time, 5.5);
        dragIn(editor, timeline, onTimeline(editor, 3, 0.1), onTimeline(editor, 4, 0.1));
        QCOMPARE(editor.scene().cues[0].fade, 3.0);
        QCOMPARE(editor.undoSteps(), 2);

        editor.press(Qt::Key_F2);
        editor.type("Blue hour, late.");
        editor.press(Qt::Key_Return);
        QCOMPARE(editor.scene().cues[0].name, "Blue hour, late.");
        editor.enter("cue.time", "9");
        QCOMPARE(editor.document.editedCue(), editor.scene().cues[0].id);
        QCOMPARE(editor.document.time(), 12.0);

        editor.select({"Key"});
        editor.click(editor.find("timeline"), onTimeline(editor, 6, 0.8));
        editor.press(Qt::Key_Delete);
        QCOMPARE(editor.scene().cues.size(), 1);
        QCOMPARE(editor.scene().cues[0].time, 9.0);
        QCOMPARE(editor.scene().lights.size(), 3);
    }

    void playbackEqualsAFreshRenderAndChangesNothing()
    {
        const Scene scene = smallShow();
        EditorWindow editor(scene);
        Viewport& viewport = editor.window.viewport();
        for (const double seconds : {1.5, 4.5}) {
            scrubTo(editor, seconds - 0.3);
            editor.press(Qt::Key_Space);
            QTRY_VERIFY(editor.document.time() > seconds);
            editor.press(Qt::Key_Space);
            const double paused = editor.document.time().value();
            QTRY_VERIFY_WITH_TIMEOUT(viewport.isSettled(), 60'000);
            QCOMPARE(editor.document.time(), paused);
            QVERIFY(largestDifference(viewport.frame().image, freshPicture(viewport, sceneAt(scene, paused))) <= 1);
            QVERIFY(largestDifference(viewport.frame().image, freshPicture(viewport, scene)) > 8);
        }
        scrubTo(editor, 5.8);
        editor.press(Qt::Key_Space);
        QTRY_COMPARE(editor.document.time(), 6.0);

        editor.click(editor.find("Loop"));
        scrubTo(editor, 5.8);
        editor.press(Qt::Key_Space);
        QTRY_VERIFY(editor.document.time() < 5);
        QVERIFY(editor.document.baseScene() == scene);
        QCOMPARE(editor.document.undoStack().count(), 0);
        editor.press({"Ctrl+T"});
        QVERIFY(editor.scene() == scene && !editor.document.time());
    }

    void aMeteredShowHasOneExposure()
    {
        Scene scene = smallShow();
        scene.camera.exposure.reset();
        EditorWindow editor(scene);
        const Viewport& viewport = editor.window.viewport();
        QTRY_VERIFY_WITH_TIMEOUT(viewport.isSettled(), 60'000);
        const double brightest = viewport.frame().display.exposure;
        scrubTo(editor, 7);
        editor.waitForJobs();
        QTRY_VERIFY_WITH_TIMEOUT(viewport.isSettled(), 60'000);
        VERIFY_NEAR(viewport.frame().display.exposure, brightest, 0.2);
        QVERIFY(editor.document.baseScene() == scene);
    }

    void theWipeShowsTwoLooks()
    {
        const Scene scene = smallShow();
        EditorWindow editor(scene);
        Viewport& viewport = editor.window.viewport();
        editor.press(Qt::Key_Period);
        editor.find("compareWith")->setFocus();
        for (int row = 0; row < 3; ++row)
            editor.press(Qt::Key_Down);
        QCOMPARE(editor.find<QComboBox>("compareWith")->currentText(), "Night");

        const QImage dusk = freshPicture(viewport, sceneAt(scene, 3));
        const QImage night = freshPicture(viewport, sceneAt(scene, 6));
        const auto shows = [&](const QImage& look, double across) {
            const QRect patch(qRound(across * look.width()), look.height() * 2 / 3, 8, 8);
            return largestDifference(viewport.grabFramebuffer().copy(patch), look.copy(patch)) <= 1;
        };
        QTRY_VERIFY_WITH_TIMEOUT(shows(dusk, 0.42) && shows(night, 0.6), 60'000);
        QVERIFY(!shows(night, 0.42) && !shows(dusk, 0.6));
        dragIn(editor, &viewport, viewport.rect().center(), {viewport.width() * 3 / 4, 100});
        QTRY_VERIFY(shows(dusk, 0.6));
        QVERIFY(editor.document.selection().empty());
    }
};

QTEST_MAIN(ShowTest)
#include "show_test.moc"
