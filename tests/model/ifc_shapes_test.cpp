#include "tests/model/ifc_measures.h"
#include "tests/support/paths.h"

#include <random>
#include <set>

using namespace lampwright;
using namespace lampwright::test;

/// Each kind of solid against its volume from geometry.
class IfcShapesTest : public QObject, IfcText {
    Q_OBJECT

    static QString within(const QString& curve) { return "{ARBITRARYCLOSEDPROFILEDEF(.AREA.,$," + curve + ")}"; }
    static QString flatAt(const QString& origin) { return "{AXIS2PLACEMENT2D(" + point(origin) + ",$)}"; }
    static QString circle(const QString& place, double radius)
    {
        return QString("{CIRCLE(%1,%2)}").arg(place).arg(radius);
    }
    static QString minus(const QString& a, const QString& b)
    {
        return "{BOOLEANRESULT(.DIFFERENCE.," + a + ',' + b + ")}";
    }

    static QString arc(const QString& conic, double from, double to, const QString& sense = ".T.")
    {
        return QString("{TRIMMEDCURVE(%1,(IFCPARAMETERVALUE(%2)),(IFCPARAMETERVALUE(%3)),%4,.PARAMETER.)}")
            .arg(conic, QString::number(from, 'g', 17), QString::number(to, 'g', 17), sense);
    }

    static QString chain(const QStringList& curves)
    {
        return "{COMPOSITECURVE(({COMPOSITECURVESEGMENT(.CONTINUOUS.,.T.," +
               curves.join(")},{COMPOSITECURVESEGMENT(.CONTINUOUS.,.T.,") + ")}),.F.)}";
    }

    static QString edge(const QString& from, const QString& to, const QString& curve = {}, const QString& sense = ".T.")
    {
        return QString("{ORIENTEDEDGE(*,*,{EDGECURVE({VERTEXPOINT(%1)},{VERTEXPOINT(%2)},%3,%4)},.T.)}")
            .arg(point(from), point(to), curve.isEmpty() ? polyline(from + ' ' + to) : curve, sense);
    }

    static QString face(const QString& surface, const QStringList& loops)
    {
        return "{ADVANCEDFACE(({FACEBOUND({EDGELOOP((" + loops.join("))},.T.)},{FACEBOUND({EDGELOOP((") +
               "))},.T.)})," + surface + ",.T.)}";
    }

    static QString flatFace(const QString& loop) { return face("{PLANE(" + at("0,0,0") + ")}", {loop}); }
    static QString brep(const QStringList& faces) { return "{ADVANCEDBREP({CLOSEDSHELL((" + faces.join(',') + "))})}"; }

