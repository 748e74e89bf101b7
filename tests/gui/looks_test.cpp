#include "render/design/light_changes.h"
#include "render/design/variant_reading.h"
#include "render/formats/export.h"
#include "render/formats/import.h"
#include "render/formats/links.h"
#include "render/formats/outside.h"
#include "render/scene/installed.h"
#include "render/scene/playback.h"
#include "render/scene/variants.h"
#include "tests/gui/editor_window.h"
#include "tests/support/compare.h"
#include "tests/support/scenes.h"

#include <QComboBox>
#include <QDialog>
#include <QLineEdit>
#include <QTabBar>
#include <QToolButton>
#include <QTreeWidget>

using namespace lampwright;
using namespace lampwright::test;

/// Looks and design variants.
class LooksTest : public QObject {
    Q_OBJECT

    static void answerWithName(EditorWindow& editor, const QString& name)
    {
        editor.expectDialog([name](QDialog& dialog) {
            auto* field = dialog.findChild<QLineEdit*>();
            QTest::keyClicks(field, name);
            QTest::keyClick(field, Qt::Key_Return);
        });
    }

    static void runCommand(EditorWindow& editor, const QString& command, const QString& name = {})
    {
        if (!name.isEmpty())
            answerWithName(editor, name);
        editor.window.findChild<QAction*>(command)->trigger();
    }

    static void clickTab(EditorWindow& editor, int tab)
    {
        auto* tabs = editor.find<QTabBar>("lookTabs");
        editor.click(tabs, tabs->tabRect(tab).center());
    }

    /// A black room of 20 m², where a bulb of 400 cd and 20 W gives 100 lx on a desk that needs 150.
    static Scene dimOffice()
    {
        Scene scene;
        scene.camera.exposure = 5;
        Room& room = scene.rooms.emplace_back();
        room.name = "Office";
        room.outline = {{-2, -2.5}, {2, -2.5}, {2, 2.5}, {-2, 2.5}};
        room.reflectance = {0, 0, 0};
        room.maintenance = 1;
        scene.lights = {pointLight({0, 2.75, 0}, 400)};
        scene.lights[0].name = "Bulb";
        scene.lights[0].watts = 20;
        scene.meters = {pointMeter({0, 0.75, 0})};
        scene.meters[0].name = "Desk";
        scene.meters[0].target.lux = 150;
        return scene;
    }

    static QStringList cellsOf(const QTreeWidgetItem* row) { return {row->text(2), row->text(3)}; }

private slots:
    void initTestCase() { prepareEditorTests(); }

    void looksAreMadeEditedAndSwitched()
    {
        const Scene scene = smallRig();
        EditorWindow editor(scene);
        QVERIFY(!editor.shows("lookTabs"));
        runCommand(editor, "New Look", "Day");
        answerWithName(editor, "Evening");
        editor.click(editor.find("newLook"));
        editor.select({"Key"});
        editor.enter("light.dimmer", "0.3");
        QVERIFY(editor.document.undoStack().undoText().endsWith("in “Evening”"));
        QVERIFY(editor.document.baseScene().lights == scene.lights && !editor.document.time());

        const int steps = editor.undoSteps();
        clickTab(editor, 1);
        QVERIFY(editor.scene().lights == scene.lights);
        clickTab(editor, 2);
        QCOMPARE(editor.light("Key").dimmer, 0.3);
        QCOMPARE(editor.undoSteps(), steps);

        runCommand(editor, "New Look", "Day");
        QCOMPARE(editor.document.shownLookName(), "Day 2");
        QCOMPARE(editor.light("Key").dimmer, 0.3);
        runCommand(editor, "Rename Look", "R&D");
        QCOMPARE(editor.find<QTabBar>("lookTabs")->tabText(3), "R&&D");
        runCommand(editor, "Delete Look");
        QCOMPARE(editor.scene().looks.size(), 2U);
        QVERIFY(editor.scene().lights == scene.lights);

        clickTab(editor, 2);
        const QString path = editor.folder.filePath("looks.lamp");
        editor.expectFileDialog(path);
        editor.save();
        const Scene saved = readProject(path).scene;
        QCOMPARE(saved.lights[0].dimmer, 1.0);
        QCOMPARE(sceneInLook(saved, saved.looks.at(1)).lights[0].dimmer, 0.3);
    }

