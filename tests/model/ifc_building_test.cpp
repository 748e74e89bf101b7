#include "render/formats/files.h"
#include "render/formats/zip.h"
#include "tests/model/ifc_measures.h"
#include "tests/support/paths.h"

#include <QStringEncoder>

using namespace lampwright;
using namespace lampwright::test;

/// What an IFC file says beyond its shapes: places, names, materials and spaces, and what it leaves open.
class IfcBuildingTest : public QObject, IfcText {
    Q_OBJECT

    static Model modelAt(const QString& path) { return *importModel(path).object.model.model; }
    static Model modelOf(const QByteArray& bytes, const QString& name = "a.ifc")
    {
        return modelAt(Scratch().write(name, bytes));
    }
    static QByteArray frameCase() { return readFile(sourcePath("tests/data/cases/files/ifc_frame.ifc"), 1 << 20); }

    static double areaOf(const Space& space)
    {
        double sum = 0;
        for (size_t i = 0; i < space.outline.size(); ++i)
            sum += determinant(glm::dmat2(space.outline[i], space.outline[(i + 1) % space.outline.size()]));
        return std::abs(sum) / 2;
    }

    static Material materialNamed(const Model& model, const QString& name)
    {
        const auto part = std::ranges::find(model.parts, name, [](const Part& one) { return one.material->name; });
        return part == model.parts.end() ? Material{.color = dvec3(-1)} : *part->material;
    }

private slots:
    void theSmallCasesHaveTheirTriangles()
    {
        for (const auto& [name, triangles] : {std::pair("space", 12), {"no_owner", 12}, {"mesh", 14}})
            QCOMPARE(triangleCount(modelAt(sourcePath(QString("tests/data/cases/files/ifc4_%1.ifc").arg(name))).parts),
                     triangles);
    }

    /// The bounds are those that release 0.1.1 gives.
    void aModelStandsWhereItDid()
    {
        IfcText file;
        file.units = "{SIUNIT(*,.LENGTHUNIT.,.MILLI.,.METRE.)}";
        file.element("SLAB", "Slab", block("-2000,-2000,1000", "4000,4000,100"),
                     "{LOCALPLACEMENT({LOCALPLACEMENT($," + at("120000,45000,7000", "0,0,1", "0.8,0.6,0") + ")}," +
                         at("10000,0,3000") + ")}");
        VERIFY_BOUNDS(boundsOf(file.model().parts), dvec3(125.2, 11, -53.8), dvec3(130.8, 11.1, -48.2), 1e-5);

        file.world = at("1000,2000,3000", "0,0,1", "0,1,0");
        file.add("{MAPCONVERSION(#1,{PROJECTEDCRS('EPSG:25832',$,$,$,$,$,$)},500000.,6100000.,40.,0.6,0.8,1.)}");
        const Scratch scratch;
        scratch.write("site.ifc", file.bytes());
        const Scene scene =
            readProject(scratch.write("site.lamp",
                                      R"({"format": "lampwright", "version": 1, "objects": [{"model": "site.ifc"}]})"))
                .scene;
        VERIFY_BOUNDS(boundsOf(partsOf(scene.objects)), dvec3(-52.8, 14, -132.8), dvec3(-47.2, 14.1, -127.2), 1e-5);
    }

    void feetAreFeet()
    {
        IfcText file;
        file.units = "{CONVERSIONBASEDUNIT(*,.LENGTHUNIT.,'FOOT',{MEASUREWITHUNIT(IFCRATIOMEASURE(304.8),{SIUNIT(*,."
                     "LENGTHUNIT.,.MILLI.,.METRE.)})})}";
        file.element("COLUMN", "Post", block("0,0,0", "1,1,10"));
        VERIFY_NEAR(boundsOf(file.model().parts).size().y, 3.048, 1e-6);

        // Release 0.1.1 made it 10 m tall.
        const Scratch scratch;
        scratch.write("post.ifc", file.bytes());
        const QByteArray old = R"({"format": "lampwright", "version": 1, "objects": [{"model": "post.ifc"}]})";
        const LoadedScene kept = parseProject(old, scratch.path("old.lamp"));
        VERIFY_NEAR(boundsOf(partsOf(kept.scene.objects)).size().y, 10, 1e-5);
        VERIFY_CONTAINS(kept.warnings.join(' '), "true size");
        const Scene again =
            parseProject(serializeProject(kept.scene, scratch.path("new.lamp")), scratch.path("new.lamp")).scene;
        QCOMPARE(again.objects[0].scale, kept.scene.objects[0].scale);

        file.units.clear();
        VERIFY_CONTAINS(gapsOf(file.model()), "no unit of length");
    }