    static Measures measured(const QString& item)
    {
        IfcText file;
        file.element("COLUMN", "Item", item);
        return measuresOf(file.model());
    }

private slots:
    void profilesHaveTheirAreas_data()
    {
        QTest::addColumn<QString>("profile");
        QTest::addColumn<double>("area");
        QTest::addColumn<double>("width");
        const double fillet = 1 - pi / 4; // Of radius 1.
        const auto row = [](const char* type, const char* sizes, double area, double width) {
            QTest::newRow(type) << QString("{%1PROFILEDEF(.AREA.,$,$,%2)}").arg(type, sizes) << area << width;
        };
        row("RECTANGLE", "2,3", 6, 2);
        row("ROUNDEDRECTANGLE", "2,3,1", 6 - 4 * fillet, 2);
        row("RECTANGLEHOLLOW", "2,3,0.25,$,$", 6 - 1.5 * 2.5, 2);
        row("CIRCLE", "1", pi, 2);
        row("CIRCLEHOLLOW", "1,0.5", 0.75 * pi, 2);
        row("ELLIPSE", "2,1", 2 * pi, 4);
        row("TRAPEZIUM", "4,2,1,0.5", 3, 4);
        row("ISHAPE", "6,10,1,2,1", 24 + 6 + 4 * fillet, 6);
        row("ASYMMETRICISHAPE", "6,10,1,2,$,4,1,$", 12 + 7 + 4, 6);
        row("LSHAPE", "6,4,1,1,$,$", 9 + fillet, 4);
        row("USHAPE", "10,4,1,2,$,1,$", 16 + 6 - 2 * fillet, 4);
        row("TSHAPE", "10,6,1,2,1,$,$", 12 + 8 + 2 * fillet, 6);
        row("CSHAPE", "10,4,1,3,$", 10 + 6 + 4, 4);
        row("ZSHAPE", "10,4,1,2,$,$", 16 + 6, 7);

        const QString square = polyline("0,0 4,0 4,4 0,4 0,0");
        const auto pierced = [&](const QString& holes) {
            return "{ARBITRARYPROFILEDEFWITHVOIDS(.AREA.,$," + square + ",(" + holes + "))}";
        };
        const QString unit = circle(flatAt("0,0"), 1);
        QTest::newRow("clockwise comb") << within(polyline("0,0 0,3 1,3 1,1 2,1 2,3 3,3 3,0")) << 7.0 << 3.0;
        QTest::newRow("voids") << pierced(polyline("0.5,0.5 1.5,0.5 1.5,1.5 0.5,1.5") + ',' +
                                          circle(flatAt("2.8,2.8"), 1))
                               << 15 - pi << 4.0;
        QTest::newRow("voids that overlap")
            << pierced(polyline("1,1 3,1 3,2 1,2") + ',' + polyline("1,1.5 2,1.5 2,3 1,3")) << 13.0 << 4.0;
        QTest::newRow("arc") << within(chain({polyline("0,1 0,0 1,0"), arc(unit, 0, pi / 2)})) << pi / 4 << 1.0;
        QTest::newRow("arc the other way")
            << within(chain({polyline("0,1 0,0 1,0"), arc(unit, 0, pi / 2, ".F.")})) << 0.75 * pi << 2.0;
        QTest::newRow("segment of the wrong sense")
            << within(chain({polyline("0,0 2,0"), polyline("0,1 2,1 2,0"), polyline("0,1 0,0")})) << 2.0 << 2.0;
        QTest::newRow("indexed") << within("{INDEXEDPOLYCURVE({CARTESIANPOINTLIST2D(((0,0),(2,0),(2,1),(1,2),(0,1)))},("
                                           "IFCLINEINDEX((5,1,2,3)),IFCARCINDEX((3,4,5))),$)}")
                                 << 2 + pi / 2 << 2.0;
        // Archimedes: two thirds of the triangle of a parabola's control points.
        QTest::newRow("spline") << within("{BSPLINECURVEWITHKNOTS(2," + points("0,0 1,3 2,0") +
                                          ",$,.F.,.F.,(3,3),(0,1),$)}")
                                << 2.0 << 2.0;
        QTest::newRow("rational spline") << within(chain({polyline("0,1 0,0 1,0"),
                                                          "{RATIONALBSPLINECURVEWITHKNOTS(2," + points("1,0 1,1 0,1") +
                                                              ",$,.F.,.F.,(3,3),(0,1),$,(1,0.70710678,1))}"}))
                                         << pi / 4 << 1.0;
        QTest::newRow("centre line") << "{CENTERLINEPROFILEDEF(.AREA.,$," + polyline("0,0 3,0 3,2") + ",0.5)}" << 2.5
                                     << 3.25;
        QTest::newRow("derived") << "{DERIVEDPROFILEDEF(.AREA.,$," + within(square) +
                                        ",{CARTESIANTRANSFORMATIONOPERATOR2DNONUNIFORM($,$," + point("1,1") +
                                        ",0.5,2)},$)}"
                                 << 16.0 << 2.0;
        QTest::newRow("composite") << "{COMPOSITEPROFILEDEF(.AREA.,$,(" + within(square) + ',' +
                                          within(polyline("5,0 6,0 6,2")) + "),$)}"
                                   << 17.0 << 6.0;
    }