    void aLookHoldsItsLevelsButFollowsTheInstallation()
    {
        Scene scene = smallRig();
        scene.looks.emplace_back().name = "Day";
        Document document;
        document.reset(scene);
        document.edit("Edit", [](Scene& edited) {
            edited.lights[0].dimmer = 0.1;
            edited.lights[0].position.y = 3;
            edited.lights[1].enabled = false;
        });
        document.showLook(scene.looks[0].id);
        QCOMPARE(document.scene().lights[0].dimmer, 1.0);
        QCOMPARE(document.scene().lights[0].position.y, 3.0);
        QVERIFY(document.scene().lights[1].enabled);
    }

    void lightsThatAreNeverOnAreNotInstalled()
    {
        Scene scene;
        scene.lights.resize(5);
        for (const int i : {1, 2, 3})
            scene.lights[i].enabled = false;
        scene.lights[4].dimmer = 0;
        scene.cues.emplace_back().lights[scene.lights[1].id].values = {{"enabled", true}};
        Look& look = scene.looks.emplace_back();
        look.lights[scene.lights[0].id].values = {{"enabled", false}};
        look.lights[scene.lights[2].id].values = {{"enabled", true}};
        look.lights[scene.lights[3].id].values = {{"dimmer", 0.5}};
        QVERIFY(installedLights(scene) == std::vector(scene.lights.begin(), scene.lights.begin() + 3));
    }

    void switchingVariantsLosesNothing()
    {
        Scene scene = dimOffice();
        scene.looks.emplace_back().name = "Night";
        scene.looks[0].lights[scene.lights[0].id].values = {{"dimmer", 0.25}};
        EditorWindow editor(scene);
        runCommand(editor, "Keep as Variant", "Bulb");
        editor.document.edit("Arrange", [](Scene& edited) { addLayout(edited, {}, edited.lights[0]); });
        const Scene arranged = editor.scene();
        clickTab(editor, 1);

        editor.find("designInUse")->setFocus();
        editor.press(Qt::Key_Up);
        QCOMPARE(editor.find<QComboBox>("designInUse")->currentText(), "Bulb");
        QVERIFY(editor.scene().lights.size() == 1 && editor.scene().layouts.empty());
        QCOMPARE(editor.document.shownLookName(), "Night");
        QCOMPARE(editor.light("Bulb").dimmer, 0.25);
        editor.press(Qt::Key_Down);
        const Scene back = editor.document.baseScene();
        QVERIFY(back.lights == arranged.lights && back.layouts == arranged.layouts && back.looks == arranged.looks);
        editor.press(QKeySequence::Undo);
        editor.press(QKeySequence::Undo);
        QVERIFY(editor.document.baseScene() == arranged);
    }

    void variantsCanFollowTheRooms()
    {
        Scene before = dimOffice();
        keepAsVariant(before, "Bulb");
        Scene scene = before;
        scene.rooms[0].height += 1;
        followInVariants(scene, before, [](Scene& now, const Scene& old) {
            now.lights[0].position.y += now.rooms.at(0).height - old.rooms.at(0).height;
        });
        QCOMPARE(scene.variants[0].design->lights[0].position.y, 3.75);
        QVERIFY(scene.variants[0].design->rooms.empty());
    }

    void variantsAreSavedWithTheirProfiles()
    {
        const QTemporaryDir folder;
        const QString profile = folder.filePath("maker.ies");
        QVERIFY(QFile::copy(":/luminaires/ceiling/downlight.ies", profile));
        Scene scene = dimOffice();
        const Light bulb = scene.lights[0];
        changeProfile(scene.lights[0], linkProfile(profile));
        addLayout(scene, {}, scene.lights[0]);
        scene.looks.emplace_back().name = "Night";
        scene.looks[0].lights[scene.lights[3].id].values = {{"enabled", false}};
        keepAsVariant(scene, "Downlights");
        scene.lights = {bulb};
        scene.layouts.clear();
        scene.looks[0].lights = {{bulb.id, {{{"dimmer", 0.5}}}}};
        scene.designName = "Bulb";
        QVERIFY_THROWS_EXCEPTION(Error, writeProject(scene, profile));

        const QString path = folder.filePath("two.lamp");
        const QByteArray bytes = serializeProject(scene, path);
        QVERIFY(QFile::remove(profile));
        LoadedScene loaded = parseProject(bytes, path);
        QCOMPARE(loaded.warnings, QStringList());
        QCOMPARE(serializeProject(loaded.scene, path), bytes);
        switchToVariant(loaded.scene, loaded.scene.variants.at(0).id);
        QCOMPARE(loaded.scene.variants[0].name, "Bulb");
        QCOMPARE(loaded.scene.layouts.at(0).lights.size(), 4U);
        QVERIFY(loaded.scene.lights.at(3).profile.photometry);
        QVERIFY(!sceneInLook(loaded.scene, loaded.scene.looks.at(0)).lights[3].enabled);

        const QString model = folder.filePath("rig.gltf");
        exportGltf(scene, model, {.rigOnly = true});
        const Scene imported = openScene(model).scene;
        QVERIFY(imported.variants.empty());
        QCOMPARE(sceneInLook(imported, imported.looks.at(0)).lights.at(0).dimmer, 0.5);
    }

