#include "render/formats/files.h"
#include "tests/gui/editor_window.h"
#include "ui/project/picture_quality.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QSettings>
#include <QSpinBox>

using namespace lampwright;
using namespace lampwright::test;

class PictureExportTest : public QObject {
    Q_OBJECT

    static void chooseSize(QDialog& dialog)
    {
        dialog.findChild<QSpinBox*>("width")->setValue(64);
        dialog.findChild<QSpinBox*>("height")->setValue(48);
    }

    static void tick(QDialog& dialog, const QString& name)
    {
        auto* box = dialog.findChild<QCheckBox*>(name);
        QTest::mouseClick(box, Qt::LeftButton, {}, {8, box->height() / 2});
    }

    static void exportTo(EditorWindow& editor, const QString& path)
    {
        editor.expectFileDialog(path);
        editor.press({"Ctrl+E"});
        editor.waitForJobs();
    }

private slots:
    void initTestCase() { prepareEditorTests(); }
    void init() { QSettings().remove("export"); }

    void theViewportsPictureCanBeClear()
    {
        Scene scene = smallRig();
        scene.camera = {.position = {0, 1, 5}, .target = {0, 1, 0}};
        EditorWindow editor(scene);
        editor.expectDialog([](QDialog& dialog) {
            chooseSize(dialog);
            QVERIFY(!dialog.findChild<QCheckBox*>("layers")->isEnabled());
            tick(dialog, "clear");
            clickButton(dialog, "Export…");
        });
        exportTo(editor, editor.folder.filePath("clear.png"));
        const QImage image(editor.folder.filePath("clear.png"));
        QCOMPARE(qAlpha(image.pixel(1, 1)), 0);
        QCOMPARE(qAlpha(image.pixel(32, 40)), 255);
    }

    void aTracedQualityIsTimedAndGivesLayers()
    {
        EditorWindow editor;
        editor.expectDialog([](QDialog& dialog) {
            chooseSize(dialog);
            pickFromList(dialog.findChild<QComboBox*>("quality"), "Draft");
            tick(dialog, "layers");
            const auto* time = dialog.findChild<QLabel*>("time");
            QVERIFY(time->text().startsWith("Timing"));
            QTRY_VERIFY_WITH_TIMEOUT(time->text().startsWith("A few seconds"), 30'000);
            clickButton(dialog, "Export…");
        });
        exportTo(editor, editor.folder.filePath("layers.exr"));
        const QByteArray file = readFile(editor.folder.filePath("layers.exr"), 1 << 20);
        for (const char* channel : {"Key.R", "Fill.G", "Panel.B", "Glow and ambient.R"})
            QVERIFY2(file.contains(channel), channel);

        // The quality is kept, and closing the dialog ends its trial.
        editor.expectDialog([](QDialog& dialog) {
            QVERIFY(dialog.findChild<QComboBox*>("quality")->currentText().startsWith("Draft"));
            clickButton(dialog, "Cancel");
        });
        editor.press({"Ctrl+E"});
    }

    void timesAreRounded()
    {
        QCOMPARE(roughTimeText(0.2), "A few seconds");
        QCOMPARE(roughTimeText(43.2), "About 45 seconds");
        QCOMPARE(roughTimeText(100), "About 2 minutes");
        QCOMPARE(roughTimeText(11'000), "About 3 hours");
    }
};

QTEST_MAIN(PictureExportTest)
#include "picture_export_test.moc"