    void profilesHaveTheirAreas()
    {
        QFETCH(QString, profile);
        QFETCH(double, area);
        QFETCH(double, width);
        const Measures solid = measured(extruded(profile, 2));
        VERIFY_WITHIN_PERCENT(solid.volume, 2 * area, 0.2);
        VERIFY_NEAR(solid.bounds.size().x, width, 1e-3);
        QVERIFY(solid.isWatertight);
    }

    void solidsHaveTheirVolumes_data()
    {
        QTest::addColumn<QString>("item");
        QTest::addColumn<double>("volume");
        const QString origin = at("0,0,0");
        const QString square = "{RECTANGLEPROFILEDEF(.AREA.,$,$,1,1)}";
        const QString beside = "{AXIS1PLACEMENT(" + point("3,0,0") + ',' + direction("0,1,0") + ")}";
        const QString cube = block("0,0,0", "2,2,2");
        QTest::newRow("slanted") << "{EXTRUDEDAREASOLID(" + square + ",$," + direction("0,3,-4") + ",5)}" << 4.0;
        QTest::newRow("tapered") << "{EXTRUDEDAREASOLIDTAPERED(" + square + ",$," + direction("0,0,1") +
                                        ",3,{RECTANGLEPROFILEDEF(.AREA.,$,$,2,2)})}"
                                 << 7.0;
        // Pappus: the area times the way of its centre.
        QTest::newRow("revolved") << "{REVOLVEDAREASOLID(" + square + ",$," + beside + ",2)}" << 6.0;
        QTest::newRow("ring") << "{REVOLVEDAREASOLID(" + square + ",$," + beside + ",6.283185307)}" << 6 * pi;
        QTest::newRow("pipe") << "{SWEPTDISKSOLID(" + polyline("0,0,0 4,0,0 4,3,0 4,3,5") + ",1,0.5,$,$)}" << 9 * pi;
        QTest::newRow("bend") << "{SWEPTDISKSOLID(" + circle(origin, 3) + ",1,$,0,2)}" << 6 * pi;
        QTest::newRow("on a surface") << "{SURFACECURVESWEPTAREASOLID({RECTANGLEPROFILEDEF(.AREA.,$," + flatAt("0,1") +
                                             ",1,1)},$," + arc(circle(origin, 3), 0, 1) + ",$,$,{PLANE(" + origin +
                                             ")})}"
                                      << 4.0;
        QTest::newRow("sphere") << "{SPHERE(" + origin + ",1)}" << 4 * pi / 3;
        QTest::newRow("cone") << "{RIGHTCIRCULARCONE(" + origin + ",3,1)}" << pi;
        QTest::newRow("pyramid") << "{CSGSOLID({RECTANGULARPYRAMID(" + origin + ",1,2,3)})}" << 2.0;

        QStringList facets;
        for (const char* corners : {"0,0,0 0,2,0 1,0,0", "0,0,0 1,0,0 0,0,3", "0,0,0 0,0,3 0,2,0"})
            facets << "{FACE(({FACEOUTERBOUND({POLYLOOP(" + points(corners) + ")},.T.)}))}";
        facets << "{FACE(({FACEOUTERBOUND({POLYLOOP(" + points("1,0,0 0,0,3 0,2,0") + ")},.F.)}))}";
        const QString shell = "{CLOSEDSHELL((" + facets.join(',') + "))}";
        QTest::newRow("faceted") << "{FACETEDBREP(" + shell + ")}" << 1.0;
        QTest::newRow("surface model") << "{SHELLBASEDSURFACEMODEL((" + shell + "))}" << 1.0;
        QTest::newRow("triangulated") << "{TRIANGULATEDFACESET({CARTESIANPOINTLIST3D(((9,9,9),(0,0,3),(0,2,0),(1,0,0),("
                                         "0,0,0)))},$,.T.,((1,3,2),(1,2,4),(1,4,3),(2,3,4)),(5,4,3,2))}"
                                      << 1.0;
        QTest::newRow("polygonal, with a hole")
            << "{POLYGONALFACESET({CARTESIANPOINTLIST3D(((0,0,0),(6,0,0),(0,6,0),(0,0,1),(6,0,1),(0,6,1),(1,1,0),(3,1,"
               "0),(1,3,0),(1,1,1),(3,1,1),(1,3,1)))},.T.,("
               "{INDEXEDPOLYGONALFACEWITHVOIDS((1,3,2),((7,8,9)))},{INDEXEDPOLYGONALFACEWITHVOIDS((4,5,6),((10,12,11)))"
               "},"
               "{INDEXEDPOLYGONALFACE((1,2,5,4))},{INDEXEDPOLYGONALFACE((2,3,6,5))},{INDEXEDPOLYGONALFACE((3,1,4,6))},"
               "{INDEXEDPOLYGONALFACE((8,7,10,11))},{INDEXEDPOLYGONALFACE((9,8,11,12))},{INDEXEDPOLYGONALFACE((7,9,12,"
               "10))}),$)}"
            << 16.0;

        const QString low = circle(origin, 1);
        const QString high = circle(at("0,0,2"), 1);
        const QString floor = flatFace(edge("1,0,0", "1,0,0", low, ".F."));
        const QString lid = flatFace(edge("1,0,2", "1,0,2", high));
        const QString tube = "{CYLINDRICALSURFACE(" + origin + ",1)}";
        const QStringList rim{edge("1,0,0", "1,0,0", low), edge("1,0,0", "1,0,2"), edge("1,0,2", "1,0,2", high, ".F."),
                              edge("1,0,2", "1,0,0")};
        QTest::newRow("cylinder with a seam") << brep({floor, lid, face(tube, {rim.join(',')})}) << 2 * pi;
        QTest::newRow("cylinder without") << brep({floor, lid, face(tube, {rim[0], rim[2]})}) << 2 * pi;
        QTest::newRow("cylinder whose surface is astray")
            << brep({floor, lid, face("{CYLINDRICALSURFACE(" + at("7,0,0") + ",1)}", {rim.join(',')})}) << 2 * pi;
        QTest::newRow("dome") << brep({floor, face("{SPHERICALSURFACE(" + origin + ",1)}", {rim[0]})}) << 2 * pi / 3;
        const QString start = circle(at("3,0,0", "0,-1,0"), 1);
        const QString end = circle(at("0,3,0", "1,0,0", "0,1,0"), 1);
        QTest::newRow("elbow") << brep({flatFace(edge("4,0,0", "4,0,0", start)),
                                        flatFace(edge("0,4,0", "0,4,0", end, ".F.")),
                                        face("{TOROIDALSURFACE(" + origin + ",3,1)}",
                                             {edge("4,0,0", "4,0,0", start, ".F."), edge("0,4,0", "0,4,0", end)})})
                               << 1.5 * pi * pi;
        const auto parabola = [](const QString& list) {
            return "{BSPLINECURVEWITHKNOTS(2," + points(list) + ",$,.F.,.F.,(3,3),(0,1),$)}";
        };
        const QString front = parabola("0,0,0 1,0,3 2,0,0");
        const QString back = parabola("0,4,0 1,4,3 2,4,0");
        const QString vault = "{BSPLINESURFACEWITHKNOTS(2,1,(" + points("0,0,0 0,4,0") + ',' + points("1,0,3 1,4,3") +
                              ',' + points("2,0,0 2,4,0") + "),$,.F.,.F.,.F.,(3,3),(2,2),(0,1),(0,1),$)}";
        QTest::newRow("spline vault")
            << brep({face(vault, {QStringList{edge("0,0,0", "2,0,0", front), edge("2,0,0", "2,4,0"),
                                              edge("2,4,0", "0,4,0", back, ".F."), edge("0,4,0", "0,0,0")}
                                      .join(',')}),
                     flatFace(edge("0,0,0", "2,0,0") + ',' + edge("2,0,0", "0,0,0", front, ".F.")),
                     flatFace(edge("2,4,0", "0,4,0") + ',' + edge("0,4,0", "2,4,0", back)),
                     flatFace(QStringList{edge("0,0,0", "0,4,0"), edge("0,4,0", "2,4,0"), edge("2,4,0", "2,0,0"),
                                          edge("2,0,0", "0,0,0")}
                                  .join(','))})
            << 8.0;

        const QString level = "{PLANE(" + at("0,0,0.5") + ")}";
        QTest::newRow("half space above") << minus(cube, "{HALFSPACESOLID(" + level + ",.F.)}") << 2.0;
        QTest::newRow("half space below") << minus(cube, "{HALFSPACESOLID(" + level + ",.T.)}") << 6.0;
        QTest::newRow("half space through edges")
            << minus(cube, "{HALFSPACESOLID({PLANE(" + at("1,1,1", "0,1,1") + ")},.F.)}") << 4.0;
        QTest::newRow("bounded half space")
            << minus(cube, "{POLYGONALBOUNDEDHALFSPACE(" + level + ",.F.," + at("0,0,9") + ',' +
                               polyline("0,0 1,0 1,2 0,2 0,0") + ")}")
            << 5.0;
        QTest::newRow("union") << "{BOOLEANRESULT(.UNION.," + cube + ',' + block("1,0,1", "2,2,2") + ")}" << 14.0;
        QTest::newRow("intersection") << "{BOOLEANRESULT(.INTERSECTION.," + cube + ',' + block("1,0,1", "2,2,2") + ")}"
                                      << 2.0;
        QTest::newRow("nested") << minus(cube, minus(block("0,0,1", "2,2,1"), block("0,0,0", "1,1,2"))) << 5.0;
        QTest::newRow("bored") << minus(cube, "{RIGHTCIRCULARCYLINDER(" + at("1,1,0") + ",2,0.5)}") << 8 - pi / 2;
    }

