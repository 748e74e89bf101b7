#include "render/formats/files.h"
#include "tests/gui/editor_window.h"
#include "tests/support/compare.h"
#include "ui/project/project.h"
#include "ui/viewport/viewport.h"

#include <QApplication>
#include <QComboBox>
#include <QLabel>
#include <QMenu>
#include <QProcess>
#include <QSpinBox>
#include <QStandardPaths>

#include <csignal>
#include <sys/resource.h>

using namespace lampwright;
using namespace lampwright::test;

namespace {

QByteArray bytesOfFile(const QString& path)
{
    return readFile(path, 1 << 24);
}

/// An upright triangle that is `size` units wide and high.
QString writeTriangleModel(const QString& path, float size)
{
    const std::array<float, 9> corners{0, 0, 0, size, 0, 0, 0, size, 0};
    const QByteArray buffer(reinterpret_cast<const char*>(corners.data()), sizeof corners);
    writeFile(path, QString(R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}],
        "buffers": [{"byteLength": 36, "uri": "data:application/octet-stream;base64,%1"}]})")
                        .arg(QString::fromLatin1(buffer.toBase64()))
                        .toUtf8());
    return path;
}

QString saveThroughDialog(EditorWindow& editor, const QString& name = "rig.lamp")
{
    editor.expectFileDialog(editor.folder.filePath(name));
    editor.save();
    return editor.window.project().origin().path;
}

void openThroughDialog(EditorWindow& editor, const QString& path, const QStringList& answers = {})
{
    editor.expectFileDialog(path);
    for (const QString& answer : answers)
        editor.expectAnswer(answer);
    editor.press(QKeySequence::Open);
    editor.waitForJobs();
}

void dimKey(EditorWindow& editor, const QString& dimmer = "0.25")
{
    editor.select({"Key"});
    editor.enter("light.dimmer", dimmer);
}

void chooseFromFileButton(EditorWindow& editor, Qt::Key letter)
{
    editor.click(editor.find("object.model"));
    QTRY_VERIFY(QApplication::activePopupWidget());
    QTest::keyClick(QApplication::activePopupWidget(), letter);
    editor.waitForJobs();
}

QDir autosaveFolder()
{
    return {QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/autosave", "*.lamp"};
}

} // namespace

class ProjectFilesTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { prepareEditorTests(); }
    void cleanup() { autosaveFolder().removeRecursively(); }

    void savesAndReopensToTheSameBytes()
    {
        EditorWindow editor;
        editor.select({"Key"});
        editor.enter("light.elevation", "33.3");
        QVERIFY(editor.window.isWindowModified());
        const QString path = saveThroughDialog(editor, "bühne & co");
        QCOMPARE(path, editor.folder.filePath("bühne & co.lamp"));
        QVERIFY(!editor.window.isWindowModified());
        const QByteArray first = bytesOfFile(path);
        const dvec3 direction = editor.light("Key").direction;
        for (int i = 0; i < 10; ++i) {
            editor.press(QKeySequence::New);
            QVERIFY(editor.scene().lights.empty());
            editor.dropFile(path, editor.window.rect().center());
            editor.waitForJobs();
            QVERIFY(QFile::remove(path));
            editor.save();
            QCOMPARE(bytesOfFile(path), first);
        }
        QVERIFY(editor.light("Key").direction == direction);

        auto* recent = editor.window.findChild<QMenu*>("Open Recent");
        recent->popup({});
        QVERIFY(recent->actions().front()->text().startsWith("bühne && co.lamp"));
    }

    void aProjectIsSavedWhileWorkGoesOn()
    {
        EditorWindow editor;
        const QString path = editor.folder.filePath("rig.lamp");
        const auto setDimmer = [&](double dimmer) {
            editor.document.edit("Dim", [dimmer](Scene& edited) { edited.lights[0].dimmer = dimmer; });
        };
        editor.expectFileDialog(path);
        editor.save();

        // No event is handled between these, so the edit always falls within the save.
        setDimmer(0.5);
        QVERIFY(editor.window.project().save());
        QVERIFY(editor.window.isWindowModified());
        setDimmer(0.25);
        editor.waitForJobs();
        QCOMPARE(readProject(path).scene.lights[0].dimmer, 0.5);
        QVERIFY(editor.window.isWindowModified());

        editor.save();
        QCOMPARE(readProject(path).scene.lights[0].dimmer, 0.25);
        QVERIFY(!editor.window.isWindowModified());
    }

    void savingTakesWhatIsStillBeingTyped()
    {
        EditorWindow editor;
        const QString path = saveThroughDialog(editor);
        editor.select({"Key"});
        editor.click(editor.find("light.intensity"));
        editor.type("640");
        editor.save();
        QCOMPARE(readProject(path).scene.lights[0].intensity, 640.0);
    }

    void asksBeforeDiscarding()
    {
        EditorWindow editor;
        const QString path = saveThroughDialog(editor);
        dimKey(editor);
        for (const char* keys : {"Ctrl+N", "Ctrl+Q"}) {
            editor.expectAnswer("Cancel");
            editor.press({keys});
            QVERIFY(editor.window.isVisible() && editor.window.isWindowModified());
        }
        openThroughDialog(editor, path, {"Discard"});
        QCOMPARE(editor.light("Key").dimmer, 1.0);

        // Saving on the way must not bring back the file as it was before.
        dimKey(editor);
        openThroughDialog(editor, path, {"Save"});
        QCOMPARE(editor.light("Key").dimmer, 0.25);
        QCOMPARE(readProject(path).scene.lights[0].dimmer, 0.25);
    }

    void aFailedSaveLosesNothing()
    {
        EditorWindow editor;
        const QString path = saveThroughDialog(editor);
        const QByteArray before = bytesOfFile(path);
        dimKey(editor);

        // A cap on file size fails the write halfway, as a full disk does.
        rlimit usual{};
        getrlimit(RLIMIT_FSIZE, &usual);
        const rlimit tight{static_cast<rlim_t>(before.size() / 2), usual.rlim_max};
        std::signal(SIGXFSZ, SIG_IGN);
        editor.expectAnswer("Save");
        editor.expectAnswer("OK");
        setrlimit(RLIMIT_FSIZE, &tight);
        editor.press(QKeySequence::New);
        setrlimit(RLIMIT_FSIZE, &usual);

        QVERIFY(editor.messages.back().contains("not saved"));
        QCOMPARE(bytesOfFile(path), before);
        QVERIFY(editor.window.isWindowModified());
        QCOMPARE(editor.light("Key").dimmer, 0.25);
    }

    void aFileChangedOnDiskIsNotOverwrittenUnasked()
    {
        EditorWindow editor;
        const QString path = saveThroughDialog(editor);
        const QByteArray theirs = bytesOfFile(path).replace("Panel", "Sheet");
        writeFile(path, theirs);
        dimKey(editor);
        editor.expectAnswer("Cancel");
        editor.save();
        QCOMPARE(bytesOfFile(path), theirs);
        QVERIFY(editor.window.isWindowModified());
        editor.expectAnswer("Overwrite");
        editor.save();
        QCOMPARE(readProject(path).scene.lights[0].dimmer, 0.25);
    }

    void aBadFileLeavesTheSceneAlone()
    {
        EditorWindow editor;
        dimKey(editor);
        const Scene before = editor.scene();
        const QString path = editor.folder.filePath("bad.lamp");
        writeFile(path, R"({"format": "lampwright", "version": 1, "lights": [{"type": "spot", "cone": 120}]})");
        openThroughDialog(editor, path, {"OK"});
        for (const char* part : {"bad.lamp", "cone", "120"})
            QVERIFY(editor.messages.back().contains(part));
        QVERIFY(editor.scene() == before && editor.window.isWindowModified());
    }

    void aJobCanBeCancelled()
    {
        EditorWindow editor;
        bool delivered = false;
        editor.window.jobs().run(
            "Waiting",
            [](const Progress& progress) {
                while (!progress.stop.stop_requested())
                    QThread::yieldCurrentThread();
                return true;
            },
            [&](bool) { delivered = true; });
        QTRY_VERIFY(editor.shows("cancelJob"));
        editor.click(editor.find("cancelJob"));
        editor.waitForJobs();
        QVERIFY(!delivered && !editor.shows("cancelJob"));
    }

    void importOffersTheLikelyUnit()
    {
        EditorWindow editor;
        editor.expectDialog([](QDialog& dialog) {
            QCOMPARE(dialog.findChild<QComboBox*>("unit")->currentText(), "Millimetres");
            QCOMPARE(dialog.findChild<QLabel*>("size")->text(), "2.4 × 2.4 × 0 m");
            clickButton(dialog, "Import");
        });
        const QPoint position = editor.window.rect().center();
        const Viewport& viewport = editor.window.viewport();
        const dvec3 place = viewport.pointAt(viewport.mapFrom(&editor.window, position));
        editor.dropFile(writeTriangleModel(editor.folder.filePath("sail.gltf"), 2400), position);
        editor.waitForJobs();
        QCOMPARE(editor.selectedNames(), QStringList("sail"));
        const Box bounds = boundsOf(partsOf(editor.scene().objects.back()));
        VERIFY_NEAR(distance(bounds.centre(), place + dvec3(0, 1.2, 0)), 0, 1e-6);
        QCOMPARE(editor.undoSteps(), 1);
    }

    void savingNeverOverwritesAnOpenedModel()
    {
        EditorWindow editor;
        const QString model = writeTriangleModel(editor.folder.filePath("sail.gltf"), 2);
        const QByteArray before = bytesOfFile(model);
        openThroughDialog(editor, model);
        QVERIFY(!editor.scene().lights.empty());
        editor.expectFileDialog(editor.folder.filePath("other.gltf"));
        editor.save();
        QCOMPARE(editor.window.project().origin().path, editor.folder.filePath("other.gltf.lamp"));
        QCOMPARE(bytesOfFile(model), before);
    }

    void aMissingModelIsNamedKeptAndRelinked()
    {
        EditorWindow editor;
        const QString path = editor.folder.filePath("rig.lamp");
        writeFile(path, R"({"format": "lampwright", "version": 1,
            "objects": [{"name": "A", "model": "gone.gltf"}, {"name": "B", "model": "gone.gltf"}]})");
        openThroughDialog(editor, path);
        QVERIFY(editor.find<QLabel>("noticeExcerpt")->text().contains("gone.gltf"));
        editor.save();
        QVERIFY(bytesOfFile(path).contains("\"gone.gltf\""));

        editor.select({"A"});
        const QString model = writeTriangleModel(editor.folder.filePath("found.gltf"), 1);
        editor.expectFileDialog(model);
        chooseFromFileButton(editor, Qt::Key_R);
        QCOMPARE(triangleCount(partsOf(editor.scene().objects)), 2U);
        QVERIFY(!editor.shows("notices"));

        chooseFromFileButton(editor, Qt::Key_E);
        QVERIFY(QDir(editor.folder.path()).mkdir("elsewhere"));
        const QString moved = editor.folder.filePath("elsewhere/rig.lamp");
        editor.expectFileDialog(moved);
        editor.save(true);
        QCOMPARE(triangleCount(partsOf(readProject(moved).scene.objects)), 2U);
        QVERIFY(QFile::remove(model));
        QVERIFY(!readProject(moved).scene.objects[0].model.isMissing());
    }

    void exportsThePicture()
    {
        EditorWindow editor;
        const QString path = editor.folder.filePath("view.png");
        editor.expectDialog([](QDialog& dialog) {
            dialog.findChild<QSpinBox*>("width")->setValue(160);
            dialog.findChild<QSpinBox*>("height")->setValue(90);
            clickButton(dialog, "Export…");
        });
        editor.expectFileDialog(path);
        editor.press({"Ctrl+E"});
        editor.waitForJobs();
        const QImage image(path);
        QCOMPARE(image.size(), QSize(160, 90));
        QVERIFY(qGray(image.pixel(80, 45)) > qGray(image.pixel(80, 1)) + 20);
    }

    void recoversUntitledWorkAfterAKill()
    {
        if (qEnvironmentVariableIsSet("LAMPWRIGHT_TEST_VICTIM")) {
            EditorWindow victim;
            dimKey(victim);
            QApplication::exec();
        }
        QProcess victim;
        victim.setEnvironment(QProcess::systemEnvironment() << "LAMPWRIGHT_TEST_VICTIM=1");
        victim.start(QApplication::applicationFilePath(), {QTest::currentTestFunction()});
        QTRY_COMPARE_WITH_TIMEOUT(autosaveFolder().count(), 1, 60'000);

        EditorWindow editor{Scene()};
        QVERIFY2(!editor.window.project().offerRecovery(), "the autosave of a running editor is not on offer");
        victim.kill();
        QVERIFY(victim.waitForFinished());
        editor.expectAnswer("Later");
        QVERIFY(!editor.window.project().offerRecovery());
        editor.expectAnswer("Recover");
        QVERIFY(editor.window.project().offerRecovery());
        editor.waitForJobs();
        QCOMPARE(editor.light("Key").dimmer, 0.25);
        QVERIFY(editor.window.isWindowModified());
        QCOMPARE(autosaveFolder().count(), 1);

        saveThroughDialog(editor);
        QCOMPARE(autosaveFolder().count(), 0);
    }
};

QTEST_MAIN(ProjectFilesTest)
#include "project_files_test.moc"
