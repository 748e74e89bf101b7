#include "render/scene/item_kinds.h"
#include "render/scene/picture.h"
#include "tests/gui/editor_window.h"
#include "tests/support/scenes.h"

#include <QAbstractItemModelTester>
#include <QClipboard>
#include <QGuiApplication>
#include <QMenu>
#include <QSignalSpy>
#include <QTreeView>

#include <random>

using namespace lampwright;
using namespace lampwright::test;

namespace {

QTreeView* treeOf(EditorWindow& editor)
{
    return editor.find<QTreeView>("outlinerTree");
}

QModelIndex rowNamed(EditorWindow& editor, const QString& name)
{
    const QAbstractItemModel* model = treeOf(editor)->model();
    return model->match(model->index(0, 0), Qt::DisplayRole, name, 1, Qt::MatchExactly | Qt::MatchRecursive).value(0);
}

void clickRow(EditorWindow& editor, const QString& name, Qt::KeyboardModifiers modifiers = {})
{
    editor.click(treeOf(editor)->viewport(), treeOf(editor)->visualRect(rowNamed(editor, name)).center(), modifiers);
}

void clickRowSwitch(EditorWindow& editor, const QString& name)
{
    const QRect row = treeOf(editor)->visualRect(rowNamed(editor, name));
    editor.click(treeOf(editor)->viewport(), QPoint(row.left() + 9, row.center().y()));
}

/// Indented by depth, and without what is in closed rows.
QStringList shownRows(EditorWindow& editor)
{
    QStringList rows;
    const QTreeView* tree = treeOf(editor);
    for (QModelIndex row = tree->model()->index(0, 0); row.isValid(); row = tree->indexBelow(row)) {
        QString text = row.data().toString().replace("  ·  ", " ×");
        for (QModelIndex above = row.parent(); above.isValid(); above = above.parent())
            text.prepend(' ');
        rows << text;
    }
    return rows;
}

/// An office with a lamp, a row of four and a meter; a hall beside it; and a sun.
Scene twoRooms()
{
    Scene scene;
    scene.camera.exposure = 7;
    scene.rooms = {{{.name = "Office"}, {{0, 0}, {6, 0}, {6, 4}, {0, 4}}},
                   {{.name = "Hall"}, {{7, 0}, {9, 0}, {9, 4}, {7, 4}}}};
    scene.lights = {pointLight({1, 1, 1}, 10), sunLight({0, -1, 0}, 10), pointLight({3, 2, 2}, 10)};
    scene.lights[0].name = "Lamp";
    scene.lights[1].name = "Sun";
    scene.lights[2].name = "Bulb";
    addLayout(scene, {{.name = "Row"}, LayoutShape::Line, {3, 2, 2}}, scene.lights[2]);
    scene.meters = {pointMeter({2, 0.8, 2})};
    scene.meters[0].name = "Desk";
    return scene;
}

} // namespace