    void solidsHaveTheirVolumes()
    {
        QFETCH(QString, item);
        QFETCH(double, volume);
        const Measures solid = measured(item);
        VERIFY_WITHIN_PERCENT(solid.volume, volume, 0.4);
        QVERIFY(solid.isWatertight);
    }

    void anglesMayBeInDegrees()
    {
        const QString metre = "{SIUNIT(*,.LENGTHUNIT.,$,.METRE.)}";
        for (const QString& stated :
             {metre, metre + ",{CONVERSIONBASEDUNIT(*,.PLANEANGLEUNIT.,'DEGREE',{MEASUREWITHUNIT(IFCRATIOMEASURE(0."
                             "0174532925199),{SIUNIT(*,.PLANEANGLEUNIT.,$,.RADIAN.)})})}"}) {
            IfcText file;
            file.units = stated;
            file.element("SLAB", "Half", extruded(within(arc(circle(flatAt("0,0"), 1), 90, 270)), 1));
            VERIFY_BOUNDS(measuresOf(file.model()).bounds, dvec3(-1, -1, 0), dvec3(0, 1, 1), 1e-6);
        }
    }

    void openingsAreCut_data()
    {
        QTest::addColumn<QStringList>("openings");
        QTest::addColumn<double>("area");
        const double whole = 2 * (15 + 0.2 * 8);
        const double window = whole - 2 * 2 + 0.2 * 6;
        QTest::newRow("deeper than the wall") << QStringList{block("1,-1,1", "2,3,1")} << window;
        QTest::newRow("flush") << QStringList{block("1,0,1", "2,0.2,1")} << window;
        QTest::newRow("half a millimetre short") << QStringList{block("1,0.0005,1", "2,0.199,1")} << window;
        QTest::newRow("twice") << QStringList{block("1,0,1", "2,0.2,1"), block("1,0,1", "2,0.2,1")} << window;
        QTest::newRow("overlapping") << QStringList{block("1,0,1", "1.5,0.2,1"), block("2,-1,1", "1,3,1")} << window;
        QTest::newRow("side by side") << QStringList{block("1,0,1", "1,0.2,1"), block("2,0,1", "1,0.2,1")} << window;
        QTest::newRow("one behind the other")
            << QStringList{block("1,0,1", "2,0.1,1") + ',' + block("1,0.1,1", "2,0.1,1")} << window;
        QTest::newRow("door") << QStringList{block("1,0,0", "1,0.2,2")} << whole - 4 + 0.2 * 4;
        QTest::newRow("niche") << QStringList{block("1,0,1", "2,0.1,1")} << whole + 0.1 * 6;
        QTest::newRow("only touching") << QStringList{block("1,0.2,1", "2,1,1")} << whole;
    }

