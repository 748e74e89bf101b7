#include "render/formats/files.h"
#include "render/formats/film_encoder.h"
#include "tests/gui/editor_window.h"
#include "tests/support/scenes.h"

#include <QAction>
#include <QComboBox>
#include <QDir>
#include <QDoubleSpinBox>
#include <QProcess>
#include <QScopeGuard>
#include <QTabBar>

using namespace lampwright;
using namespace lampwright::test;

class StageTest : public QObject {
    Q_OBJECT

    /// Every light fades out over a second.
    static Scene fadingRig()
    {
        Scene scene = smallRig();
        Cue cue{.fade = 1};
        cue.name = "Out";
        for (const Light& light : scene.lights)
            cue.lights[light.id].values["dimmer"] = 0.0;
        scene.cues = {cue};
        return scene;
    }

    static void startExport(EditorWindow& editor, const QString& format, const QString& name, double rate = 2,
                            const QString& answer = {})
    {
        editor.expectDialog([=](QDialog& dialog) {
            pickFromList(dialog.findChild<QComboBox*>("format"), format);
            pickFromList(dialog.findChild<QComboBox*>("size"), "Preview");
            dialog.findChild<QDoubleSpinBox*>("rate")->setValue(rate);
            clickButton(dialog, "Export…");
        });
        editor.expectFileDialog(editor.folder.filePath(name));
        if (!answer.isEmpty())
            editor.expectAnswer(answer);
        editor.window.findChild<QAction*>("Export Show")->trigger();
    }

    static QStringList filesOf(const EditorWindow& editor)
    {
        return QDir(editor.folder.path()).entryList(QDir::Files | QDir::Hidden);
    }

private slots:
    void initTestCase() { prepareEditorTests(); }

    void theSwitchAddsHazeAsAnEdit()
    {
        EditorWindow editor;
        QAction* action = editor.window.findChild<QAction*>("Haze");
        action->trigger();
        QVERIFY(editor.scene().haze.density > 0 && action->isChecked() && editor.undoSteps() == 1);
        editor.press({"Ctrl+Z"});
        QVERIFY(editor.scene().haze.density == 0 && !action->isChecked());
        auto* tabs = editor.find<QTabBar>("propertiesTabs");
        editor.click(tabs, tabs->tabRect(1).center());
        editor.enter("haze.density", "0.07");
        action->trigger();
        QCOMPARE(editor.scene().haze.density, 0);
        action->trigger();
        QCOMPARE(editor.scene().haze.density, 0.07);
    }

    void exportsFramesAndAsksBeforeReplacingThem()
    {
        EditorWindow editor(fadingRig());
        startExport(editor, "Numbered PNG", "show.png");
        editor.waitForJobs();
        QCOMPARE(filesOf(editor), QStringList({"show_0000.png", "show_0001.png", "show_0002.png"}));
        const auto greyOf = [&](const char* name) {
            return qGray(QImage(editor.folder.filePath(name)).pixel(320, 180));
        };
        QVERIFY(greyOf("show_0000.png") > greyOf("show_0001.png") && greyOf("show_0001.png") > greyOf("show_0002.png"));
        startExport(editor, "Numbered PNG", "show.png", 4, "Cancel");
        editor.waitForJobs();
        QVERIFY(editor.messages.last().contains("3 frames") && filesOf(editor).size() == 3);
    }

    void exportsAFilmWholeOrNotAtAll()
    {
        if (!canEncodeFilms())
            QSKIP("ffmpeg is not installed");
        EditorWindow editor(fadingRig());
        double done = 0;
        connect(&editor.window.jobs(), &Jobs::progressed, this, [&](const QString& title, double part) {
            if (title.startsWith("Exporting"))
                done = part;
        });
        startExport(editor, "MP4", "long.mp4", 240);
        QTRY_VERIFY_WITH_TIMEOUT(done > 0.01, 60'000);
        editor.window.jobs().cancelShown();
        editor.waitForJobs();
        QCOMPARE(filesOf(editor), QStringList());

        startExport(editor, "MP4", "-a: b.mp4");
        editor.waitForJobs();
        QProcess decoder;
        decoder.start("ffmpeg", {"-i", editor.folder.filePath("-a: b.mp4"), "-f", "rawvideo", "-pix_fmt", "gray", "-"});
        QVERIFY(decoder.waitForFinished());
        QCOMPARE(decoder.readAllStandardOutput().size(), 3 * 640 * 360);
    }

    void aFailingEncoderKeepsTheOldFilm()
    {
        const QTemporaryDir folder;
        writeFile(folder.filePath("ffmpeg"), "#!/bin/sh\necho no such codec >&2\nexit 1\n");
        QFile::setPermissions(folder.filePath("ffmpeg"), QFile::ReadOwner | QFile::ExeOwner);
        writeFile(folder.filePath("a.mp4"), "old");
        const QScopeGuard restore([path = qgetenv("PATH")] { qputenv("PATH", path); });
        qputenv("PATH", folder.path().toLocal8Bit());
        QString message;
        try {
            FilmEncoder film(folder.filePath("a.mp4"), 24, {});
            QImage frame(640, 360, QImage::Format_RGB32);
            frame.fill(Qt::red);
            film.add(frame);
            film.finish();
        } catch (const Error& error) {
            message = error.message();
        }
        QVERIFY2(message.contains("no such codec"), qPrintable(message));
        QCOMPARE(readFile(folder.filePath("a.mp4"), 100), "old");
    }

    void exportsAPanoramaFromInsideTheSubject()
    {
        Scene scene{.objects = {matte(Shape::Box, dvec3(1), dvec3(0), 0.5)}, .lights = {pointLight({0, 1, -2}, 100)}};
        scene.objects[0].name = "Subject";
        EditorWindow editor(scene);
        editor.select({"Subject"});
        editor.expectDialog([](QDialog& dialog) {
            dialog.findChild<QComboBox*>("size")->setCurrentIndex(0);
            clickButton(dialog, "Export…");
        });
        editor.expectFileDialog(editor.folder.filePath("rig.hdr"));
        editor.window.findChild<QAction*>("Export Panorama")->trigger();
        editor.waitForJobs();
        const Picture picture = decodeLinearPicture(readFile(editor.folder.filePath("rig.hdr"), 1 << 24));
        QVERIFY(picture.size == ivec2(512, 256));
        QVERIFY(picture.at(256, static_cast<int>(std::atan(2.0) / pi * 256)).g > 0);
        QVERIFY(editor.scene().objects[0].enabled);
    }
};

QTEST_MAIN(StageTest)
#include "stage_test.moc"
