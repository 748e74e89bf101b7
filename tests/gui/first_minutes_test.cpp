#include "render/scene/bust.h"
#include "tests/gui/editor_window.h"
#include "tests/support/paths.h"
#include "tests/support/scenes.h"
#include "ui/project/project.h"
#include "ui/start/trades.h"
#include "ui/viewport/viewport.h"

#include <QAbstractButton>
#include <QDialog>
#include <QDir>
#include <QDockWidget>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QPlainTextEdit>
#include <QSettings>
#include <QTextBrowser>
#include <QToolBar>

using namespace lampwright;
using namespace lampwright::test;

class FirstMinutesTest : public QObject {
    Q_OBJECT

    static void trigger(EditorWindow& editor, const QString& command)
    {
        editor.window.findChild<QAction*>(command)->trigger();
    }

    static QString said(EditorWindow& editor, const QString& view)
    {
        return editor.find(view)->accessibleDescription();
    }

    static bool hasButton(EditorWindow& editor, const QString& text)
    {
        return std::ranges::any_of(editor.window.findChildren<QToolBar*>(), [&](const QToolBar* bar) {
            return std::ranges::any_of(bar->actions(), [&](const QAction* button) {
                return button->isVisible() && button->text().remove('&') == text;
            });
        });
    }

    static void runBySearch(EditorWindow& editor, const QString& words)
    {
        editor.expectDialog([words](QDialog& dialog) {
            QTest::keyClicks(dialog.findChild<QLineEdit*>("search"), words);
            QTest::keyClick(dialog.findChild<QLineEdit*>("search"), Qt::Key_Return);
        });
        const int steps = editor.undoSteps();
        editor.press(Qt::CTRL | Qt::Key_K);
        QTRY_COMPARE(editor.undoSteps(), steps + 1);
    }

    static Scene bulbOverFloor()
    {
        Scene scene{.shading = Shading::Classic,
                    .camera = {.position = {0, 4, 5}, .exposure = 6},
                    .objects = {matte(Shape::Plane, {8, 1, 8}, dvec3(0), 0.5)},
                    .lights = {pointLight({0, 2, 0}, 400)}};
        scene.objects[0].name = "Floor";
        scene.lights[0].name = "<b>Bulb";
        return scene;
    }

private slots:
    void initTestCase() { prepareEditorTests(); }
    void cleanup() { QSettings().clear(); }

    /// Under it, 400 cd at 2 m give 100 lx, and 100 × 0.5 / π cd/m².
    void explainFollowsThePointAndTheLight()
    {
        EditorWindow editor(bulbOverFloor());
        editor.press(Qt::Key_X);
        QTRY_VERIFY(editor.shows("explain.light") && said(editor, "explain.sum").endsWith("= 15.9 cd/m²"));
        QVERIFY(said(editor, "explain.formula").contains("Attenuation: 1 / 2² = × 0.25"));
        QCOMPARE(editor.find<QLabel>("explain.light")->text(), "<b>Bulb");

        editor.clickOnScene({1.5, 0, 0});
        QTRY_VERIFY(said(editor, "explain.formula").contains("1 / 2.5"));
        QCOMPARE(editor.selectedNames(), QStringList());

        const QString before = said(editor, "explain.formula");
        const QPoint bulb = editor.pixelOf({0, 2, 0});
        QTest::mousePress(editor.window.windowHandle(), Qt::LeftButton, {}, bulb);
        for (int step = 1; step <= 4; ++step)
            QTest::mouseMove(editor.window.windowHandle(), bulb + QPoint(10 * step, 0));
        QTRY_VERIFY(said(editor, "explain.formula") != before);
        QTest::mouseRelease(editor.window.windowHandle(), Qt::LeftButton, {}, bulb + QPoint(40, 0));
        QCOMPARE(editor.undoSteps(), 1);
    }

