#include "render/formats/files.h"
#include "render/formats/import.h"
#include "tests/gui/editor_window.h"
#include "tests/support/scenes.h"

#include <QApplication>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QProcess>

using namespace lampwright;
using namespace lampwright::test;

class HandoverTest : public QObject {
    Q_OBJECT

    static void expectReportDialogs(EditorWindow& editor, const QString& path, int picture)
    {
        editor.expectDialog([picture](QDialog& dialog) {
            QTest::keyClicks(dialog.findChild<QLineEdit*>("client"), "Harbour Trust");
            dialog.findChild<QComboBox*>("picture")->setCurrentIndex(picture);
            clickButton(dialog, "Export…");
        });
        editor.expectFileDialog(path);
    }

    static void choose(EditorWindow& editor, const QString& command)
    {
        editor.window.findChild<QAction*>(command)->trigger();
        editor.waitForJobs();
    }

    static Scene sceneWithModel(const QString& path)
    {
        writeFile(path, "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
        Scene scene = smallRig();
        scene.objects.push_back(importModel(path).object);
        return scene;
    }

private slots:
    void initTestCase() { prepareEditorTests(); }

    void exportsTheReportPlotAndSchedule()
    {
        EditorWindow editor;
        const QString pdf = editor.folder.filePath("a.pdf");
        expectReportDialogs(editor, pdf, 0);
        editor.press({"Ctrl+P"});
        editor.waitForJobs();
        QProcess reader;
        reader.start("pdftotext", {pdf, "-"});
        QVERIFY(reader.waitForFinished());
        const QByteArray text = reader.readAll();
        QVERIFY2(text.contains("Harbour Trust") && text.contains("Panel"), text);

        editor.expectDialog([](QDialog& dialog) { clickButton(dialog, "Export…"); });
        editor.expectFileDialog(editor.folder.filePath("a.svg"));
        choose(editor, "Export Light Plot");
        QVERIFY(readFile(editor.folder.filePath("a.svg"), 1 << 24).contains("Harbour Trust"));

        editor.expectFileDialog(editor.folder.filePath("a.csv"));
        choose(editor, "Export Schedule");
        QCOMPARE(readFile(editor.folder.filePath("a.csv"), 1 << 24).count('\n'), 1 + 3);
    }

    void theLogoIsRememberedForTheNextProject()
    {
        const QTemporaryDir pictures;
        const QString logo = pictures.filePath("logo.png");
        QVERIFY(stripes({qRgb(255, 0, 0)})->save(logo));
        for (const bool isFirst : {true, false}) {
            EditorWindow editor;
            QString remembered;
            editor.expectDialog([&](QDialog& dialog) {
                auto* field = dialog.findChild<QLineEdit*>("logo");
                remembered = field->text();
                QTest::keySequence(field, QKeySequence::SelectAll);
                QTest::keyClick(field, Qt::Key_Delete);
                QTest::keyClicks(field, isFirst ? logo : "");
                clickButton(dialog, "Export…");
            });
            editor.expectFileDialog(editor.folder.filePath("a.svg"));
            choose(editor, "Export Light Plot");
            QCOMPARE(remembered, isFirst ? "" : logo);
            QCOMPARE(readFile(editor.folder.filePath("a.svg"), 1 << 24).contains("<image"), isFirst);
        }
    }

    void aReportCanBeCancelled()
    {
        EditorWindow editor;
        const QString pdf = editor.folder.filePath("a.pdf");
        expectReportDialogs(editor, pdf, 2);
        editor.press({"Ctrl+P"});
        QTRY_VERIFY(editor.shows("cancelJob"));
        editor.expectAnswer("Keep Working");
        QVERIFY(!editor.window.close());
        QVERIFY(editor.messages.join(' ').contains("a.pdf has not finished"));
        editor.click(editor.find("cancelJob"));
        editor.waitForJobs();
        QVERIFY(!QFileInfo::exists(pdf));
    }

    void aMissingModelStopsTheReport()
    {
        Scene scene = smallRig();
        scene.objects.front().model.path = "/nowhere/gone.glb";
        EditorWindow editor(scene);
        expectReportDialogs(editor, editor.folder.filePath("a.pdf"), 0);
        editor.expectAnswer("OK");
        editor.press({"Ctrl+P"});
        QTRY_VERIFY(editor.messages.join(' ').contains("gone.glb"));
    }

    void aPackedProjectNeedsNoOtherFile()
    {
        const QTemporaryDir models;
        EditorWindow editor(sceneWithModel(models.filePath("sail.obj")));
        const Scene before = editor.scene();
        editor.expectFileDialog(editor.folder.filePath("packed.lamp"));
        choose(editor, "Pack");
        QVERIFY(editor.scene() == before);
        QVERIFY(QFile::remove(models.filePath("sail.obj")));
        const LoadedScene packed = readProject(editor.folder.filePath("packed.lamp"));
        QCOMPARE(packed.warnings, QStringList());
        QCOMPARE(triangleCount(partsOf(packed.scene.objects.back())), 1U);
    }

    /// The driver's version is fixed when it loads, so this runs itself again.
    void anOldDriverGetsAClearMessage()
    {
        if (qEnvironmentVariableIsSet("MESA_GL_VERSION_OVERRIDE")) {
            EditorWindow editor;
            QTRY_VERIFY(editor.shows("viewportFailure"));
            QVERIFY(editor.find<QLabel>("viewportFailure")->text().contains("needs OpenGL 4.1"));
            QVERIFY(editor.find<QLabel>("pictureState")->text().endsWith("No picture"));
            return;
        }
        QProcess again;
        again.setEnvironment(QProcess::systemEnvironment()
                             << "MESA_GL_VERSION_OVERRIDE=3.3" << "LIBGL_ALWAYS_SOFTWARE=1");
        again.start(QApplication::applicationFilePath(), {QTest::currentTestFunction()});
        QVERIFY(again.waitForFinished(120'000));
        QVERIFY2(again.exitStatus() == QProcess::NormalExit && again.exitCode() == 0, again.readAll());
    }
};

QTEST_MAIN(HandoverTest)
#include "handover_test.moc"
