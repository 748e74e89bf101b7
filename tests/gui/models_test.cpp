#include "render/formats/files.h"
#include "render/formats/links.h"
#include "render/scene/changed_material.h"
#include "tests/gui/editor_window.h"
#include "tests/support/case_folder.h"
#include "tests/support/compare.h"
#include "tests/support/scenes.h"
#include "ui/project/project.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialog>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QSettings>

using namespace lampwright;
using namespace lampwright::test;

namespace {

/// A grey floor of 6 × 6 m, and 2 m above it a canopy of 2 × 2 m in that colour.
QString writePorch(const QTemporaryDir& folder, const QByteArray& canopy)
{
    writeFile(folder.filePath("porch.mtl"), "newmtl paving\nKd 0.3 0.3 0.3\nnewmtl canvas\nKd " + canopy + '\n');
    writeFile(folder.filePath("porch.obj"),
              "mtllib porch.mtl\no Floor\nusemtl paving\nv -3 0 -3\nv -3 0 3\nv 3 0 3\nv 3 0 -3\nf 1 2 3 4\n"
              "o Canopy\nusemtl canvas\nv -1.1 2 -1\nv -1.1 2 1\nv 1.1 2 1\nv 1.1 2 -1\nf 5 6 7 8\n");
    return folder.filePath("porch.obj");
}

void open(EditorWindow& editor, const QString& path)
{
    editor.expectFileDialog(path);
    editor.press(QKeySequence::Open);
    editor.waitForJobs();
}

void chooseCommand(EditorWindow& editor, const char* name)
{
    editor.window.findChild<QAction*>(name)->trigger();
    editor.waitForJobs();
}

QString meterVerdict(EditorWindow& editor)
{
    const QAbstractItemModel* list = editor.window.findChild<QAbstractItemView*>("meters.list")->model();
    return list->index(0, 3).data().toString();
}

} // namespace

class ModelsTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { prepareEditorTests(); }
    void cleanup() { QSettings().clear(); }

    void aClickedSurfaceIsChangedAndStaysSoWhenTheModelIsReloaded()
    {
        const QTemporaryDir folder;
        Scene scene{.camera = {.position = {3, 7, 7}, .target = dvec3(0)},
                    .objects = {{.model = linkModel(writePorch(folder, "0.6 0.6 0.6"))}},
                    .lights = {sunLight({0, -1, 0}, 1000)}};
        scene.objects[0].name = "Porch";
        EditorWindow editor(scene);
        editor.clickOnScene({-2, 0, 2});
        QVERIFY(editor.find<QComboBox>("surface.material")->currentText().startsWith("paving"));
        editor.enter("surface.reflectance", "45");
        QCOMPARE(editor.scene().objects[0].materials.at("paving").reflectance, 0.45);
        QCOMPARE(editor.find<QLineEdit>("surface.reflectance")->text(), "45 %");

        editor.clickOnScene({-0.9, 2, -0.8});
        QVERIFY(editor.find<QComboBox>("surface.material")->currentText().startsWith("canvas"));
        pickFromList(editor.find<QComboBox>("surface.finish"), "Solar glass");
        QCOMPARE(editor.find<QLineEdit>("surface.transmittance")->text(), "40 %");
        VERIFY_WITHIN_PERCENT(luxOnFloor(editor.scene(), dvec3(0)), 400, 0.5);
        editor.enter("surface.transmittance", "70%");

        writePorch(folder, "0.1 0.1 0.1");
        editor.expectFileDialog(folder.filePath("porch.lamp"));
        editor.save();
        open(editor, folder.filePath("porch.lamp"));
        VERIFY_WITHIN_PERCENT(luxOnFloor(editor.scene(), dvec3(0)), 700, 0.5);

        editor.clickOnScene({-0.9, 2, -0.8});
        editor.click(editor.find("surface.reset"));
        QCOMPARE(luxOnFloor(editor.scene(), dvec3(0)), 0);
        pickFromList(editor.find<QComboBox>("surface.state"), "Hidden");
        QCOMPARE(luxOnFloor(editor.scene(), dvec3(0)), 0);
        pickFromList(editor.find<QComboBox>("surface.state"), "Off");
        VERIFY_WITHIN_PERCENT(luxOnFloor(editor.scene(), dvec3(0)), 1000, 0.5);
        editor.click(editor.find("surface.showAll"));
        QVERIFY(editor.scene().objects[0].parts.empty());
    }

    void theImportDialogOffersRealPaint()
    {
        for (const bool takesOffer : {true, false}) {
            EditorWindow editor;
            editor.expectDialog([&](QDialog& dialog) {
                const QString text = dialog.findChild<QLabel*>("unrealSurfaces")->text();
                QVERIFY2(text.contains("canvas") && text.contains("100%") && !text.contains("paving"),
                         qPrintable(text));
                if (!takesOffer)
                    QTest::keyClick(dialog.findChild<QCheckBox*>("realPaint"), Qt::Key_Space);
                clickButton(dialog, "Import");
            });
            editor.dropOnScene(writePorch(editor.folder, "1 1 1"), dvec3(0));
            const Material& canvas = *partsOf(editor.scene().objects.back()).back().material;
            VERIFY_NEAR(opticsOf(canvas, {{}}).reflectance, takesOffer ? 0.8 : 1, 0.001);
        }
    }

    void aMissingTextureWithholdsTheVerdictUntilItIsSettled()
    {
        EditorWindow editor;
        const QDir room(editor.folder.filePath("room"));
        copyCase("missing-texture", room.path());
        open(editor, room.filePath("room.lamp"));
        QVERIFY(editor.find<QLabel>("gaps.text")->text().contains("wall.png"));
        QTRY_COMPARE(meterVerdict(editor), "?");

        editor.expectDialog([](QDialog& dialog) {
            QTest::keyClick(dialog.findChild<QListWidget*>("gapList"), Qt::Key_Space);
            clickButton(dialog, "OK");
        });
        editor.click(editor.find("gaps.review"));
        QVERIFY(!editor.shows("gaps"));
        QTRY_COMPARE(meterVerdict(editor), "Fail");
        editor.press(QKeySequence::Undo);
        QTRY_COMPARE(meterVerdict(editor), "?");

        editor.expectDialog([](QDialog& dialog) { clickButton(dialog, "Show in Properties"); });
        editor.click(editor.find("gaps.review"));
        QVERIFY(editor.find<QLabel>("surface.advice")->text().contains("wall.png"));

        QVERIFY(QFile::rename(room.filePath("wall.png.away"), room.filePath("wall.png")));
        editor.expectDialog([](QDialog& dialog) { clickButton(dialog, "Read Files Again"); });
        editor.click(editor.find("gaps.review"));
        editor.waitForJobs();
        QVERIFY(!editor.shows("gaps"));
        QTRY_COMPARE(meterVerdict(editor), "Fail");
    }

    void outsideFilesAreAskedAboutOnceForEachProject()
    {
        const QTemporaryDir folder;
        const QDir mail(folder.filePath("mail"));
        copyCase("outside", mail.path());
        const QString project = mail.filePath("inbox/model.lamp");
        const QString packed = folder.filePath("packed.lamp");
        QVERIFY(QFile::copy(project, mail.filePath("inbox/other.lamp")));
        const auto holds = [&](const QString& path, const char* file) {
            return readFile(path, 1 << 20).contains(readFile(mail.filePath(file), 1 << 20).toBase64());
        };
        const auto answer = [](const QString& button) {
            return [button](QDialog& dialog) {
                QVERIFY(
                    dialog.findChild<QPlainTextEdit*>("outsideFiles")->toPlainText().contains("private/client.obj"));
                clickButton(dialog, button);
            };
        };
        {
            EditorWindow editor;
            open(editor, project);
            editor.save();
            QVERIFY(!holds(project, "private/proto.ies"));
            editor.expectDialog(answer("Cancel"));
            chooseCommand(editor, "Pack");
            editor.expectDialog(answer("Include Them"));
            editor.expectFileDialog(packed);
            chooseCommand(editor, "Pack");
            QVERIFY(holds(packed, "private/proto.ies") && holds(packed, "private/client.obj"));
        }
        EditorWindow editor;
        open(editor, project);
        editor.expectFileDialog(folder.filePath("again.lamp"));
        chooseCommand(editor, "Pack");
        QVERIFY(holds(folder.filePath("again.lamp"), "private/client.obj"));

        open(editor, mail.filePath("inbox/other.lamp"));
        editor.expectDialog(answer("Cancel"));
        chooseCommand(editor, "Pack");
    }

    void aFileThatTheUserChoseIsNeverAskedAbout()
    {
        const QTemporaryDir library;
        const QTemporaryDir folder;
        {
            EditorWindow editor({.objects = {{.model = linkModel(writePorch(library, "0.5 0.5 0.5"))}}});
            editor.expectFileDialog(folder.filePath("mine.lamp"));
            editor.save();
        }
        EditorWindow editor;
        open(editor, folder.filePath("mine.lamp"));
        editor.expectFileDialog(folder.filePath("packed.lamp"));
        chooseCommand(editor, "Pack");
        QVERIFY(QFileInfo::exists(folder.filePath("packed.lamp")));
    }
};

QTEST_MAIN(ModelsTest)
#include "models_test.moc"
