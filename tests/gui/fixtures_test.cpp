#include "render/formats/files.h"
#include "render/report/polar_diagram.h"
#include "render/scene/sun.h"
#include "render/trace/measure.h"
#include "tests/gui/editor_window.h"
#include "tests/support/compare.h"
#include "tests/support/scenes.h"
#include "ui/daylight/clock.h"
#include "ui/project/project.h"
#include "ui/viewport/tool_context.h"
#include "ui/viewport/viewport.h"

#include <QApplication>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QListView>
#include <QMimeData>
#include <QPainter>
#include <QSettings>

using namespace lampwright;
using namespace lampwright::test;

namespace {

/// 800, 400 and 200 cd at 45° in the planes 0, 90 and 180.
QString writeLopsidedProfile(const QString& path)
{
    writeFile(path, "IESNA:LM-63-2002\n[MANUFAC] <b>Maker</b> & Co\n[LUMINAIRE] Lopsided\nTILT=NONE\n"
                    "1 -1 1 3 3 1 2 0 0 0\n1 1 20\n0 45 90\n0 90 180\n500 800 0\n500 400 0\n500 200 0\n");
    return path;
}

/// A black room of 8 × 8 m with its ceiling at 2 m, seen from inside.
Scene lowRoom()
{
    Scene scene;
    scene.objects = {matte(Shape::Box, {8, 2, 8}, {0, 1, 0}, 0)};
    scene.objects[0].name = "Room";
    scene.camera.position = {0, 1.2, 3.5};
    scene.camera.target = {0, 0.8, 0};
    scene.camera.fov = 70;
    return scene;
}

double luxOnFloor(const Scene& scene, const dvec3& point)
{
    return SpotMeter(scene).read({point.x, 0, point.z}, {0, 1, 0}, {.bounces = 0, .precision = 0.05}).lux;
}

/// In the window, once the viewport can be picked in.
QPoint windowPointOf(EditorWindow& editor, const dvec3& point)
{
    const Viewport& viewport = editor.window.viewport();
    [&] { QTRY_VERIFY_WITH_TIMEOUT(viewport.toolContext().surfaces.isCurrent(), 60'000); }();
    const dvec2 pixel = viewport.toolContext().projection.pixelOf(point).value();
    return viewport.mapTo(&editor.window, QPointF(pixel.x, pixel.y).toPoint());
}

void dropOnScene(EditorWindow& editor, const QString& path, const dvec3& point)
{
    editor.dropFile(path, windowPointOf(editor, point));
    editor.waitForJobs();
}

QListView* openLibrary(EditorWindow& editor)
{
    editor.press({"Ctrl+5"});
    [&] { QTRY_VERIFY(editor.find<QLabel>("libraryCount")->text().endsWith("files")); }();
    return editor.find<QListView>("libraryList");
}

Scene daylitRig()
{
    Scene scene = smallRig();
    scene.lights = {sunLight({1, -1, 0}, 1000)};
    scene.lights[0].name = "Sun";
    return scene;
}

void pickFromList(QComboBox* box, const QString& text)
{
    for (int i = 0; i < box->count() && !box->currentText().startsWith(text); ++i)
        QTest::keyClick(box, Qt::Key_Down);
    QVERIFY(box->currentText().startsWith(text));
}

} // namespace

class FixturesTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { prepareEditorTests(); }
    void cleanup() { QSettings().clear(); }

    void aDroppedProfileHangsFromTheCeilingAndStaysInTheProject()
    {
        EditorWindow editor(lowRoom());
        const QString source = writeLopsidedProfile(editor.folder.filePath("lopsided.IES"));
        dropOnScene(editor, source, {0.5, 0, -1});
        QCOMPARE(editor.selectedNames(), QStringList("Lopsided"));
        QCOMPARE(editor.undoSteps(), 1);
        const dvec3 place = editor.light("Lopsided").position;
        VERIFY_NEAR(distance(place, {0.5, 2, -1}), 0, 0.05);
        VERIFY_WITHIN_PERCENT(luxOnFloor(editor.scene(), place + dvec3(2, 0, 0)), 70.7, 0.5);
        QCOMPARE(editor.find<QLabel>("photometry.maker")->text(), "<b>Maker</b> & Co");
        QCOMPARE(editor.find<QLabel>("photometry.maker")->textFormat(), Qt::PlainText);
        QVERIFY(editor.find<QLabel>("photometry.figures")->text().contains("20 W"));
        QVERIFY(editor.find<QLabel>("photometry.figures")->text().contains("800 cd"));

        editor.click(editor.find("photometry.turn"));
        VERIFY_WITHIN_PERCENT(luxOnFloor(editor.scene(), place + dvec3(2, 0, 0)), 35.4, 0.5);
        const dvec3 brightSide = place + dvec3(0, 0, -2);
        VERIFY_WITHIN_PERCENT(luxOnFloor(editor.scene(), brightSide), 70.7, 0.5);

        editor.expectFileDialog(editor.folder.filePath("room.lamp"));
        editor.save();
        const double before = luxOnFloor(editor.scene(), brightSide);
        const QTemporaryDir elsewhere;
        QVERIFY(QFile::remove(source));
        QVERIFY(QFile::rename(editor.folder.filePath("room.lamp"), elsewhere.filePath("room.lamp")));
        editor.press(QKeySequence::New);
        dropOnScene(editor, elsewhere.filePath("room.lamp"), editor.scene().camera.target);
        QVERIFY(!editor.shows("notices"));
        QCOMPARE(luxOnFloor(editor.scene(), brightSide), before);
    }

    void aBadProfileIsNamedAndAddsNothing()
    {
        EditorWindow editor;
        const QString path = writeLopsidedProfile(editor.folder.filePath("cut.ies"));
        writeFile(path, readFile(path, 1000).chopped(12));
        editor.expectFileDialog(path);
        editor.expectAnswer("OK");
        editor.press({"Ctrl+Shift+I"});
        editor.waitForJobs();
        QVERIFY(editor.messages.value(0).contains("cut.ies"));
        QCOMPARE(editor.undoSteps(), 0);
    }

    void aWallWasherDraggedToAWallFacesIt()
    {
        EditorWindow editor(lowRoom());
        const QListView* list = openLibrary(editor);
        editor.type("WALL wash");
        QCOMPARE(list->model()->rowCount(), 1);
        const std::unique_ptr<QMimeData> dragged(list->model()->mimeData({list->currentIndex()}));
        dropOnScene(editor, dragged->urls().at(0).toLocalFile(), {1, 1, -4});
        const Light& washer = editor.light("Wall washer");
        VERIFY_NEAR(distance(washer.position, {1, 2, -3.2}), 0, 0.05);
        QVERIFY(luxOnFloor(editor.scene(), washer.position + dvec3(0, 0, -0.7)) >
                5 * luxOnFloor(editor.scene(), washer.position + dvec3(0, 0, 0.7)));
    }

    void theLibraryListsFoldersAndSwapsLights()
    {
        const QTemporaryDir makers;
        QVERIFY(QDir(makers.path()).mkdir("2025"));
        writeLopsidedProfile(makers.filePath("2025/a.ies"));
        writeFile(makers.filePath("broken.LDT"), "nothing\n");
        writeFile(makers.filePath("notes.txt"), "nothing\n");
        EditorWindow editor;
        editor.select({"Key", "Fill"});
        const QListView* list = openLibrary(editor);
        const int builtIn = list->model()->rowCount();
        editor.expectFileDialog(makers.path());
        editor.click(editor.find("libraryFolders"));
        QTRY_VERIFY(QApplication::activePopupWidget());
        QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_A);
        QTRY_COMPARE(list->model()->rowCount(), builtIn + 2);

        editor.click(editor.find("libraryFilter"));
        editor.type("maker");
        QCOMPARE(list->model()->rowCount(), 1);
        editor.click(editor.find("librarySwap"));
        editor.waitForJobs();
        for (const size_t i : {0, 1}) {
            const Light& light = editor.scene().lights[i];
            QVERIFY(light.type == LightType::Luminaire && light.position == smallRig().lights[i].position);
            QCOMPARE(wattsOf(light).value_or(0), 20.0);
        }
        QCOMPARE(editor.selectedNames(), QStringList({"Key", "Fill"}));
        QCOMPARE(editor.undoSteps(), 1);

        editor.enter("libraryFilter", "downlight");
        editor.waitForJobs();
        VERIFY_WITHIN_PERCENT(lumensOf(editor.light("Downlight")), 1100, 0.1);
        editor.click(editor.find("libraryFilter"));
        editor.press(QKeySequence::SelectAll);
        editor.type("batwing");
        editor.click(editor.find("librarySwap"));
        editor.waitForJobs();
        VERIFY_WITHIN_PERCENT(lumensOf(editor.light("Batwing panel")), 3600, 0.1);
    }

