#include "render/formats/files.h"
#include "render/formats/project.h"
#include "render/report/polar_diagram.h"
#include "tests/gui/editor_window.h"
#include "tests/support/compare.h"
#include "tests/support/gldf_sample.h"
#include "tests/support/scenes.h"

#include <QAction>
#include <QApplication>
#include <QComboBox>
#include <QDialog>
#include <QLabel>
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

QListView* openLibrary(EditorWindow& editor)
{
    editor.press({"Ctrl+5"});
    [&] { QTRY_VERIFY(editor.find<QLabel>("libraryCount")->text().endsWith("fixtures")); }();
    return editor.find<QListView>("libraryList");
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
        editor.dropOnScene(source, {0.5, 0, -1});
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
        editor.dropOnScene(elsewhere.filePath("room.lamp"), editor.scene().camera.target);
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
        editor.dropOnScene(dragged->urls().at(0).toLocalFile(), {1, 1, -4});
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

    void swapEverywhereChangesTheInstallationAndNoCue()
    {
        Scene scene = lowRoom();
        for (const char* name : {"A", "B", "Other"}) {
            Light& light =
                scene.lights.emplace_back(areaLight({scene.lights.size(), 1.998, 0}, {0, -1, 0}, {0.6, 0.6}, 3600));
            light.name = name;
        }
        scene.lights[2].flux = 2000;
        scene.cues.emplace_back().lights[scene.lights[0].id].values = {{"dimmer", 0.25}};
        EditorWindow editor(scene);
        editor.document.showCue(scene.cues[0].id);
        editor.select({"A"});
        openLibrary(editor);
        editor.type("pendant");
        editor.click(editor.find("librarySwapEverywhere"));
        editor.waitForJobs();
        QCOMPARE(editor.undoSteps(), 1);
        QCOMPARE(editor.light("A").dimmer, 0.25);
        const Scene base = editor.document.baseScene();
        QVERIFY(base.cues == scene.cues && base.lights[2] == scene.lights[2]);
        for (const size_t i : {0, 1}) {
            VERIFY_WITHIN_PERCENT(lumensOf(base.lights[i]), 4800, 0.1);
            VERIFY_NEAR(base.lights[i].position.y, 1.5, 1e-4);
        }

        editor.expectDialog([](QDialog& dialog) {
            QTRY_VERIFY(dialog.findChild<QListView*>()->model()->rowCount() >= 12);
            QTest::keyClicks(dialog.findChild<QWidget*>("swapFilter"), "office");
            clickButton(dialog, "Swap 2 Lights");
        });
        editor.window.findChild<QAction*>("Swap Everywhere")->trigger();
        editor.waitForJobs();
        QVERIFY(editor.light("B").profile.path.endsWith("office-panel.ies"));
        QCOMPARE(editor.undoSteps(), 2);
    }

    void aGldfsVariantsAreChosenInPropertiesEvenWithoutTheFile()
    {
        EditorWindow editor(lowRoom());
        const QString source = editor.folder.filePath("halo.GLDF");
        writeFile(source, haloSample().zipped());
        editor.dropOnScene(source, {0.5, 0, -1});
        QVERIFY(editor.statusMessage().contains("2 variants"));
        const dvec3 place = editor.light("Halo warm").position;
        QCOMPARE(editor.light("Halo warm").temperature.value_or(0), 2700.0);
        VERIFY_WITHIN_PERCENT(luxOnFloor(editor.scene(), place), 200.0 / (2 * 2), 0.5);

        QVERIFY(QFile::remove(source));
        auto* box = editor.find<QComboBox>("photometry.variant");
        editor.click(box);
        const QWidget* popup = box->view()->window();
        QVERIFY(QTest::qWaitForWindowExposed(popup->windowHandle()));
        const QPoint second =
            box->view()->viewport()->mapTo(popup, box->view()->visualRect(box->model()->index(1, 0)).center());
        QTest::mouseMove(popup->windowHandle(), second);
        QTest::mouseClick(popup->windowHandle(), Qt::LeftButton, {}, second);
        QTRY_COMPARE(editor.selectedNames(), QStringList("Halo cool #2"));
        const Light& cool = editor.light("Halo cool #2");
        QCOMPARE(dvec3(wattsOf(cool).value_or(0), cool.temperature.value_or(0), cool.cri.value_or(0)),
                 dvec3(40, 5000, 70));
        VERIFY_WITHIN_PERCENT(luxOnFloor(editor.scene(), place), 500.0 / (2 * 2), 0.5);
        QCOMPARE(editor.undoSteps(), 2);
        editor.press(QKeySequence::Undo);
        QTRY_COMPARE(editor.find<QComboBox>("photometry.variant")->currentText(), "Halo warm");
    }

    void theLibraryListsEachVariant()
    {
        const QTemporaryDir makers;
        writeFile(makers.filePath("halo.gldf"), haloSample().zipped());
        QSettings().setValue("library/folders", QStringList(makers.path()));
        EditorWindow editor(lowRoom());
        const QListView* list = openLibrary(editor);
        editor.type("halo");
        QCOMPARE(list->model()->rowCount(), 2);
        editor.click(list->viewport(), list->visualRect(list->model()->index(1, 0)).center());
        const std::unique_ptr<QMimeData> dragged(list->model()->mimeData({list->currentIndex()}));
        editor.dropOnScene(dragged->urls().at(0).toLocalFile(), {1, 0, -1});
        QCOMPARE(lumensOf(editor.light("Halo cool #2")), 2 * pi * 500);

        editor.click(editor.find("libraryFilter"));
        editor.press(QKeySequence::SelectAll);
        editor.type("batwing");
        editor.click(editor.find("librarySwap"));
        editor.waitForJobs();
        QVERIFY(editor.light("Batwing panel").temperature == 4000.0 && !editor.shows("photometry.variant"));
    }

    void relinkingKeepsEachLightsVariant()
    {
        const QByteArray project = R"({"format": "lampwright", "version": 1, "lights": [)"
                                   R"({"name": "A", "type": "luminaire", "profile": "gone.gldf#Halo cool #2"},)"
                                   R"({"name": "B", "type": "luminaire", "profile": "gone.gldf#Halo warm"}]})";
        const QTemporaryDir folder;
        EditorWindow editor(parseProject(project, folder.filePath("a.lamp")).scene);
        writeFile(folder.filePath("halo.gldf"), haloSample().zipped());
        editor.select({"A"});
        editor.expectFileDialog(folder.filePath("halo.gldf"));
        editor.click(editor.find("light.profile"));
        QTRY_VERIFY(QApplication::activePopupWidget());
        QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_R);
        editor.waitForJobs();
        QCOMPARE(lumensOf(editor.light("A")), 2 * pi * 500);
        QCOMPARE(lumensOf(editor.light("B")), 2 * pi * 200);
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
        editor.dropOnScene(path, dvec3(0));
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
};

QTEST_MAIN(FixturesTest)
#include "fixtures_test.moc"