    void filesAreTakenAsTheyAreSaved()
    {
        const QByteArray plain = frameCase();
        QStringEncoder wide(QStringEncoder::Utf16, QStringEncoder::Flag::WriteBom);
        for (const QByteArray& bytes : QByteArrayList{"\xEF\xBB\xBF" + plain, QByteArray(plain).replace('\n', "\r\n"),
                                                      plain.toLower(), QByteArray(plain).replace('\n', ""),
                                                      QByteArray(plain).replace(',', " ,\n\t/* it's; #1=( */ "),
                                                      QByteArray(plain).replace("'Slab'", "'a;b),''(/*'"),
                                                      QByteArray(wide(QString::fromLatin1(plain))), plain + "\x1a"})
            VERIFY_NEAR(measuresOf(modelOf(bytes)).volume, 1.2, 1e-6);
        VERIFY_NEAR(measuresOf(modelOf(zipOf({{"export/House.IFC", plain}, {"read me.txt", "."}}), "a.ifczip")).volume,
                    1.2, 1e-6);
    }

    void namesAreReadableAndUnique()
    {
        IfcText file;
        for (const char* name :
             {R"(T\X\FCr)", R"(\X2\7A97\X0\)", R"(gl\S\dnzend)", "Bob''s", "Façade", "Twin", "Twin", ""})
            file.element("DOOR", name, block("0,0,0", "1,1,1"));
        QStringList names;
        for (const Part& part : file.model().parts)
            names << part.name;
        QCOMPARE(names.first(5), QStringList({"Tür", "窗", "glänzend", "Bob's", "Façade"}));
        QVERIFY(names[5].startsWith("Twin (guid") && names[6].startsWith("Twin (guid") && names[5] != names[6]);
        QCOMPARE(names[7], "Door");
    }

    void coloursComeFromItemsAndMaterials()
    {
        IfcText file;
        const QString cube = block("0,0,0", "1,1,1");
        file.element("COLUMN", "Styled",
                     file.styled(cube, "{PRESENTATIONSTYLEASSIGNMENT((" + style("Paint", "0.5,0.5,0.5") + "))}"));
        file.element("COLUMN", "Again", file.styled(cube, style("Paint", "0.5,0.5,0.5")));
        file.element("COLUMN", "Namesake", file.styled(cube, style("Paint", "1,0,0")));
        const QString type = file.add("{COLUMNTYPE('',$,$,$,$,$,$,$,$,$)}");
        file.relate("DEFINESBYTYPE", '(' + file.element("COLUMN", "Typed", cube) + ")," + type);
        file.relate("ASSOCIATESMATERIAL", '(' + type + ")," + file.material("Oak", style("Wood", "0,1,0")));
        const QString sheet = file.add(
            "{TRIANGULATEDFACESET({CARTESIANPOINTLIST3D(((0,0,0),(1,0,0),(1,1,0),(0,3,0)))},$,$,((1,2,3),(1,3,4)),$)}");
        file.add("{INDEXEDCOLOURMAP(" + sheet + ",$,{COLOURRGBLIST(((0,0,1),(1,1,0)))},(2,1))}");
        file.element("COVERING", "Mapped", sheet);

        const Model model = file.model();
        VERIFY_NEAR(materialNamed(model, "Paint").color.g, 0.214, 0.001); // sRGB's mid grey.
        VERIFY_NEAR(measuresOf(model, "Paint").area, 12, 1e-6);
        VERIFY_NEAR(materialNamed(model, "Paint 2").color.r, 1, 1e-6);
        VERIFY_NEAR(materialNamed(model, "Wood").color.g, 1, 1e-6);
        VERIFY_NEAR(measuresOf(model, "Colour #0000ff").area, 1.5, 1e-6);
        QCOMPARE(gapsOf(model), "");
    }

