#include "render/formats/project.h"
#include "render/scene/shots.h"
#include "tests/gui/editor_window.h"
#include "tests/gui/viewport_rig.h"
#include "tests/support/scenes.h"
#include "ui/cameras/corner_preview.h"
#include "ui/viewport/gizmos/camera_handles.h"
#include "ui/viewport/shot_view.h"
#include "ui/widgets/number_text.h"

#include <QComboBox>
#include <QDialog>
#include <QDockWidget>
#include <QLineEdit>
#include <QPushButton>
#include <QSettings>
#include <QSpinBox>

using namespace lampwright;
using namespace lampwright::test;

class CamerasTest : public QObject {
    Q_OBJECT

    /// The ball on its floor under 1000 lx, with a camera 3 m to its left.
    static Scene studio()
    {
        Scene scene = ballOnFloor();
        scene.camera = {{0, 3, 8}, {-1, 0.5, 0}};
        scene.lights = {sunLight({0, -1, 0}, 1000)};
        scene.lights[0].name = "Sun";
        NamedCamera& camera = scene.cameras.emplace_back();
        camera.name = "Side";
        camera.position = {-3, 0.5, 0};
        camera.target = {0, 0.5, 0};
        camera.shutter = 1.0 / 32;
        camera.focus = 2;
        return scene;
    }

    static dvec3 knobOf(const ViewportRig& rig, const QString& name)
    {
        const std::vector<Handle> handles = cameraHandles(rig.view.toolContext());
        const auto handle = std::ranges::find(handles, name, &Handle::name);
        return handle == handles.end() ? dvec3(0) : handle->path.front();
    }

private slots:
    void initTestCase() { prepareEditorTests(); }
    void cleanup() { QSettings().clear(); }

    void aCameraIsPickedUpMovedAndTurned()
    {
        ViewportRig rig(studio());
        QVERIFY(rig.settle());
        const NamedCamera start = rig.scene().cameras[0];
        rig.click(rig.pixelOf(start.position));
        QVERIFY(rig.document.isSelected(start.id));
        rig.dragHandle("Move along Y", {0, 1, 0});
        VERIFY_NEAR(rig.scene().cameras[0].position.y, 1.5, 0.03);
        VERIFY_NEAR(degreesBetween(aimOf(rig.scene().cameras[0]).direction, {1, 0, 0}), 0, 1e-4);
        QCOMPARE(rig.undoSteps(), 1);
        rig.document.undoStack().undo();
        QVERIFY(rig.scene().cameras[0] == start);

        rig.key(Qt::Key_E);
        const dvec3 grip = rig.onHandle("Rotate about Z", 0.3);
        const dvec3 spoke = grip - start.position;
        rig.drag(rig.pixelOf(grip), rig.pixelOf(start.position + dvec3(-spoke.y, spoke.x, 0)), Qt::ControlModifier);
        VERIFY_NEAR(distance(rig.scene().cameras[0].target, dvec3(-3, 3.5, 0)), 0, 1e-6);
    }

    void itsHandlesAimZoomAndFocus()
    {
        ViewportRig rig(studio());
        QVERIFY(rig.settle());
        const NamedCamera start = rig.scene().cameras[0];
        rig.document.select({start.id});

        const dvec3 corner = knobOf(rig, "Change Focal Length");
        rig.drag(rig.pixelOf(corner), rig.pixelOf(mix(start.target, corner, 0.5)));
        VERIFY_WITHIN_PERCENT(rig.scene().cameras[0].focalLength, 100, 5);

        const dvec3 edge = knobOf(rig, "Focus");
        rig.drag(rig.pixelOf(edge), rig.pixelOf(mix(start.position, edge, 2.0)));
        VERIFY_WITHIN_PERCENT(rig.scene().cameras[0].focus.value(), 4, 2);

        rig.drag(rig.pixelOf(start.target), rig.pixelOf({1, 0, 2}));
        VERIFY_NEAR(distance(rig.scene().cameras[0].target, dvec3(1, 0, 2)), 0, 0.08);
        QCOMPARE(rig.scene().cameras[0].position, start.position);
        QCOMPARE(rig.undoSteps(), 3);
    }

    void theFrameHoldsExactlyTheShot()
    {
        ViewportRig rig(studio());
        const NamedCamera shot = rig.scene().cameras[0];
        rig.view.lookThrough(shot.id);
        QVERIFY(rig.settle());
        QCOMPARE(rig.view.shownExposure(), 9); // log2(4² × 32)
        const dvec2 size(rig.view.width(), rig.view.height());
        const dvec2 frame = frameSizeIn(shot, size);
        const dvec3 topRight = shot.target + 3.0 * dvec3(0, 12, 18) / 50.0;
        const dvec2 shown = Projection(rig.view.frame().camera, size).pixelOf(topRight).value();
        VERIFY_NEAR(distance(shown, (size + dvec2(frame.x, -frame.y)) / 2.0), 0, 1e-6);
    }