/// The outliner, and the Edit, Add and Window menus.
class OutlinerTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { prepareEditorTests(); }

    void selectionGoesBothWays()
    {
        EditorWindow editor;
        clickRow(editor, "Box");
        clickRow(editor, "Key", Qt::ControlModifier);
        QCOMPARE(editor.selectedNames(), QStringList({"Box", "Key"}));
        editor.select({"Fill", "Panel"});
        QCOMPARE(treeOf(editor)->selectionModel()->selectedIndexes(),
                 QModelIndexList({rowNamed(editor, "Fill"), rowNamed(editor, "Panel")}));
    }

    void checkboxSwitchesAndKeepsTheSelection()
    {
        EditorWindow editor;
        editor.select({"Key", "Box"});
        clickRowSwitch(editor, "Fill");
        QVERIFY(!editor.light("Fill").enabled && editor.light("Key").enabled);
        QCOMPARE(editor.selectedNames(), QStringList({"Key", "Box"}));
        clickRowSwitch(editor, "Key");
        QVERIFY(!editor.light("Key").enabled && !editor.scene().objects[1].enabled);
        editor.press(QKeySequence::Undo);
        QCOMPARE(rowNamed(editor, "Key").data(Qt::CheckStateRole).toInt(), Qt::Checked);
    }

    void renamesAndRefusesATakenName()
    {
        EditorWindow editor;
        clickRow(editor, "Key");
        for (const char* name : {"<b>Rim", "Fill"}) {
            editor.press(Qt::Key_F2);
            editor.type(name);
            editor.press(Qt::Key_Return);
            QTRY_VERIFY(treeOf(editor)->hasFocus());
            QCOMPARE(editor.scene().lights[0].name, "<b>Rim");
        }
        QVERIFY(editor.statusMessage().contains("Fill"));
        QCOMPARE(editor.undoSteps(), 1);
    }

    void filterKeepsMatchesAndTheSelection()
    {
        EditorWindow editor;
        editor.select({"Key"});
        editor.press(QKeySequence::Find);
        editor.type("AREA");
        QVERIFY(rowNamed(editor, "Panel").isValid());
        QVERIFY(!rowNamed(editor, "Key").isValid() && !rowNamed(editor, "Box").isValid());
        QCOMPARE(editor.selectedNames(), QStringList("Key"));
    }

    void groupsByStoreyRoomAndLayout()
    {
        EditorWindow editor(twoRooms());
        const QAbstractItemModelTester tester(treeOf(editor)->model());
        QCOMPARE(shownRows(editor),
                 QStringList({"Rooms ×2", " Office", "  Row ×4", "  Lamp", "  Desk", " Hall", "Lights ×1", " Sun"}));
        editor.document.edit("Move", [](Scene& scene) {
            scene.rooms[1].floor = 3;
            scene.lights[0].position = {8, 4, 1};
        });
        QCOMPARE(shownRows(editor), QStringList({"Storey 1 ×1", " Office", "  Row ×4", "  Desk", "Storey 2 ×1", " Hall",
                                                 "  Lamp", "Lights ×1", " Sun"}));
        editor.document.edit("Delete", [](Scene& scene) { scene.rooms.clear(); });
        QCOMPARE(shownRows(editor), QStringList({"Lights ×6", " Row ×4", " Lamp", " Sun", "Meters ×1", " Desk"}));
    }

    void aLayoutsRowStandsForItsLights()
    {
        EditorWindow editor(twoRooms());
        const QString row = "Row  ·  4";
        clickRow(editor, "Office");
        QCOMPARE(editor.selectedNames(), QStringList("Office"));
        editor.press(Qt::Key_Down);
        QCOMPARE(editor.selectedNames(), QStringList({"Bulb", "Bulb 2", "Bulb 3", "Bulb 4"}));
        editor.press(Qt::Key_Right);
        clickRow(editor, "Bulb 2", Qt::ControlModifier);
        QCOMPARE(editor.selectedNames(), QStringList({"Bulb", "Bulb 3", "Bulb 4"}));

        clickRowSwitch(editor, "Bulb 2");
        QCOMPARE(rowNamed(editor, row).data(Qt::CheckStateRole).toInt(), Qt::PartiallyChecked);
        clickRowSwitch(editor, row);
        QCOMPARE(std::ranges::count(editor.scene().lights, true, &Light::enabled), 6);
        clickRowSwitch(editor, row);
        QCOMPARE(std::ranges::count(editor.scene().lights, true, &Light::enabled), 2);

        clickRow(editor, row);
        QCOMPARE(editor.selectedNames().size(), 4);
        editor.press(Qt::Key_F2);
        editor.type("Desks");
        editor.press(Qt::Key_Return);
        QTRY_COMPARE(editor.scene().layouts[0].name, "Desks");
    }

    void expansionSurvivesEditsAndTheFilter()
    {
        EditorWindow editor(twoRooms());
        editor.select({"Bulb 3"});
        QVERIFY(shownRows(editor).contains("   Bulb 3"));
        clickRow(editor, "Office");
        editor.press(Qt::Key_Minus);
        editor.document.edit("Add", [](Scene& scene) { insertItems(scene, {.lights = {pointLight({8, 2, 2}, 1)}}); });
        const QStringList closed = shownRows(editor);
        QCOMPARE(closed.mid(1, 2), QStringList({" Office", " Hall"}));

        editor.enter("outlinerFilter", "bulb 2");
        QCOMPARE(shownRows(editor), QStringList({"Rooms ×1", " Office", "  Row ×1", "   Bulb 2"}));
        editor.enter("outlinerFilter", "office");
        QCOMPARE(shownRows(editor).size(), 9);
        editor.enter("outlinerFilter", "");
        QCOMPARE(shownRows(editor), closed);
        clickRow(editor, "Office");
        editor.press(Qt::Key_Plus);
        QVERIFY(shownRows(editor).contains("   Bulb 3"));
    }

    void duplicatesDeletesAndUndoes()
    {
        Scene scene = smallRig();
        scene.cues.emplace_back().lights[scene.lights[0].id].values["dimmer"] = 0.5;
        EditorWindow editor(scene);
        clickRow(editor, "Key");
        editor.press({"Ctrl+D"});
        QCOMPARE(editor.selectedNames(), QStringList("Key 2"));
        clickRow(editor, "Key");
        editor.press(Qt::Key_Delete);
        QVERIFY(!rowNamed(editor, "Key").isValid());
        QVERIFY(editor.scene().cues[0].lights.empty());
        editor.press(QKeySequence::Undo);
        QCOMPARE(editor.selectedNames(), QStringList("Key"));
        editor.press(QKeySequence::Undo);
        QVERIFY(editor.scene() == scene);
        editor.press({"Ctrl+Y"});
        QVERIFY(rowNamed(editor, "Key 2").isValid());
    }

    void pastesIntoAnotherWindow()
    {
        Scene scene = smallRig();
        scene.lights[0].intensity = 1234.56789012345;
        {
            EditorWindow source(scene);
            source.select({"Key", "Box"});
            source.press(QKeySequence::Cut);
            QCOMPARE(source.scene().lights.size(), 2U);
        }
        EditorWindow editor;
        editor.press(QKeySequence::Paste);
        editor.waitForJobs();
        QCOMPARE(editor.selectedNames(), QStringList({"Key 2", "Box 2"}));
        QVERIFY(editor.light("Key 2").intensity == 1234.56789012345);

        // As another program gets it.
        QGuiApplication::clipboard()->setText(QGuiApplication::clipboard()->text());
        editor.press(QKeySequence::Paste);
        editor.waitForJobs();
        QVERIFY(editor.light("Key 3").intensity == 1234.56789012345);

        QGuiApplication::clipboard()->setText("a shopping list");
        editor.press(QKeySequence::Paste);
        editor.waitForJobs();
        QCOMPARE(editor.undoSteps(), 2);
    }

    void onlyStepsAmongThousandsOfItemsShowTheBusyPointer()
    {
        Scene scene = smallRig();
        for (int i = 0; i < 3000; ++i) {
            scene.lights.push_back(pointLight({0, 2, i / 1000.0}, 1));
            scene.lights.back().enabled = false;
        }
        EditorWindow editor(scene);
        const auto isBusy = [] { return QGuiApplication::overrideCursor() != nullptr; };
        bool wasBusy = false;
        connect(&editor.document, &Document::sceneChanged, &editor.window, [&] { wasBusy = isBusy(); });
        editor.press({"Ctrl+L"});
        editor.press(QKeySequence::Copy);
        for (const auto keys : {QKeySequence::Delete, QKeySequence::Undo, QKeySequence::Redo, QKeySequence::Paste}) {
            editor.press(keys);
            QVERIFY(wasBusy);
            QTRY_VERIFY(!isBusy());
        }
        editor.scrub("light.dimmer", -40);
        QVERIFY(!wasBusy);
        editor.release();

        editor.document.reset(smallRig());
        editor.select({"Key"});
        editor.press(QKeySequence::Delete);
        QCOMPARE(editor.scene().lights.size(), 2U);
        QVERIFY(!wasBusy);
    }

    void newLightsSuitTheScaleAndExposure_data()
    {
        QTest::addColumn<double>("scale");
        QTest::addColumn<double>("exposure");
        QTest::newRow("jewellery") << 0.01 << 12.0;
        QTest::newRow("stadium") << 100.0 << 3.0;
    }

    void newLightsSuitTheScaleAndExposure()
    {
        QFETCH(double, scale);
        QFETCH(double, exposure);
        Scene scene;
        scene.objects.emplace_back().shape = Shape::Room;
        scene.objects[0].size = scale * dvec3(3, 1.2, 12);
        scene.objects[0].position.y = 0.6 * scale;
        scene.camera = {.position = scale * dvec3(0, 1, 5), .exposure = exposure};
        EditorWindow editor(scene);
        for (int i = 0; i < 3; ++i)
            editor.press({"Ctrl+3"});
        QCOMPARE(editor.scene().lights.size(), 3U);
        for (const Light& light : editor.scene().lights) {
            QVERIFY(all(lessThan(abs(light.position - scene.objects[0].position), scene.objects[0].size / 2.0)));
            QVERIFY(dot(normalize(light.direction), normalize(-light.position)) > 0.99);
            const double greyOnScreen =
                light.intensity / dot(light.position, light.position) * 0.5 / pi * exposureFactor(exposure);
            QVERIFY(greyOnScreen > 0.15 && greyOnScreen < 0.6);
        }
    }

    void aDragTouchesNoRows()
    {
        EditorWindow editor;
        editor.select({"Key"});
        const QSignalSpy resets(treeOf(editor)->model(), &QAbstractItemModel::modelReset);
        const QSignalSpy changes(treeOf(editor)->model(), &QAbstractItemModel::dataChanged);
        const QPointer field = editor.find("light.position.0");
        editor.scrub("light.position.0", 40);
        editor.release();
        QCOMPARE(editor.undoSteps(), 1);
        QCOMPARE(resets.size() + changes.size(), 0);
        QCOMPARE(editor.find("light.position.0"), field);
    }

    void undoLeavesTheViewAlone()
    {
        EditorWindow editor;
        editor.enter("camera.exposure", "9");
        const Camera turned = orbited(editor.scene().camera, 30);
        editor.document.navigate(turned);
        editor.press(QKeySequence::Undo);
        QVERIFY(editor.scene().camera.exposure == 7.0);
        QVERIFY(editor.scene().camera.position == turned.position);
        QVERIFY(!editor.window.isWindowModified());
    }

    void randomEditsUndoAndRedoExactly()
    {
        Document document;
        document.reset(smallRig());
        std::vector<Scene> history{document.scene()};
        std::mt19937 random(7);
        while (history.size() < 300) {
            std::vector<Id> ids;
            std::ranges::sample(selectableIds(document.scene()), std::back_inserter(ids), 1 + random() % 3, random);
            document.edit("Edit", [&](Scene& scene) {
                const auto choice = random() % 4;
                if (choice == 0)
                    insertItems(scene, smallRig());
                else if (choice == 1)
                    removeItems(scene, ids);
                else if (choice == 2)
                    visitItems(scene, ids, [](auto& item) { moveTo(item, positionOf(item) + dvec3(1, 0, 0)); });
                else
                    scene.camera.fov = scene.ambient.illuminance = 10.0 + static_cast<double>(random() % 90);
            });
            if (document.scene() != history.back())
                history.push_back(document.scene());
        }
        for (int jump = 0; jump < 30; ++jump) {
            document.undoStack().setIndex(static_cast<int>(random() % history.size()));
            QVERIFY(document.scene() == history[document.undoStack().index()]);
        }
    }

    void noShortcutOrMenuLetterIsUsedTwice()
    {
        const EditorWindow editor;
        QHash<QString, QString> owners;
        const auto claim = [&](const QString& keys, const QAction& action) {
            QVERIFY2(!owners.contains(keys), qPrintable(keys + ": " + action.text() + " and " + owners.value(keys)));
            owners[keys] = action.text();
        };
        for (const QAction* action : editor.window.findChildren<QAction*>())
            for (const QKeySequence& keys : action->shortcuts())
                claim(keys.toString(), *action);
        QVERIFY(owners.size() > 20);
        for (const QMenu* menu : editor.window.findChildren<QMenu*>())
            for (const QAction* action : menu->actions())
                if (const QKeySequence letter = QKeySequence::mnemonic(action->text()); !letter.isEmpty())
                    claim(menu->title() + letter.toString(), *action);
    }

    void layoutIsRememberedAndReset()
    {
        {
            EditorWindow first;
            first.click(first.find("Outliner")->findChild<QWidget*>("qt_dockwidget_closebutton"));
            QVERIFY(first.window.close());
        }
        EditorWindow second;
        QVERIFY(!second.shows("Outliner"));
        second.window.findChild<QAction*>("Reset Layout")->trigger();
        QTRY_VERIFY(second.shows("Outliner"));
        QVERIFY(second.window.close());
    }
};

QTEST_MAIN(OutlinerTest)
#include "outliner_test.moc"