    void eachSideOfAWallShowsItsOwnLayer()
    {
        IfcText file;
        const QString brick = file.add(style("Brick", "0.5,0.2,0.1"));
        const QString wall = file.element("WALL", "Wall", file.styled(block("0,0,0", "5,0.3,3"), brick));
        file.relate("ASSOCIATESMATERIAL", QString("(%1),{MATERIALLAYERSETUSAGE({MATERIALLAYERSET(({MATERIALLAYER(%2,0."
                                                  "28,$)},{MATERIALLAYER(%3,0.02,$)}),$)},.AXIS2.,.NEGATIVE.,0.3)}")
                                              .arg(wall, file.material("Brick", brick),
                                                   file.material("Plaster", style("Plaster", "0.9,0.9,0.9"))));
        VERIFY_BOUNDS(measuresOf(file.model(), "Plaster").bounds, dvec3(0), dvec3(5, 0, 3), 1e-6);
    }

    void onlyLargeSurfacesWithoutColourAreGaps()
    {
        IfcText file;
        file.element("SLAB", "Deck", block("0,0,3", "5,5,0.2"));
        file.element("FURNITURE", "Stool", block("0,0,0", "0.3,0.3,0.4"));
        const Model model = file.model();
        QCOMPARE(model.gaps.size(), 2);
        for (const Gap& gap : model.gaps)
            QVERIFY(gap.material.startsWith("Slab") && gap.what.contains(gap.material));
        VERIFY_BOUNDS(measuresOf(model, "Slab, underside").bounds, dvec3(0, 0, 3), dvec3(5, 5, 3), 1e-6);
    }

    void whatCannotBeBuiltIsNamed()
    {
        IfcText file;
        const QString grey = file.add(style("Grey", "0.5,0.5,0.5"));
        const auto cube = [&] { return file.styled(block("0,0,0", "1,1,1"), grey); };
        file.element("BEAM", "Spine", "{SECTIONEDSPINE($,$,$)}");
        file.element("BEAM", "Half", cube() + ",#999999");
        file.element("WALL", "Bodiless", {});
        file.add("{FURNITURE('',$,'Boxed',$,$,$,{PRODUCTDEFINITIONSHAPE($,$,(" + body("{BOUNDINGBOX($,1,1,1)}", "Box") +
                 "))},$,$)}");
        file.cut(file.element("WALL", "Uncut", cube()), "{SECTIONEDSPINE($,$,$)}");
        file.element("REINFORCINGBAR", "Bar", "{SECTIONEDSPINE($,$,$)}");
        for (int i = 0; i < 10; ++i)
            file.element("COLUMN", QString("Post %1").arg(i), extruded("{NOVELPROFILEDEF()}", 1));
        const ImportedModel imported = file.imported();
        const QString gaps = gapsOf(*imported.object.model.model);
        VERIFY_CONTAINS(gaps, R"(Nothing is built of "Spine": IFCSECTIONEDSPINE is not read.)");
        VERIFY_CONTAINS(gaps, R"(A part is left out of "Half")");
        VERIFY_CONTAINS(gaps, R"("Bodiless" and "Boxed": the file gives it no body)");
        VERIFY_CONTAINS(gaps, R"(An opening is not cut in "Uncut")");
        VERIFY_CONTAINS(gaps, R"("Post 2" and 7 more)");
        QCOMPARE(imported.object.model.model->gaps.size(), 5);
        VERIFY_CONTAINS(remarksOn(imported), R"("Bar")");
    }

    void spacesAreRoomsAndNotSurfaces()
    {
        IfcText file;
        const QString plan = "{ARBITRARYPROFILEDEFWITHVOIDS(.AREA.,$," + polyline("0,0 3,0 6,0 6,2 2,2 2,5 0,5") +
                             ",(" + polyline("1,1 1.2,1 1.2,1.2") + "))}";
        file.add("{SPACE('',$,'101',$,$,{LOCALPLACEMENT($," + at("10,20,3") + ")},{PRODUCTDEFINITIONSHAPE($,$,(" +
                 body(extruded(plan, 2.5)) + "))},'Office',$,$,$)}");
        file.element("SPACE", "Two blocks", block("0,0,0", "2,2,3") + ',' + block("2,0,0", "2,1,3"));
        for (const char* type : {"ANNOTATION", "OPENINGELEMENT", "VIRTUALELEMENT", "SPATIALZONE"})
            file.element(type, "Unseen", block("0,0,0", "1,1,1"));
        file.add("{DOOR('',$,'Door',$,$,$,{PRODUCTDEFINITIONSHAPE($,$,(" + body(block("0,0,0", "9,9,9"), "Clearance") +
                 ',' + body(block("0,0,0", "1,1,1")) + "))},$,$,$)}");
        const Model model = file.model();
        VERIFY_NEAR(measuresOf(model).area, 6, 1e-6);
        QCOMPARE(model.spaces.size(), 2);
        const Space& office = model.spaces[0];
        QCOMPARE(office.name, "101 Office");
        QCOMPARE(office.outline.size(), 6);
        QVERIFY(std::ranges::any_of(office.outline,
                                    [](const dvec2& corner) { return distance(corner, dvec2(12, -25)) < 1e-6; }));
        VERIFY_NEAR(areaOf(office), 18, 1e-6);
        VERIFY_NEAR(office.floor, 3, 1e-9);
        VERIFY_NEAR(office.height, 2.5, 1e-9);
        VERIFY_NEAR(areaOf(model.spaces[1]), 6, 1e-6);
    }

