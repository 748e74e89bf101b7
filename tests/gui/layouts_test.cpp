#include "render/formats/project.h"
#include "render/scene/item_kinds.h"
#include "render/scene/playback.h"
#include "render/scene/subject.h"
#include "render/trace/measure.h"
#include "tests/gui/editor_window.h"
#include "tests/support/compare.h"
#include "tests/support/scenes.h"
#include "ui/viewport/gizmos/selected_items.h"
#include "ui/viewport/viewport.h"

#include <QMenu>

using namespace lampwright;
using namespace lampwright::test;

class LayoutsTest : public QObject {
    Q_OBJECT

    static void choose(EditorWindow& editor, const QString& menuName, const QString& entry)
    {
        auto* menu = editor.window.findChild<QMenu*>(menuName);
        menu->popup(editor.window.mapToGlobal(QPoint(40, 40)));
        // By key, since newer Qt ignores a click in a menu until the pointer has moved.
        menu->setActiveAction(menu->findChild<QAction*>(entry));
        QTest::keyClick(menu, Qt::Key_Return);
    }

    static std::vector<dvec3> placesIn(const Scene& scene)
    {
        std::vector<dvec3> places;
        for (const Id id : scene.layouts.at(0).lights)
            places.push_back(findById(scene.lights, id)->position);
        return places;
    }

    /// Of one light alone, on a surface at `point` that faces it, with the objects in the way that can shade it.
    static double luxFrom(Scene scene, const Light& light, const dvec3& point)
    {
        scene.lights = {light};
        scene.meters = {pointMeter(point, light.position - point)};
        return measure(scene, {.bounces = 0}).at(0).mean;
    }

private slots:
    void initTestCase() { prepareEditorTests(); }

    void aGridStaysEditableThroughSaving()
    {
        EditorWindow editor;
        editor.select({"Panel"});
        choose(editor, "Arrange", "Repeat in a Grid");
        editor.enter("layout.count.0", "2");
        editor.enter("layout.spacing.0", "3");
        editor.enter("layout.spacing.1", "50 cm");
        QVERIFY(placesIn(editor.scene()) ==
                std::vector<dvec3>({{0.5, 2, 0.25}, {3.5, 2, 0.25}, {0.5, 2, -0.25}, {3.5, 2, -0.25}}));
        QCOMPARE(editor.scene().lights.size(), 6);
        QCOMPARE(editor.undoSteps(), 4);
        editor.enter("light.flux", "700");

        const QByteArray saved = serializeProject(editor.scene(), "a.lamp");
        const LoadedScene reopened = parseProject(saved, "a.lamp");
        QCOMPARE(reopened.warnings, {});
        QCOMPARE(serializeProject(reopened.scene, "a.lamp"), saved);
        editor.document.reset(reopened.scene);
        editor.select({"Panel 3"});
        editor.enter("layout.count.1", "3");
        QCOMPARE(editor.selectedNames().size(), 6);
        QCOMPARE(editor.light("Panel 6").flux, 700.0);
        QVERIFY(editor.light("Panel 6").position == dvec3(3.5, 2, -0.5));
    }

    void scrubbingTheCountIsOneStepAndCuesFollow()
    {
        Scene scene = smallRig();
        scene.cues.emplace_back().lights[scene.lights[0].id].values = {{"dimmer", 0.25}};
        EditorWindow editor(scene);
        editor.select({"Key"});
        choose(editor, "Arrange", "Repeat in a Line");
        editor.scrub("layout.count", 50);
        editor.release();
        QCOMPARE(editor.selectedNames().size(), 8);
        QCOMPARE(std::ranges::count(sceneAt(editor.scene(), 1).lights, 0.25, &Light::dimmer), 8);
        editor.scrub("layout.count", -60);
        editor.release();
        QCOMPARE(editor.selectedNames(), QStringList({"Key", "Key 2"}));
        QCOMPARE(editor.scene().cues[0].lights.size(), 2);
        QCOMPARE(editor.undoSteps(), 3);

        editor.enter("layout.count", "2.5");
        QVERIFY(editor.statusMessage().contains("whole number"));
        while (editor.undoSteps() > 0)
            editor.press(QKeySequence::Undo);
        QVERIFY(editor.scene() == scene);
    }