    void polarCurvesShowThePlanesThatMatter()
    {
        const auto curvesOf = [](const std::function<double(double, double)>& candela) {
            return polarCurvesOf(*luminaire({}, candela).profile.photometry, 2);
        };
        const std::vector<PolarCurve> round = curvesOf([](double, double gamma) { return gamma <= 90 ? 100 : 0; });
        QCOMPARE(round.size(), 1U);
        VERIFY_NEAR(round[0].points.boundingRect().bottom(), 200, 0.5);
        const std::vector<PolarCurve> road = curvesOf([](double plane, double) { return plane == 240 ? 900 : 100; });
        QCOMPARE(road.back().plane, 60.0);
        VERIFY_NEAR(road.back().points.boundingRect().left(), -1800, 5);

        QImage sheet(200, 200, QImage::Format_RGB32);
        sheet.fill(Qt::white);
        const QImage blank = sheet.copy();
        const QRect area(20, 30, 160, 140);
        QPainter painter(&sheet);
        drawPolarDiagram(painter, area, road);
        QVERIFY(sheet != blank);
        painter.fillRect(area, Qt::white);
        QCOMPARE(sheet, blank);
    }

    void gobosComeFromThumbnailsAndImages()
    {
        EditorWindow editor;
        editor.select({"Key"});
        const auto keyLux = [&](const dvec3& point) { return luxOnFloor({.lights = {editor.light("Key")}}, point); };
        const dvec3 underPane(0.5, 0, 0);
        const double open = keyLux(underPane);
        editor.click(editor.find("gobo.window"));
        VERIFY_WITHIN_PERCENT(keyLux(underPane), open, 0.1);
        QCOMPARE(keyLux(dvec3(0)), 0.0);

        const QString path = editor.folder.filePath("half.png");
        QVERIFY(stripes({0xff000000, 0xff000000, 0xffffffff, 0xffffffff})->save(path));
        dropOnScene(editor, path, dvec3(0));
        QCOMPARE(keyLux({-1.2, 0, 0}), 0.0);
        editor.click(editor.find("gobo.none"));
        QVERIFY(keyLux({-1.2, 0, 0}) > 1);
        editor.click(editor.find("gobo.own"));
        QVERIFY(QFile::remove(path));
        const Scene reopened = parseProject(serializeProject(editor.scene(), path), path).scene;
        QCOMPARE(*reopened.lights[0].gobo.image, *editor.light("Key").gobo.image);
    }

