#include "render/scene/property.h"
#include "tests/gui/editor_window.h"
#include "tests/support/compare.h"
#include "ui/widgets/number_text.h"

#include <QAction>
#include <QCheckBox>
#include <QColorDialog>
#include <QComboBox>
#include <QLineEdit>
#include <QTabBar>

using namespace lampwright;
using namespace lampwright::test;

class PropertiesTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { prepareEditorTests(); }

    void readsNumbersAsTyped_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("unit");
        QTest::addColumn<QString>("locale");
        QTest::addColumn<double>("expected"); // NaN for a refusal
        const double refused = qQNaN();
        const auto row = [](const QString& text, const QString& unit, const QString& locale, double expected) {
            QTest::newRow(qPrintable(text + " in " + locale)) << text << unit << locale << expected;
        };
        row("2,5", "m", "en_GB", 2.5);
        row("0,125", "m", "en_GB", 0.125);
        row("2.5", "m", "de_DE", 2.5);
        row("1,250", "m", "de_DE", 1.25);
        row("1.250", "m", "en_GB", 1.25);
        row("1,250", "lm", "en_GB", refused);
        row("1.250", "lm", "de_DE", refused);
        row("1,250,000", "lm", "en_GB", 1'250'000);
        row("1.250,5", "lm", "en_GB", 1250.5);
        row("12 500 LM", "lm", "fr_FR", 12'500);
        row("−35 cm", "m", "en_GB", -0.35);
        row("2 ft", "m", "en_GB", 0.6096);
        row("3200K", "K", "en_GB", 3200);
        row("3.2k", "lm", "en_GB", 3200);
        row("35%", "", "en_GB", 0.35);
        row("1e-3", "", "en_GB", 0.001);
        row("5 lx", "cd", "en_GB", refused);
        row("1,2,3", "", "en_GB", refused);
        row("nan", "", "en_GB", refused);
        row("1e999", "", "en_GB", refused);
    }

    void readsNumbersAsTyped()
    {
        QFETCH(QString, text);
        QFETCH(QString, unit);
        QFETCH(QString, locale);
        QFETCH(double, expected);
        if (std::isnan(expected))
            QVERIFY_THROWS_EXCEPTION(Error, parseNumber(text, unit, QLocale(locale)));
        else
            QCOMPARE(parseNumber(text, unit, QLocale(locale)), expected);
    }

    void everyPropertyOfALightHasAnEditor()
    {
        Scene scene = smallRig();
        for (const LightType type : {LightType::Sun, LightType::Luminaire}) {
            Light& light = scene.lights.emplace_back();
            light.name = QString::number(static_cast<int>(type));
            light.type = type;
            light.profile.path = "/gone.ies";
        }
        scene.rooms = {{.outline = rectangleBetween({-9, -9}, {9, 9})}};
        EditorWindow editor(scene);
        for (const Light& light : scene.lights) {
            editor.select({light.name});
            for (const Property<Light>& property : propertiesOf<Light>()) {
                if (property.key == "follows") // Only once it is locked.
                    continue;
                const QString name = "light." + (property.key == "across" ? "roll" : property.key);
                QVERIFY2(!property.appliesTo(light) || editor.shows(name) || editor.shows(name + ".0"),
                         qPrintable(name));
            }
        }
    }

    void anAreaLightBecomesATube()
    {
        EditorWindow editor;
        editor.select({"Panel"});
        editor.enter("light.size.0", "0.6");
        editor.enter("light.size.1", "1.2");
        editor.enter("light.flux", "2000");
        const Light panel = editor.light("Panel");
        pickFromList(editor.find<QComboBox>("light.shape"), "Tube");
        const Light tube = editor.light("Panel");
        QVERIFY(isTube(tube) && tube.size == dvec2(1.2, 0.04) && lumensOf(tube) == 2000);
        VERIFY_NEAR(dot(*tube.across, aimOf(panel.direction, panel.across).up), 1, 1e-6);
        QVERIFY(!editor.shows("light.spread"));
        // A diffuse tube gives flux / π² square to its axis.
        QCOMPARE(editor.find<QLineEdit>("light.intensity")->text(), "202.6 cd");
    }

    void untouchedValuesKeepEveryDigit()
    {
        Scene scene = smallRig();
        scene.lights[0].position = {0.12345678901234567, 2.9876543210987654, -1.0000000000000002};
        scene.lights[0].intensity = 1234.5678901234567;
        EditorWindow editor(scene);
        editor.select({"Key"});
        editor.enter("light.position.1", "2,5");
        for (int i = 0; i < 40; ++i)
            editor.press(Qt::Key_Tab);
        scene.lights[0].position.y = 2.5;
        QVERIFY(editor.scene() == scene);
        QCOMPARE(editor.undoSteps(), 1);
    }

    void undoWorksFromInsideAField()
    {
        EditorWindow editor;
        editor.select({"Key"});
        editor.enter("light.dimmer", "40%");
        QCOMPARE(editor.light("Key").dimmer, 0.4);
        editor.click(editor.find("light.dimmer"));
        editor.press(Qt::Key_Up);
        QCOMPARE(editor.light("Key").dimmer, 0.5);
        editor.press(QKeySequence::Undo);
        editor.press(QKeySequence::Undo);
        QCOMPARE(editor.light("Key").dimmer, 1.0);
        QCOMPARE(editor.find<QLineEdit>("light.dimmer")->text(), "1");
    }

    void badInputChangesNothing()
    {
        EditorWindow editor;
        editor.select({"Key"});
        editor.enter("light.fullCone", "200");
        QVERIFY(editor.statusMessage().contains("at most 180"));
        editor.enter("light.cone", "wide");
        QVERIFY(editor.statusMessage().contains("wide"));
        editor.enter("light.direction.1", "0");
        editor.click(editor.find("light.cone"));
        editor.type("12");
        editor.press(Qt::Key_Escape);
        QCOMPARE(editor.undoSteps(), 0);
        QCOMPARE(editor.find<QLineEdit>("light.cone")->text(), "45°");
    }

    void typingGoesToTheLightItWasMeantFor()
    {
        EditorWindow editor;
        editor.select({"Key"});
        editor.click(editor.find("light.intensity"));
        editor.type("700");
        editor.select({"Fill"});
        QCOMPARE(editor.light("Key").intensity, 700.0);
        QCOMPARE(editor.light("Fill").intensity, 100.0);
    }

    void aScrubIsLiveAndOneStep()
    {
        EditorWindow editor;
        editor.select({"Key", "Fill"});
        editor.scrub("light.position.0", 40);
        const double moved = editor.light("Key").position.x;
        QVERIFY(moved > 0);
        QCOMPARE(editor.light("Fill").position.x, 1 + moved);
        QCOMPARE(editor.undoSteps(), 0);
        editor.release();
        QCOMPARE(editor.undoSteps(), 1);
    }

    void escapeCancelsAScrubAndKeepsRedo()
    {
        const Scene scene = smallRig();
        EditorWindow editor(scene);
        editor.select({"Key"});
        editor.enter("light.cone", "20");
        editor.press(QKeySequence::Undo);
        editor.scrub("light.intensity", -80);
        QCOMPARE(editor.light("Key").intensity, 50.0);
        editor.press(Qt::Key_Escape);
        editor.release();
        QVERIFY(editor.scene() == scene);
        QVERIFY(editor.document.undoStack().canRedo());
        QCOMPARE(editor.selectedNames(), QStringList("Key"));
    }

    void editsOneComponentOfSeveralLights()
    {
        EditorWindow editor;
        editor.select({"Key", "Fill", "Panel"});
        QCOMPARE(editor.find<QLineEdit>("light.position.0")->placeholderText(), "Mixed");
        QCOMPARE(editor.find<QLineEdit>("light.position.1")->text(), "2 m");
        QVERIFY(!editor.shows("light.cone"));
        editor.enter("light.position.1", "3");
        for (size_t i = 0; i < 3; ++i)
            QVERIFY(editor.scene().lights[i].position == dvec3(i, 3, 0));
        editor.enter("light.flux", "2000");
        VERIFY_NEAR(editor.light("Fill").intensity, 159.155, 0.001);
        QVERIFY(editor.light("Panel").flux == 2000.0);
        QCOMPARE(editor.undoSteps(), 2);
    }

    void lumensAndFullAngleConvert()
    {
        EditorWindow editor;
        editor.select({"Key"});
        editor.enter("light.fullCone", "60");
        QCOMPARE(editor.find<QLineEdit>("light.cone")->text(), "30°");
        editor.enter("light.flux", "1000");
        VERIFY_NEAR(editor.light("Key").intensity, 1187.9, 0.05);
        editor.enter("light.cone", "15");
        editor.enter("light.flux", "1000");
        VERIFY_NEAR(editor.light("Key").intensity, 4670.8, 0.05);
    }

    void azimuthAndElevationAimWithoutRolling()
    {
        EditorWindow editor;
        editor.select({"Panel"});
        editor.enter("light.azimuth", "90");
        editor.enter("light.elevation", "30");
        const Aim aim = aimOf(editor.light("Panel").direction, editor.light("Panel").across);
        VERIFY_NEAR(distance(aim.direction, dvec3(-std::sqrt(0.75), -0.5, 0)), 0, 1e-12);
        VERIFY_NEAR(distance(aim.across, dvec3(0, 0, -1)), 0, 1e-12);
    }

    void optionalValuesComeAndGo()
    {
        EditorWindow editor;
        editor.select({"Fill"});
        editor.click(editor.find("light.temperature.set"));
        QVERIFY(editor.light("Fill").temperature);
        editor.click(editor.find("light.temperature.set"));
        QVERIFY(!editor.light("Fill").temperature);
        editor.enter("light.range", "10");
        QVERIFY(editor.light("Fill").range == 10.0);
        QVERIFY(editor.find<QCheckBox>("light.range.set")->isChecked());
        editor.enter("light.range", "");
        QVERIFY(!editor.light("Fill").range);
    }

    void changingTypeShowsItsRowsAndKeepsFlux()
    {
        EditorWindow editor;
        editor.select({"Key"});
        editor.click(editor.find("light.name"));
        editor.press(Qt::Key_Tab);
        const double lumens = lumensOf(editor.light("Key"));
        editor.press(Qt::Key_Down);
        QCOMPARE(editor.light("Key").type, LightType::Area);
        QVERIFY(editor.shows("light.spread") && !editor.shows("light.cone"));
        VERIFY_WITHIN_PERCENT(lumensOf(editor.light("Key")), lumens, 0.1);
    }

    void aColourPickIsLiveAndOneStep()
    {
        EditorWindow editor;
        editor.select({"Box"});
        for (const QString button : {"Cancel", "OK"}) {
            editor.expectDialog([&](QDialog& dialog) {
                for (const QColor& color : {QColor(0, 255, 0), QColor(255, 188, 0)})
                    qobject_cast<QColorDialog*>(&dialog)->setCurrentColor(color);
                VERIFY_NEAR(distance(editor.scene().objects[1].material->color, dvec3(1, 0.503, 0)), 0, 0.001);
                clickButton(dialog, button);
            });
            editor.click(editor.find("material.color"));
            QCOMPARE(editor.scene().objects[1].material.has_value(), button == "OK");
        }
        QCOMPARE(editor.undoSteps(), 1);
    }

    void editsMetersAndSceneSettings()
    {
        Scene scene = smallRig();
        scene.meters.emplace_back().name = "Desk";
        EditorWindow editor(scene);
        editor.select({"Desk"});
        editor.enter("target.lux", "500");
        QVERIFY(editor.scene().meters[0].target.lux == 500.0);

        auto* tabs = editor.find<QTabBar>("propertiesTabs");
        editor.click(tabs, tabs->tabRect(1).center());
        editor.enter("ambient.illuminance", "12 lx");
        editor.enter("camera.fov", "30");
        QVERIFY(editor.scene().ambient.illuminance == 12 && editor.scene().camera.fov == 30);

        editor.click(editor.find("button.Classic Shading"));
        QCOMPARE(editor.scene().shading, Shading::Classic);
        QVERIFY(editor.shows("scene.attenuation.0"));
        editor.press(QKeySequence::Undo);
        QVERIFY(!editor.find<QAbstractButton>("button.Classic Shading")->isChecked());
    }
};

QTEST_MAIN(PropertiesTest)
#include "properties_test.moc"