    void aVariantsOutsideFileNeedsAgreement()
    {
        const QTemporaryDir folder;
        QVERIFY(QDir(folder.path()).mkdir("job"));
        QVERIFY(QFile::copy(":/luminaires/ceiling/downlight.ies", folder.filePath("mine.ies")));
        const Scene scene = parseProject(R"({"format": "lampwright", "version": 2, "variants": [)"
                                         R"({"lights": [{"type": "luminaire", "profile": "../mine.ies"}]}]})",
                                         folder.filePath("job/a.lamp"))
                                .scene;
        const QStringList outside = outsideFiles(scene, Taking::All);
        QCOMPARE(outside.size(), 1);
        QVERIFY(outsideFiles(scene, Taking::Scene).isEmpty());
        QVERIFY_THROWS_EXCEPTION(Error, withModelsEmbedded(scene));
        const Scene packed = withModelsEmbedded(withAgreement(scene, outside)).scene;
        QVERIFY(isEmbedded(packed.variants.at(0).design->lights.at(0).profile));
    }

    void theTableHasAColumnForEachDesign()
    {
        Scene scene = dimOffice();
        keepAsVariant(scene, "One bulb");
        scene.lights.push_back(scene.lights[0]);
        scene.lights[1].id = newId();
        scene.lights[1].name = "Twin";
        EditorWindow editor(scene);
        editor.expectDialog([](QDialog& dialog) {
            const auto* table = dialog.findChild<QTreeWidget*>();
            const QTreeWidgetItem* installed = table->topLevelItem(0);
            const QTreeWidgetItem* room = table->topLevelItem(1);
            const QTreeWidgetItem* desk = table->topLevelItem(2);
            QTRY_VERIFY_WITH_TIMEOUT(!desk->text(3).isEmpty(), 60'000);
            QCOMPARE(cellsOf(table->headerItem()), QStringList({"One bulb", "Working design"}));
            QCOMPARE(cellsOf(installed->child(0)), QStringList({"1", "2"}));
            QCOMPARE(cellsOf(installed->child(1)), QStringList({"20", "40"}));
            QCOMPARE(cellsOf(installed->child(2)), QStringList({"1.0", "2.0"}));
            QCOMPARE(cellsOf(desk), QStringList({"Fail", "Pass"}));
            VERIFY_WITHIN_PERCENT(desk->child(0)->text(2).toDouble(), 100, 0.5);
            VERIFY_WITHIN_PERCENT(desk->child(0)->text(3).toDouble(), 200, 0.5);
            VERIFY_WITHIN_PERCENT(room->child(0)->text(3).toDouble(), 2 * room->child(0)->text(2).toDouble(), 1);
            QTest::mouseClick(table->itemWidget(table->topLevelItem(0), 2)->findChild<QToolButton*>(), Qt::LeftButton);
        });
        editor.click(editor.find("compareVariants"));
        QCOMPARE(editor.scene().lights.size(), 1U);
    }

    void aVariantIsReadInTheLookAndCanBeStopped()
    {
        Scene scene = dimOffice();
        keepAsVariant(scene, "No looks");
        scene.looks.emplace_back().name = "Night";
        scene.looks[0].lights[scene.lights[0].id].values = {{"dimmer", 0.25}};
        const VariantReading own = readVariant(scene, 0, "Night");
        VERIFY_WITHIN_PERCENT(own.meters.at(0).mean, 25, 0.5);
        QVERIFY(own.isInLook && own.watts == 20.0 && own.rooms.at(0).watts == 5.0);
        const VariantReading other = readVariant(scene, scene.variants[0].id, "Night");
        VERIFY_WITHIN_PERCENT(other.meters.at(0).mean, 100, 0.5);
        QVERIFY(!other.isInLook);

        std::stop_source stopped;
        stopped.request_stop();
        QVERIFY_THROWS_EXCEPTION(Cancelled, readVariant(scene, 0, {}, {}, {stopped.get_token()}));
    }
};

QTEST_MAIN(LooksTest)
#include "looks_test.moc"