    void openingsAreCut()
    {
        QFETCH(QStringList, openings);
        QFETCH(double, area);
        IfcText file;
        const QString wall = file.element("WALL", "Wall", block("0,0,0", "5,0.2,3"));
        for (const QString& opening : openings)
            file.cut(wall, opening);
        VERIFY_NEAR(measuresOf(file.model()).area, area, 0.01);
    }

    /// Openings on a grid share faces, edges and corners in every way, and counting cells gives the answer.
    void randomOpeningsLeaveTheirCells()
    {
        std::minstd_rand random(1);
        for (int trial = 0; trial < 40; ++trial) {
            const QString place = "{LOCALPLACEMENT($," +
                                  at("512345.678,6123456.789,12", "0.1,0.2,1", QString("1,%1,0").arg(trial)) + ")}";
            IfcText file;
            const QString slab = file.element("COLUMN", "Block", block("0,0,0", "6,6,6"), place);
            std::set<std::array<unsigned, 3>> taken;
            for (int i = 0; i < 8; ++i) {
                std::array<unsigned, 6> box{};
                for (int axis = 0; axis < 3; ++axis) {
                    box[axis] = random() % 6;
                    box[axis + 3] = 1 + random() % 4;
                }
                for (unsigned cell = 0; cell < box[3] * box[4] * box[5]; ++cell)
                    if (const std::array at{box[0] + cell % box[3], box[1] + cell / box[3] % box[4],
                                            box[2] + cell / box[3] / box[4]};
                        std::ranges::max(at) < 6)
                        taken.insert(at);
                const auto three = [&](int first) {
                    return QString("%1,%2,%3").arg(box[first]).arg(box[first + 1]).arg(box[first + 2]);
                };
                file.relate("VOIDSELEMENT",
                            slab + ',' + file.element("OPENINGELEMENT", "", block(three(0), three(3)), place));
            }
            const Measures left = measuresOf(file.model());
            VERIFY_NEAR(left.volume, 216.0 - taken.size(), 1e-3);
            QVERIFY(left.isWatertight);
        }
    }

