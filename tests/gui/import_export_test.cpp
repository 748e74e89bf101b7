#include "render/formats/files.h"
#include "tests/gui/editor_window.h"
#include "tests/support/compare.h"

#include <QComboBox>
#include <QDialog>
#include <QLabel>
#include <QSettings>

using namespace lampwright;
using namespace lampwright::test;

class ImportExportTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { prepareEditorTests(); }
    void cleanup() { QSettings().clear(); }

    void aRigLeavesAsGltfAndComesBackWithItsCuesAndLayouts()
    {
        Scene scene = smallRig();
        Cue& cue = scene.cues.emplace_back();
        cue.name = "Dim";
        cue.lights[scene.lights[2].id].values["dimmer"] = 0.25;
        Layout row;
        row.name = "Row";
        row.position = {0, 2, 0};
        addLayout(scene, row, Light(scene.lights[1]));
        EditorWindow editor(scene);
        const QString path = editor.folder.filePath("rig.gltf");
        editor.expectDialog([](QDialog& dialog) {
            pickFromList(dialog.findChild<QComboBox*>("contents"), "The rig");
            pickFromList(dialog.findChild<QComboBox*>("units"), "Unitless");
            clickButton(dialog, "Export…");
        });
        editor.expectFileDialog(path);
        editor.press({"Ctrl+Shift+E"});
        editor.waitForJobs();
        QVERIFY(editor.find<QLabel>("noticeExcerpt")->text().contains("area light becomes a spot"));
        const QJsonDocument gltf = QJsonDocument::fromJson(readFile(path, 1 << 20));
        QVERIFY(gltf["meshes"].isUndefined());
        VERIFY_WITHIN_PERCENT(gltf["extensions"]["KHR_lights_punctual"]["lights"][1]["intensity"].toDouble(),
                              100 / 683.0, 0.01);

        editor.dropOnScene(path, dvec3(0));
        VERIFY_WITHIN_PERCENT(luxOnFloor(editor.scene(), {1, 0, 1}), 2 * luxOnFloor(scene, {1, 0, 1}), 0.1);
        QVERIFY(editor.scene().cues.back().lights.contains(editor.light("Panel 2").id));
        QCOMPARE(editor.scene().layouts.size(), 2U);
        QCOMPARE(editor.scene().layouts[1].lights.size(), 4U);
    }

    void openingAnObjAsksForUnitAndUpAxis()
    {
        EditorWindow editor;
        const QString path = editor.folder.filePath("mast.obj");
        writeFile(path, "v 0 0 0\nv 10 0 0\nv 0 20 0\nv 0 0 120\nf 1 2 4\nf 1 3 4\n");
        editor.expectFileDialog(path);
        editor.expectDialog([](QDialog& dialog) {
            pickFromList(dialog.findChild<QComboBox*>("upAxis"), "Z");
            pickFromList(dialog.findChild<QComboBox*>("unit"), "Cent");
            clickButton(dialog, "Import");
        });
        editor.press(QKeySequence::Open);
        editor.waitForJobs();
        const Box bounds = boundsOf(partsOf(editor.scene().objects));
        VERIFY_NEAR(distance(bounds.max, {0.1, 1.2, 0}), 0, 1e-6);
        VERIFY_NEAR(distance(bounds.min, {0, 0, -0.2}), 0, 1e-6);
    }
};

QTEST_MAIN(ImportExportTest)
#include "import_export_test.moc"
