#include "render/formats/files.h"
#include "tests/gui/editor_window.h"
#include "tests/support/compare.h"
#include "tests/support/dxf_text.h"
#include "tests/support/ifc_text.h"
#include "ui/project/project.h"
#include "ui/viewport/viewport.h"

#include <QAction>
#include <QComboBox>
#include <QDialog>
#include <QLineEdit>
#include <QSettings>

using namespace lampwright;
using namespace lampwright::test;

class TracingTest : public QObject {
    Q_OBJECT

    static void drop(EditorWindow& editor, const QString& name, const QByteArray& bytes)
    {
        writeFile(editor.folder.filePath(name), bytes);
        editor.dropOnScene(editor.folder.filePath(name), dvec3(0));
        editor.waitForJobs();
    }

private slots:
    void initTestCase() { prepareEditorTests(); }
    void cleanup() { QSettings().clear(); }

    void aClickInADroppedDrawingFindsItsRoom()
    {
        EditorWindow editor{Scene()};
        drop(editor, "floor.dxf", twoRooms(true).bytes());
        QTRY_COMPARE(editor.scene().rooms.size(), 2);
        editor.press(QKeySequence::Undo);
        QVERIFY(editor.scene().rooms.empty());

        editor.window.findChild<QAction*>("Find Room")->trigger();
        for (int click = 0; click < 2; ++click) {
            editor.clickOnScene({7, 0, -1});
            editor.waitForJobs();
            QTRY_COMPARE(editor.selectedNames(), QStringList{"Lager"});
            QCOMPARE(editor.scene().rooms.size(), 1);
        }
        VERIFY_NEAR(areaOf(editor.scene().rooms[0].outline), 12, 1e-3);
    }

    void aDrawingWithoutAUnitAsksForIt()
    {
        DxfText file{.unit = 0};
        file.polygon("0", rectangleBetween({0, 0}, {900, 600}));
        EditorWindow editor;
        writeFile(editor.folder.filePath("hall.dxf"), file.bytes());
        editor.expectDialog([](QDialog& dialog) {
            pickFromList(dialog.findChild<QComboBox*>("unit"), "Centimetres");
            clickButton(dialog, "Import");
        });
        editor.window.project().open(editor.folder.filePath("hall.dxf"));
        QTRY_COMPARE(editor.scene().rooms.size(), 1);
        VERIFY_NEAR(areaOf(editor.scene().rooms[0].outline), 54, 1e-3);
    }

    void aPictureIsShownAndScaledByAKnownLength()
    {
        QImage scan(1000, 500, QImage::Format_RGB32);
        scan.fill(Qt::white);
        for (int i = 0; i < 100 * 100; ++i)
            scan.setPixel(100 + i % 100, 50 + i / 100, 0xff000000);
        EditorWindow editor{Scene()};
        drop(editor, "scan.png", encodeImage(scan, "png"));
        const auto place = [frame = UnderlayFrame(editor.scene().underlays.at(0))](const dvec2& pixel) {
            return atHeight(frame.toPlan(pixel), 0);
        };
        Viewport& viewport = editor.window.viewport();
        const auto blueAt = [&](const dvec2& pixel) {
            const QPoint shown = viewport.mapFrom(&editor.window, editor.pixelOf(place(pixel)));
            return viewport.grabFramebuffer().pixelColor(shown * viewport.devicePixelRatio()).blue();
        };
        QTRY_VERIFY(blueAt({155, 105}) > blueAt({155, 405}) + 50);

        editor.expectDialog([](QDialog& dialog) {
            QTest::keyClicks(dialog.findChild<QLineEdit*>("length"), "4000 mm");
            clickButton(dialog, "Scale");
        });
        editor.clickOnScene(place({100, 250}));
        editor.clickOnScene(place({900, 250}));
        QTRY_COMPARE(editor.undoSteps(), 2);
        VERIFY_WITHIN_PERCENT(editor.scene().underlays[0].scale, 4.0 / 800, 0.5);
    }

    void aBuildingArrivesWithItsRoomsAndNoLights()
    {
        IfcText file;
        file.element("SPACE", "Flur", IfcText::block("0,0,0", "5,2,3"));
        file.element("SLAB", "Ceiling", IfcText::block("0,0,2.7", "5,2,0.3"));
        EditorWindow editor{Scene()};
        editor.expectAnswer("Import");
        drop(editor, "wing.ifc", file.bytes());
        QTRY_COMPARE(editor.scene().rooms.size(), 1);
        QCOMPARE(editor.scene().rooms[0].use, "corridor");
        QVERIFY(editor.scene().lights.empty());
        QVERIFY(editor.scene().camera.cut.value().y < 2.7);
    }
};

QTEST_MAIN(TracingTest)
#include "tracing_test.moc"