    void lookingAroundLeavesTheShotAndSteeringMovesIt()
    {
        ViewportRig rig(studio());
        const NamedCamera shot = rig.scene().cameras[0];
        const QPoint middle = rig.view.rect().center();
        rig.view.lookThrough(shot.id);
        QVERIFY(rig.settle());
        rig.drag(middle, middle + QPoint(40, 0), {}, Qt::RightButton);
        QVERIFY(!rig.view.viewedCamera());
        QCOMPARE(rig.camera().target, shot.target);
        QVERIFY(rig.camera().fov == 45 && !rig.camera().exposure);
        rig.view.lookThrough(shot.id);
        rig.wheel(middle, 1);
        QVERIFY(!rig.view.viewedCamera());
        QVERIFY(rig.scene().cameras[0] == shot);
        QCOMPARE(rig.undoSteps(), 0);

        const Camera working = rig.camera();
        rig.view.lookThrough(shot.id);
        rig.view.setSteering(true);
        rig.drag(middle, middle + QPoint(40, 0), {}, Qt::RightButton);
        VERIFY_NEAR(degreesBetween(aimOf(rig.scene().cameras[0]).direction, {1, 0, 0}), 14, 0.01);
        QCOMPARE(rig.scene().cameras[0].target, shot.target);
        QCOMPARE(rig.undoSteps(), 1);
        rig.key(Qt::Key_Escape);
        QVERIFY(rig.view.viewedCamera() && !rig.view.isSteering());
        rig.key(Qt::Key_Escape);
        QVERIFY(!rig.view.viewedCamera());
        QVERIFY(rig.camera() == working);
        rig.document.undoStack().undo();
        QVERIFY(rig.scene().cameras[0] == shot);
    }

    void sevenAndSaveLeaveANewShotAlone()
    {
        EditorWindow editor;
        const Camera view = editor.scene().camera;
        editor.press({"Ctrl+0"});
        NamedCamera shot = editor.scene().cameras.at(0);
        VERIFY_NEAR(distance(shot.position, view.position), 0, 1e-5);
        VERIFY_NEAR(cameraOf(shot).fov, view.fov, 1);
        QVERIFY(editor.window.viewport().viewedCamera());
        editor.press({"Shift+S"});
        QVERIFY(editor.window.viewport().isSteering());
        editor.press({"7"});
        QVERIFY(!editor.window.viewport().viewedCamera());
        editor.expectFileDialog(editor.folder.filePath("a.lamp"));
        editor.save();
        const Scene saved = readProject(editor.folder.filePath("a.lamp")).scene;
        QVERIFY(saved.camera.orthographic);
        shot.id = saved.cameras.at(0).id;
        QVERIFY(saved.cameras[0] == shot);

        editor.press(QKeySequence::Copy);
        editor.press(QKeySequence::Paste);
        QCOMPARE(editor.selectedNames(), QStringList{"Camera 2"});
        editor.press({"Shift+L"});
        QCOMPARE(editor.window.viewport().viewedCamera()->name, "Camera 2");
        editor.press(QKeySequence::Undo);
        QVERIFY(!editor.window.viewport().viewedCamera());
    }

    void fieldsTakeWhatPhotographersType()
    {
        EditorWindow editor(studio());
        editor.select({"Side"});
        editor.enter("camera.focalLength", "85 mm");
        editor.enter("camera.fNumber", "f/2.8");
        editor.enter("camera.shutter", "1/125");
        editor.enter("camera.iso", "ISO 400");
        const auto camera = [&] { return editor.scene().cameras[0]; };
        QCOMPARE(settingsText(camera()), "85 mm, f/2.8, 1/125 s, ISO 400");
        QCOMPARE(editor.find<QLineEdit>("camera.shutter")->text(), "1/125 s");
        QCOMPARE(editor.find<QLineEdit>("camera.fNumber")->text(), "f/2.8");
        pickFromList(editor.find<QComboBox>("camera.orientation"), "Portrait");
        pickFromList(editor.find<QComboBox>("camera.format"), "Four Thirds");
        QCOMPARE(camera().sensor, dvec2(13, 17.3));
        QCOMPARE(parseNumber("F4", "f/"), 4);
        QCOMPARE(parseNumber("8 ms", "s"), 0.008);
        QCOMPARE(parseNumber("13.5 cm", "mm"), 135);
        QVERIFY_THROWS_EXCEPTION(Error, parseNumber("1/0", "s"));
    }

