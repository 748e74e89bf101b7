#include "tests/support/ifc_text.h"
#include "tests/support/paths.h"
#include "tests/trace/readings.h"

using namespace lampwright;
using namespace lampwright::test;

/// A sun through the windows of IFC buildings.
class IfcDaylightTest : public QObject, IfcText {
    Q_OBJECT

    static QString frame()
    {
        return extruded("{ARBITRARYPROFILEDEFWITHVOIDS(.AREA.,$," + polyline("-1,-1 1,-1 1,1 -1,1") + ",(" +
                            polyline("-0.9,-0.9 0.9,-0.9 0.9,0.9 -0.9,0.9") + "))}",
                        0.1);
    }

    static QString pane(double height = 0.02) { return block(QString("-0.9,-0.9,%1").arg(height), "1.8,1.8,0.006"); }

    /// Of a sun that falls square on a roof with a skylight of these items.
    static double partPassed(IfcText& file, const QString& items, size_t gaps, const QString& properties = {})
    {
        file.cut(file.element("SLAB", "Roof", file.styled(block("-5,-5,0", "10,10,0.3"), style("Felt", "0.2,0.2,0.2"))),
                 block("-1,-1,0", "2,2,0.3"));
        const QString window = file.element("WINDOW", "Skylight", items);
        if (!properties.isEmpty())
            file.relate("DEFINESBYPROPERTIES", '(' + window + "),{PROPERTYSET('',$,'Pset',$,(" + properties + "))}");
        Scene scene = sceneOf(file.imported());
        if (scene.objects[0].model.model->gaps.size() != gaps)
            QTest::qFail("not as many gaps as expected", __FILE__, __LINE__);
        scene.lights = {sunLight(downwards, 1000)};
        return directLuxAt(scene, {0.2, -1, 0.1}) / 1000;
    }

    static QString white(IfcText& file, const QString& item)
    {
        return file.styled(item, style("White", "0.9,0.9,0.9"));
    }
    static QString glass(IfcText& file, const QString& item)
    {
        return file.styled(item, style("Glass", "0,0.5,0.75", 0.8));
    }

private slots:
    void aFrameIsOpenInTheMiddle()
    {
        VERIFY_WITHIN_PERCENT(measure(readProject(sourcePath("tests/data/cases/files/ifc_frame.lamp")).scene)[0].mean,
                              1000, 0.5);
    }

    void aPaneCountsOnceWhateverItsTint()
    {
        IfcText file;
        VERIFY_NEAR(partPassed(file, white(file, frame()) + ',' + glass(file, pane()), 0), 0.8, 0.002);
    }

    void twoPanesCountTwice()
    {
        IfcText file;
        VERIFY_NEAR(partPassed(file, glass(file, pane()) + ',' + glass(file, pane(0.04)), 0), 0.64, 0.002);
    }

    void aCutPaneCountsOnce()
    {
        IfcText file;
        const QString cut =
            "{BOOLEANRESULT(.DIFFERENCE.," + pane() + ",{RIGHTCIRCULARCYLINDER(" + at("-0.5,0.5,0") + ",1,0.1)})}";
        VERIFY_NEAR(partPassed(file, glass(file, cut), 0), 0.8, 0.002);
    }

    void aPaneWithoutARimCountsOnce()
    {
        for (const char* height : {"0.02", "0"}) {
            IfcText file;
            const QString faces = QString("{POLYGONALFACESET({CARTESIANPOINTLIST3D(((-1,-1,0),(1,-1,0),(1,1,0),(-1,1,0)"
                                          ",(-1,-1,%1),(1,-1,%1),(1,1,%1),(-1,1,%1)))},$,"
                                          "({INDEXEDPOLYGONALFACE((4,3,2,1))},{INDEXEDPOLYGONALFACE((5,6,7,8))}),$)}")
                                      .arg(height);
            VERIFY_NEAR(partPassed(file, glass(file, faces), 0), 0.8, 0.002);
        }
    }

    void aStatedTransmittanceIsOfTheWholeGlazing()
    {
        IfcText file;
        VERIFY_NEAR(
            partPassed(file, glass(file, pane()) + ',' + glass(file, pane(0.04)), 0,
                       "{PROPERTYSINGLEVALUE('VisibleLightTransmittance',$,IFCNORMALISEDRATIOMEASURE(0.55),$)}"),
            0.55, 0.002);
    }

    void aWindowWithoutTransparencyIsGlazedAndSaysSo()
    {
        IfcText byShape;
        VERIFY_NEAR(
            partPassed(byShape,
                       white(byShape, frame()) + ',' + white(byShape, pane()) + ',' + white(byShape, pane(0.04)), 1),
            0.7, 0.002);
        IfcText byName;
        VERIFY_NEAR(partPassed(byName, byName.styled(pane(), style("Isolierglas", "0.5,0.5,1")), 1), 0.7, 0.002);
        IfcText empty;
        VERIFY_NEAR(partPassed(empty, white(empty, frame()), 1), 1, 0.002);
    }

    /// The figures are those that the files state of their glass.
    void theSunEntersRealBuildings_data()
    {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QString>("window");
        QTest::addColumn<double>("transmittance");
        QTest::newRow("Duplex") << "Duplex_A_20110907" << "M_Fixed:4835mm x 2420mm" << 0.9;
        QTest::newRow("OneRoom") << "OneRoom_IFC4" << "" << 0.76;
    }

    void theSunEntersRealBuildings()
    {
        SKIP_WITHOUT_SHARED();
        QFETCH(QString, file);
        QFETCH(QString, window);
        QFETCH(double, transmittance);
        Scene scene = sceneOf(importModel(sharedPath("data/buildings/" + file + ".ifc")));
        const std::vector<Part> parts = partsOf(scene.objects);
        const auto glazing = std::ranges::find_if(
            parts, [&](const Part& part) { return part.name.startsWith(window) && part.material->isGlass(); });
        QVERIFY(glazing != parts.end());
        const Box box = glazing->bounds();
        dvec3 outwards = box.size().x < box.size().z ? dvec3(1, 0, 0) : dvec3(0, 0, 1);
        const dvec2 corner = scene.objects[0].model.model->spaces[0].outline[0];
        const dvec2 opposite = scene.objects[0].model.model->spaces[0].outline[2];
        outwards *=
            glm::sign(dot(outwards, box.centre() - dvec3(corner.x + opposite.x, 0, corner.y + opposite.y) / 2.0));
        scene.lights = {sunLight(-outwards, 1000)};
        VERIFY_NEAR(directLuxAt(scene, box.centre() + 0.13 * box.size() - 0.5 * outwards, outwards),
                    1000 * transmittance, 2);
    }
};

QTEST_GUILESS_MAIN(IfcDaylightTest)
#include "ifc_daylight_test.moc"