    void aFirstGoboStandsUpright()
    {
        Scene scene = smallRig();
        scene.lights[0].direction = {3, -1, 1};
        EditorWindow editor(scene);
        editor.select({"Key"});
        editor.click(editor.find("gobo.arch"));
        const Aim aim = aimOf(editor.light("Key").direction, editor.light("Key").across);
        VERIFY_NEAR(aim.across.y, 0, 1e-9);
        QVERIFY(aim.up.y > 0.9);
    }

    void readsTheClockAsTyped()
    {
        for (const char* text : {"14:30", "14.30", "2:30 pm", "02:30PM", "14:30:00"})
            QCOMPARE(parseClock(text), 14.5);
        QCOMPARE(parseClock("12 am"), 0.0);
        QCOMPARE(clockText(parseClock("24:00")), "24:00");
        for (const char* text : {"14.5", "25:00", "12:60", "noon", ""})
            QVERIFY_THROWS_EXCEPTION(Error, parseClock(text));
    }

    void placeAndTimeAimTheSun()
    {
        EditorWindow editor(daylitRig());
        editor.select({"Sun"});
        editor.click(editor.find("light.byPlace"));
        for (const auto& [key, text] : {std::pair{"latitude", "39.742476"},
                                        {"longitude", "-105.1786"},
                                        {"date", "2003-10-17"},
                                        {"hour", "12:30:30"}})
            editor.enter(QString("light.") + key, text);
        QVERIFY(editor.shows("sun.doubt"));
        editor.enter("light.utcOffset", "-7");
        QVERIFY(!editor.shows("sun.doubt"));
        QCOMPARE(editor.find<QLabel>("sun.position")->text(), "Azimuth 194.3°, elevation 39.9°");
        VERIFY_WITHIN_PERCENT(luxOnFloor(editor.scene(), {2, 0, 2}), 1000 * std::sin(glm::radians(39.872)), 0.1);
        editor.enter("light.date", "2003-02-30");
        QVERIFY(editor.statusMessage().contains("2025-06-21"));

        const int steps = editor.undoSteps();
        editor.scrub("light.hour.slider", editor.find("light.hour.slider")->width() / 2);
        QCOMPARE(editor.light("Sun").hour, 24.0);
        QCOMPARE(luxOnFloor(editor.scene(), {2, 0, 2}), 0.0);
        QTest::keyClick(editor.window.windowHandle(), Qt::Key_Escape);
        editor.release();
        QCOMPARE(editor.find<QLineEdit>("light.hour")->text(), "12:30:30");
        editor.scrub("light.hour.slider", -(editor.find("light.hour.slider")->width() - 14) / 8);
        editor.release();
        VERIFY_NEAR(editor.light("Sun").hour, 9, 0.2);
        QCOMPARE(editor.undoSteps(), steps + 1);

        const dvec3 placed = directionOf(editor.light("Sun"));
        editor.click(editor.find("light.byPlace"));
        QVERIFY(!editor.light("Sun").byPlace && directionOf(editor.light("Sun")) == placed);
    }