    void anOpeningCutsEachLayerButNotItsWindow()
    {
        IfcText file;
        const QString wall = file.element("WALL", "Wall", {});
        const QStringList parts{file.element("BUILDINGELEMENTPART", "Brick", block("0,0,0", "5,0.1,3")),
                                file.element("BUILDINGELEMENTPART", "Foil",
                                             "{TRIANGULATEDFACESET({CARTESIANPOINTLIST3D(((0,0.2,0),(5,0.2,0),(5,0.2,3)"
                                             ",(0,0.2,3)))},$,$,((1,2,3),(1,3,4)),$)}"),
                                file.element("WINDOW", "Window", block("1,0.05,1", "2,0.01,1"))};
        file.relate("AGGREGATES", wall + ",(" + parts.join(',') + ')');
        file.cut(wall, block("1,0,1", "2,0.2,1"));
        const Model model = file.model();
        VERIFY_NEAR(measuresOf(model, "Brick").volume, 1.3, 1e-5);
        VERIFY_NEAR(measuresOf(model, "Foil").area, 13, 1e-5);
        VERIFY_NEAR(measuresOf(model, "Window").volume, 0.02, 1e-5);
    }

    void mappedItemsShareTheirMesh()
    {
        IfcText file;
        const QString map = file.add("{REPRESENTATIONMAP(" + at("1,0,0") + ',' + body(block("0,0,0", "1,2,3")) + ")}");
        file.element("FURNITURE", "Turned",
                     "{MAPPEDITEM(" + map + ",{CARTESIANTRANSFORMATIONOPERATOR3D(" + direction("0,1,0") + ',' +
                         direction("-1,0,0") + ',' + point("10,0,0") + ",2,$)})}");
        file.element("FURNITURE", "Mirrored",
                     "{MAPPEDITEM(" + map + ",{CARTESIANTRANSFORMATIONOPERATOR3DNONUNIFORM($," + direction("0,-1,0") +
                         ',' + point("0,0,0") + ",$,$,$,2)})}");
        const Model model = file.model();
        QCOMPARE(model.parts.size(), 2);
        QVERIFY(model.parts[0].mesh == model.parts[1].mesh);
        VERIFY_BOUNDS(measuresOf(model, "Turned").bounds, dvec3(6, 2, 0), dvec3(10, 4, 6), 1e-6);
        VERIFY_BOUNDS(measuresOf(model, "Mirrored").bounds, dvec3(1, -2, 0), dvec3(2, 0, 6), 1e-6);
    }