    void explainShowsTermsShadersAndLux()
    {
        EditorWindow editor(bulbOverFloor());
        editor.press(Qt::Key_X);
        QTRY_VERIFY(editor.shows("explain.shader"));
        editor.click(editor.find("explain.Specular"));
        QCOMPARE(editor.window.viewport().request().term, Term::Specular);
        editor.expectDialog([](QDialog& dialog) {
            const auto has = [&](const QString& text) {
                return std::ranges::any_of(dialog.findChildren<QPlainTextEdit*>(), [&](const QPlainTextEdit* page) {
                    return page->toPlainText().contains(text);
                });
            };
            QTRY_VERIFY_WITH_TIMEOUT(has("const bool classic = true;") && has("uniform bool classic;"), 60'000);
            QVERIFY(dialog.findChild<QLabel*>("shader.time")->text().contains(" ms for this light"));
            dialog.reject();
        });
        editor.click(editor.find("explain.shader"));

        trigger(editor, "Physical Shading");
        QTRY_COMPARE(said(editor, "explain.sum"), "Direct: 100 lx\nBounced: 0 lx\nOn this point: 100 lx");
        editor.window.findChild<QDockWidget*>("Explain")->close();
        QTRY_COMPARE(editor.window.viewport().request().term, Term::All);
    }

    /// Classic shading here divides by the distance, and not by its square.
    void theCursorReadsClassicShading()
    {
        Scene scene = bulbOverFloor();
        scene.attenuation = {0, 1, 0};
        EditorWindow editor(scene);
        QTRY_VERIFY(editor.window.viewport().isSettled());
        QTest::mouseMove(editor.window.windowHandle(), editor.pixelOf(dvec3(0)));
        QTRY_COMPARE(editor.find<QLabel>("cursorReading")->text(), "31.8 cd/m², 200 lx classic");
    }

    void aStartShowsItsTradeAndLessonsFollowEachOther()
    {
        EditorWindow editor(Scene{});
        trigger(editor, "Start Page");
        editor.click(editor.find("start.portrait"));
        QTRY_VERIFY_WITH_TIMEOUT(!editor.shows("startPage"), 60000);
        QCOMPARE(editor.scene().cameras.size(), 1U);
        QVERIFY(hasButton(editor, "Starter Rig") && !hasButton(editor, "Draw Room"));
        QVERIFY(editor.window.findChild<QDockWidget*>("Rooms")->isHidden());
        QVERIFY(editor.window.findChild<QAction*>("Draw Room")->isVisible());

        trigger(editor, "Start Page");
        editor.click(editor.find("start.lesson-sun"));
        for (const char* light : {"Sun", "Bulb", "Spot", "Panel", "Green"}) {
            QTRY_VERIFY(editor.shows("explain.light") && editor.find<QLabel>("explain.light")->text() == light);
            QCOMPARE(editor.find<QLabel>("explain.place")->text(), "On Ball");
            editor.click(editor.find("lesson.Next"));
        }
        trigger(editor, "New");
        QVERIFY(!editor.shows("lesson"));
    }

    void theStartPageOpensRecentWorkAndKeepsUnsavedWork()
    {
        EditorWindow editor;
        editor.expectFileDialog(editor.folder.filePath("mine.lamp"));
        editor.save();
        trigger(editor, "New");
        trigger(editor, "Start Page");
        editor.click(editor.find("start.recent"));
        QTRY_COMPARE(editor.scene().lights.size(), 3U);

        editor.press(Qt::CTRL | Qt::Key_2);
        trigger(editor, "Start Page");
        editor.expectAnswer("Cancel");
        editor.click(editor.find("start.stage"));
        editor.waitForJobs();
        editor.press(Qt::Key_Escape);
        QVERIFY(!editor.shows("startPage") && hasButton(editor, "Draw Room"));
        QCOMPARE(editor.scene().lights.size(), 4U);
    }

    void tradesNameWhatExists()
    {
        const EditorWindow editor;
        for (const Trade trade : {Trade::Rooms, Trade::Studio, Trade::Stage, Trade::Learning})
            for (const QString& name : toolsOf(trade).docks + toolsOf(trade).buttons)
                QVERIFY2(editor.window.findChild<QObject*>(name), qPrintable(name));
    }

    void shortcutsWorkStraightAfterEnter()
    {
        EditorWindow editor;
        editor.select({"Key"});
        editor.enter("light.cone", "20");
        editor.press(Qt::Key_7);
        QCOMPARE(editor.light("Key").cone, 20.0);
        QVERIFY(editor.scene().camera.orthographic);
    }

    void newThingsSuitTheScene()
    {
        EditorWindow editor({.camera = {.position = {0, 1.6, 0.6}, .target = {0, 1.6, 0}, .exposure = 8},
                             .objects = {shapeAt(Shape::Box, {0, 0.9, 0}, {0.5, 1.8, 0.3})}});
        runBySearch(editor, "backdrop");
        const Box backdrop = boundsOf(partsOf(editor.scene().objects.back()));
        QVERIFY(backdrop.max.y > 2.4 && std::abs(backdrop.min.y) < 1e-6 && backdrop.min.z < -1);
        runBySearch(editor, "shape bust");
        QCOMPARE(editor.scene().objects.back().size, bustSize);

        editor.document.reset({.camera = {.position = {1.8, 1.6, 1.8}, .target = {-1, 0.5, -1}, .exposure = 8},
                               .objects = {shapeAt(Shape::Room, {0, 1.3, 0}, {4, 2.6, 4})}});
        QTRY_VERIFY(editor.window.viewport().canPick());
        editor.press(Qt::CTRL | Qt::Key_2);
        const double lumens = lumensOf(editor.scene().lights.at(0));
        QVERIFY2(lumens > 700 && lumens < 2500, qPrintable(QString::number(lumens)));
    }

    void helpOpensTheWholeManual()
    {
        EditorWindow editor;
        editor.press(Qt::Key_F1);
        auto* text = editor.window.findChild<QTextBrowser*>("manual.text");
        QVERIFY(text && text->isVisible());
        QTest::keyClicks(editor.window.findChild<QLineEdit*>("manual.search"), "watt-second");
        QCOMPARE(text->textCursor().selectedText().toLower(), "watt-second");

        QFile contents(":/docs/README.md");
        QVERIFY(contents.open(QIODevice::ReadOnly));
        const QString listed = contents.readAll();
        for (const QString& page : QDir(sourcePath("docs")).entryList({"*.md"}))
            QVERIFY2(page == "README.md" || listed.contains("](" + page + ')'), qPrintable(page));
    }
};

QTEST_MAIN(FirstMinutesTest)
#include "first_minutes_test.moc"