    void aRingSurroundsWhatTheLightShinesAt()
    {
        Scene scene = smallRig();
        scene.lights[0].position = {2, 2, 1};
        scene.lights[0].direction = {-2, -2, 0};
        EditorWindow editor(scene);
        QTRY_VERIFY_WITH_TIMEOUT(editor.window.viewport().isSettled(), 60'000);
        editor.select({"Key"});
        choose(editor, "Arrange", "Repeat in a Ring");
        editor.enter("layout.count", "4");
        editor.select({"Key 2"});
        editor.window.viewport().setFocus();
        editor.press(Qt::Key_Delete);
        editor.select({"Key"});
        editor.enter("layout.count", "5");
        editor.enter("layout.count", "4");
        // The deleted one stays away. Each of the others gives 100 cd over 8 m², at 45°.
        Scene ring = extractItems(editor.scene(), editor.document.selection());
        ring.meters = {pointMeter({0, 0, 1})};
        VERIFY_WITHIN_PERCENT(measure(ring, {.bounces = 0}).at(0).mean, 3 * 100 / 8.0 / std::sqrt(2), 0.1);

        editor.enter("layout.target.1", "1");
        for (const Light& light : extractItems(editor.scene(), editor.document.selection()).lights)
            QVERIFY(distance(light.position + light.direction, dvec3(0, 1, 1)) < 1e-4);
    }

    void aLayoutIsPickedMovedAndTurnedAsOne()
    {
        EditorWindow editor;
        Viewport& viewport = editor.window.viewport();
        editor.select({"Key"});
        choose(editor, "Arrange", "Repeat in a Grid");
        editor.select({});
        editor.clickOnScene(editor.light("Key 4").position);
        QTRY_COMPARE(editor.selectedNames().size(), 6);

        const auto selected = [&] { return SelectedItems(viewport.toolContext(), false); };
        editor.document.edit("Turn", selected().rotated(glm::angleAxis(0.7, normalize(dvec3(1, 2, 3)))));
        editor.document.edit("Move", selected().movedTo({1, 3, -2}));
        const std::vector<dvec3> moved = placesIn(editor.scene());
        editor.enter("layout.count.0", "5");
        editor.enter("layout.count.0", "3");
        for (size_t i = 0; i < moved.size(); ++i)
            VERIFY_NEAR(distance(placesIn(editor.scene()).at(i), moved[i]), 0, 1e-4);

        editor.click(&viewport, QPoint(2, 2));
        editor.select({"Key 2"});
        editor.press(Qt::Key_Delete);
        QCOMPARE(editor.scene().layouts.at(0).lights.size(), 5);
        editor.select({"Key"});
        choose(editor, "Arrange", "Dissolve Layout");
        QVERIFY(editor.scene().layouts.empty());
        QCOMPARE(editor.scene().lights.size(), 7);
    }

    void aDeletedLightStaysDeletedAndTheRestStayJoined()
    {
        EditorWindow editor;
        editor.select({"Panel"});
        choose(editor, "Arrange", "Repeat in a Grid");
        editor.select({"Panel 2"});
        editor.window.viewport().setFocus();
        editor.press(Qt::Key_Delete);
        editor.select({"Panel"});
        editor.enter("layout.spacing.0", "2");
        editor.enter("layout.spacing.1", "1");
        QVERIFY(placesIn(editor.scene()) ==
                std::vector<dvec3>({{0, 2, 0.5}, {4, 2, 0.5}, {0, 2, -0.5}, {2, 2, -0.5}, {4, 2, -0.5}}));
        const std::vector<std::pair<size_t, size_t>> joined{{0, 2}, {1, 4}, {2, 3}, {3, 4}};
        QVERIFY(neighboursIn(editor.scene().layouts.at(0), placesIn(editor.scene())) == joined);
    }

    void aLayoutInAFileForgivesAMissingLight()
    {
        const QByteArray head = R"({"format": "lampwright", "version": 1, "lights": [{"type": "point"}], "layouts": )";
        const LoadedScene loaded = parseProject(head + R"([{"lights": ["Gone", "Point"]}]})", "a.lamp");
        QCOMPARE(loaded.scene.layouts.at(0).lights.size(), 1);
        QCOMPARE(loaded.warnings.size(), 1);
        for (const char* wrong : {R"([{"lights": [1]}]})", R"([{"count": 1.5, "lights": ["Point"]}]})",
                                  R"([{"shape": "grid", "count": [900, 900], "lights": ["Point"]}]})"})
            QVERIFY_THROWS_EXCEPTION(Error, parseProject(head + wrong, "a.lamp"));
    }

    void itemsAlignAndSpreadEvenly()
    {
        Scene scene = smallRig();
        scene.lights[0].position = {0, 1, 0};
        scene.lights[1].position = {5, 2, 7};
        scene.lights[2].position = {6, 3, 8};
        EditorWindow editor(scene);
        editor.select({"Key", "Fill", "Panel"});
        choose(editor, "Arrange", "Distribute on X");
        QVERIFY(editor.light("Fill").position == dvec3(3, 2, 7));
        choose(editor, "Arrange", "Align on Y");
        QVERIFY(editor.light("Key").position == dvec3(0, 3, 0));
        choose(editor, "Arrange", "Distribute Between Ends");
        QVERIFY(editor.light("Fill").position == dvec3(3, 3, 4));
        QCOMPARE(editor.undoSteps(), 3);
    }

    void starterRigsSuitTheSubjectAndTheExposure_data()
    {
        QTest::addColumn<QString>("rig");
        QTest::addColumn<double>("size");
        QTest::addColumn<double>("exposure");
        QTest::newRow("three-point") << "Three-point" << 1.0 << 7.0;
        QTest::newRow("rembrandt") << "Rembrandt" << 0.25 << 12.0;
        QTest::newRow("butterfly") << "Butterfly" << 20.0 << 3.0;
        QTest::newRow("product") << "Product" << 0.05 << 9.0;
    }

    void starterRigsSuitTheSubjectAndTheExposure()
    {
        QFETCH(QString, rig);
        QFETCH(double, size);
        QFETCH(double, exposure);
        Scene scene = smallRig();
        scene.camera = {.position = {0, 0, 3 * size}, .exposure = exposure};
        scene.objects = {matte(Shape::Sphere, dvec3(size), dvec3(0), 0.5),
                         matte(Shape::Box, size * dvec3(20, 20, 0.1), {0, 0, -size}, 0.5)};
        scene.objects[0].name = "Head";
        EditorWindow editor(scene);
        QTRY_VERIFY_WITH_TIMEOUT(editor.window.viewport().isSettled(), 60'000);
        editor.select({"Head"});
        editor.expectAnswer("Switch Off");
        choose(editor, "Starter Rig", rig);
        QCOMPARE(editor.undoSteps(), 1);
        QVERIFY(!editor.light("Panel").enabled);

        // An incident meter calls for 2.5 · 2^EV lux. The key is within a stop of that, and the wall hides no light.
        Scene wall = editor.scene();
        wall.objects.erase(wall.objects.begin());
        const double wanted = 2.5 * std::exp2(exposure);
        VERIFY_NEAR(std::log2(luxFrom(wall, wall.lights.at(3), dvec3(0)) / wanted), 0, 1);
        for (const Light& light : std::span(wall.lights).subspan(3)) {
            QVERIFY2(luxFrom(wall, light, dvec3(0)) > wanted / 8, qPrintable(light.name));
            VERIFY_NEAR(rollDegreesOf(aimOf(light.direction, light.across)), 0, 1e-5);
        }
    }
};

QTEST_MAIN(LayoutsTest)
#include "layouts_test.moc"