    /// The table is IfcOpenShell's.
    void realSpacesHaveTheirAreas()
    {
        SKIP_WITHOUT_SHARED();
        const QStringList rows =
            QString(readFile(sharedPath("data/buildings/room-areas.tsv"), 1 << 20)).trimmed().split('\n').mid(1);
        QVERIFY(rows.size() > 40);
        std::map<QString, Model> models;
        for (const QString& row : rows) {
            const QStringList cells = row.split('\t');
            if (!models.contains(cells[0]))
                models[cells[0]] = modelAt(sharedPath("data/buildings/" + cells[0]));
            const std::vector<Space>& spaces = models[cells[0]].spaces;
            const auto space = std::ranges::find(spaces, cells[1] + ' ' + cells[2], &Space::name);
            QVERIFY2(space != spaces.end(), qPrintable(row));
            VERIFY_NEAR(space->floor, cells[3].toDouble(), 0.006);
            VERIFY_NEAR(space->height, cells[4].toDouble(), 0.006);
            VERIFY_NEAR(areaOf(*space), cells[5].toDouble(), 0.006);
        }
    }

    void badFilesAreRefusedWithTheCause()
    {
        const auto error = [](const QByteArray& bytes) { return errorOf([&] { modelOf(bytes); }); };
        const QByteArray plain = frameCase();
        VERIFY_CONTAINS(error(plain.chopped(100)), "cut short");
        VERIFY_CONTAINS(error("hello"), "not IFC");
        VERIFY_CONTAINS(error("<?xml version=\"1.0\"?><ifcXML/>"), "ifcXML");
        VERIFY_CONTAINS(error(QByteArray(plain).replace("IFC2X3", "AUTOMOTIVE_DESIGN")), "AUTOMOTIVE_DESIGN");
        VERIFY_CONTAINS(error(QByteArray(plain).replace("#44=", "#43=")), "two entities numbered #43");
        VERIFY_CONTAINS(error(QByteArray(plain).replace("#44=", "#44")), "#44 is malformed");
        VERIFY_CONTAINS(error(QByteArray(plain).replace(",0.1)", ",1.E400)")), "out of range");
        VERIFY_CONTAINS(error(QByteArray(plain).replace("LOCALPLACEMENT($", "LOCALPLACEMENT(#12")),
                        "defined by itself");
        VERIFY_CONTAINS(error(zipOf({{"a.ifc", plain}, {"b.ifc", plain}})), "must hold one .ifc file");
        VERIFY_CONTAINS(error(IfcText().bytes()), "no element");
    }

    void aShapeThatDoublesAtEachLevelIsRefused()
    {
        IfcText file;
        QString item = file.add(block("0,0,0", "1,1,1"));
        for (int level = 0; level < 40; ++level)
            item = file.add("{MAPPEDITEM({REPRESENTATIONMAP($," + body(item + ',' + item) + ")},$)}");
        file.element("BEAM", "Vast", item);
        VERIFY_CONTAINS(errorOf([&] { file.model(); }), "too intricate");
    }

    void readingReportsProgressAndCanBeCancelled()
    {
        IfcText file;
        for (int i = 0; i < 50; ++i)
            file.element("COLUMN", "Post", block("0,0,0", "1,1,1"));
        const Scratch scratch;
        const QString path = scratch.write("a.ifc", file.bytes());
        for (const double when : {0.0, 0.25, 0.5, 0.95}) {
            std::stop_source source;
            const auto listener = [&](double fraction) {
                if (fraction >= when)
                    source.request_stop();
            };
            QVERIFY_THROWS_EXCEPTION(Cancelled, importModel(path, {source.get_token(), listener}));
        }
    }
};

QTEST_GUILESS_MAIN(IfcBuildingTest)
#include "ifc_building_test.moc"