    void aCityKeepsItsSummerTimeAndTheSunItsPath()
    {
        Scene scene = daylitRig();
        scene.lights[0].byPlace = true;
        EditorWindow editor(scene);
        editor.select({"Sun"});
        pickFromList(editor.find<QComboBox>("sun.city"), "Berlin");
        QCOMPARE(editor.light("Sun").utcOffset, 2.0);
        editor.enter("light.date", "2025-03-01");
        QCOMPARE(editor.light("Sun").utcOffset, 1.0);

        Light later = editor.light("Sun");
        later.hour = 14;
        const ToolContext context = editor.window.viewport().toolContext();
        const QPoint to = windowPointOf(editor, context.placeOf(later));
        const QPoint from = windowPointOf(editor, context.placeOf(editor.light("Sun")));
        QWindow* window = editor.window.windowHandle();
        QTest::mousePress(window, Qt::LeftButton, {}, from);
        QTest::mouseMove(window, (from + to) / 2);
        QTest::mouseMove(window, to);
        QTest::mouseRelease(window, Qt::LeftButton, {}, to);
        VERIFY_NEAR(editor.light("Sun").hour, 14, 0.1);
        later.hour = editor.light("Sun").hour;
        QVERIFY(editor.light("Sun") == later);
    }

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

        dropOnScene(editor, path, dvec3(0));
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
};

QTEST_MAIN(FixturesTest)
#include "fixtures_test.moc"