    void surveyCoordinatesKeepTheirMillimetres()
    {
        IfcText file;
        file.element(
            "COLUMN", "Post",
            extruded(
                within(polyline(
                    "512345.001,6123456.002 512345.204,6123456.002 512345.204,6123456.107 512345.001,6123456.107")),
                3));
        VERIFY_BOUNDS(measuresOf(file.model()).bounds, dvec3(512345.001, 6123456.002, 0),
                      dvec3(512345.204, 6123456.107, 3), 1e-6);
    }

    void aColumnStandsOnItsGrid()
    {
        IfcText file;
        const QString u = file.add("{GRIDAXIS('A'," + polyline("0,2 9,2") + ",.T.)}");
        const QString v = file.add("{GRIDAXIS('1'," + polyline("3,0 3,9") + ",.T.)}");
        file.add("{GRID('',$,$,$,$,{LOCALPLACEMENT($," + at("10,0,1") + ")},$,(" + u + "),(" + v + "),$,$)}");
        file.element("COLUMN", "Post", block("0,0,0", "1,1,1"),
                     "{GRIDPLACEMENT({VIRTUALGRIDINTERSECTION((" + u + ',' + v + "),(0.5,0.25))},$)}");
        VERIFY_BOUNDS(measuresOf(file.model()).bounds, dvec3(12.75, 2.5, 1), dvec3(13.75, 3.5, 2), 1e-6);
    }

    /// As IfcOpenShell 0.8.4 builds them.
    void realElementsHaveTheirSizes_data()
    {
        QTest::addColumn<QString>("file");
        QTest::addColumn<int>("elements");
        QTest::addColumn<double>("area");
        QTest::newRow("Duplex_A_20110907") << "Duplex_A_20110907" << 215 << 4578.51;
        QTest::newRow("Duplex_Electrical_20121207") << "Duplex_Electrical_20121207" << 103 << 78.23;
        QTest::newRow("LargeBuilding") << "LargeBuilding" << 114 << 4880.19;
        QTest::newRow("MultiZonalBuilding") << "MultiZonalBuilding" << 41 << 2923.92;
        QTest::newRow("OneRoom_IFC4") << "OneRoom_IFC4" << 40 << 1186.60;
    }

    void realElementsHaveTheirSizes()
    {
        SKIP_WITHOUT_SHARED();
        QFETCH(QString, file);
        QFETCH(int, elements);
        QFETCH(double, area);
        const Model model = *importModel(sharedPath("data/buildings/" + file + ".ifc")).object.model.model;
        QSet<QString> names;
        for (const Part& part : model.parts)
            names << part.name;
        QCOMPARE(names.size(), elements);
        VERIFY_WITHIN_PERCENT(measuresOf(model).area, area, 0.1);
    }
};

QTEST_GUILESS_MAIN(IfcShapesTest)
#include "ifc_shapes_test.moc"