    void aClickFocusesAndAMeterSetsTheAperture()
    {
        Scene scene = studio();
        scene.meters = {pointMeter({3, 0.5, 3})};
        scene.meters[0].name = "Meter";
        scene.cameras[0].shutter = 0.02;
        scene.cameras[0].iso = 800;
        EditorWindow editor(scene);
        editor.press({"Shift+L"});
        editor.press({"Shift+A"});
        editor.clickOnScene({-0.5, 0.5, 0});
        VERIFY_NEAR(editor.scene().cameras[0].focus.value(), 2.5, 0.01);
        QVERIFY(editor.window.viewport().viewedCamera());

        editor.select({"Meter"});
        auto* dock = editor.window.findChild<QDockWidget*>("Meters");
        dock->show();
        dock->raise();
        QTRY_VERIFY(editor.shows("meters.setAperture"));
        QTRY_VERIFY_WITH_TIMEOUT(editor.find("meters.setAperture")->isEnabled(), 30'000);
        editor.click(editor.find("meters.setAperture"));
        VERIFY_WITHIN_PERCENT(editor.scene().cameras[0].fNumber, 8, 1); // N² = 1000 × 800 × 0.02 / 250
        QCOMPARE(editor.undoSteps(), 2);

        // 100 Ws give 1,600 lm·s, whatever the shutter of the camera or of the dock: N² = 1600 / (4π · 2²) × 800 / 250.
        Light flash = pointLight({3, 2.5, 3}, 1);
        flash.name = "Flash";
        flash.flash = 100;
        editor.document.edit("Flash", [&](Scene& edited) { edited.lights = {flash}; });
        QTRY_VERIFY(editor.find<QAbstractButton>("meters.setAperture")->text().contains("f/10.1 "));
    }

    void theCornerShowsTheShotAndRestsWhileTheViewMoves()
    {
        EditorWindow editor(studio());
        const auto* corner = static_cast<CornerPreview*>(editor.window.findChild<QObject*>("cornerPreview"));
        editor.press({"Shift+P"});
        QTRY_VERIFY_WITH_TIMEOUT(corner->frame().quality == FrameQuality::Refined, 30'000);
        QVERIFY(corner->frame().camera == cameraOf(editor.scene().cameras[0]));
        const std::uint64_t drawn = corner->frame().request;
        editor.press({"7"});
        QTRY_VERIFY_WITH_TIMEOUT(editor.window.viewport().isSettled(), 30'000);
        QCOMPARE(corner->frame().request, drawn);
        editor.document.edit("Dim", [](Scene& edited) { edited.lights[0].dimmer = 0.5; });
        QTRY_VERIFY(corner->frame().request == drawn + 1);
        editor.click(&editor.window.viewport(), corner->place().center().toPoint());
        QVERIFY(editor.window.viewport().viewedCamera());
    }

    void anExportHasTheFramesShape()
    {
        EditorWindow editor(studio());
        editor.press({"Shift+L"});
        editor.expectDialog([](QDialog& dialog) {
            QCOMPARE(dialog.findChild<QComboBox*>("camera")->currentText(), "Side");
            dialog.findChild<QSpinBox*>("width")->setValue(300);
            clickButton(dialog, "Export…");
        });
        editor.expectFileDialog(editor.folder.filePath("shot.png"));
        editor.press({"Ctrl+E"});
        editor.waitForJobs();
        const QImage image(editor.folder.filePath("shot.png"));
        QCOMPARE(image.size(), QSize(300, 200));
        // The ball's top is at tan(asin(0.5 / 3)) × 50 / 12 = 70.4% of the way up from the middle.
        QVERIFY(qGray(image.pixel(150, 32)) > qGray(image.pixel(150, 27)) + 40);

        editor.expectDialog([](QDialog& dialog) {
            QTest::keyClick(dialog.findChild<QComboBox*>("camera"), Qt::Key_Home); // The working view.
            QCOMPARE(dialog.findChild<QSpinBox*>("width")->value(), 200 * 16 / 9);
            QCOMPARE(dialog.findChild<QSpinBox*>("height")->value(), 200);
            clickButton(dialog, "Cancel");
        });
        editor.press({"Ctrl+E"});
    }
};

QTEST_MAIN(CamerasTest)
#include "cameras_test.moc"
