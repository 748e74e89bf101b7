#include "render/formats/files.h"
#include "render/scene/texels.h"
#include "tests/model/imported.h"

#include <QtEndian>

using namespace lampwright;
using namespace lampwright::test;

/// OBJ, Collada, 3DS, PLY and STL, and the formats that are not read.
class OtherFormatsTest : public QObject {
    Q_OBJECT

    static constexpr double linearOfHalf = 0.21404; // By sRGB's formula.
    static constexpr double linearOf128 = 0.21586;

    Scratch m_scratch;

    ImportedModel imported(const QString& name, const QByteArray& bytes)
    {
        return importModel(m_scratch.write(name, bytes));
    }

    ImportedModel objWith(const QByteArray& material, const QByteArray& header = {})
    {
        m_scratch.write("a.mtl", "newmtl paint\n" + material + '\n');
        return imported("a.obj",
                        header + "\nmtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl paint\nf 1/1 2/1 3/1\n");
    }

    ImportedModel colladaWith(const QByteArray& nodes, const QByteArray& shading = {}, const QByteArray& tool = {},
                              const QByteArray& positions = "0 0 0 1 0 0 0 1 0", const QByteArray& images = {});

private slots:
    // Defined below, since moc loses its way in raw strings.
    void surveyCoordinatesKeepTheirMillimetres();
    void aUnitInTheHeaderIsOffered();
    void objIsReadAsPeopleSaveIt();
    void aConcaveFaceKeepsItsArea();
    void coloursAreInTheirExportersSpace();
    void opacityFollowsItsExporter();
    void aMaskGivesItsGreyOrItsAlpha();
    void hiddenColladaNodesAreLeftOut();
    void aColladaImageWithoutAFileIsAGap();
    void a3dsSpotHasItsPlaceAndCone();
    void a3dsHasItsUnitAndHidesWhatItHides();
    void aFormatThatIsNotReadIsNamed();
};

ImportedModel OtherFormatsTest::colladaWith(const QByteArray& nodes, const QByteArray& shading, const QByteArray& tool,
                                            const QByteArray& positions, const QByteArray& images)
{
    const QByteArray triangle = R"(<instance_geometry url="#g"><bind_material><technique_common>
        <instance_material symbol="M" target="#m"/></technique_common></bind_material></instance_geometry>)";
    return imported(
        "a.dae",
        R"(<?xml version="1.0"?><COLLADA version="1.4.1"><asset><contributor><authoring_tool>)" + tool +
            R"(</authoring_tool></contributor></asset><library_images>)" + images +
            R"(</library_images><library_effects><effect id="e"><profile_COMMON><technique sid="t"><lambert>)" +
            shading +
            R"(</lambert></technique></profile_COMMON></effect></library_effects>
        <library_materials><material id="m" name="Paint"><instance_effect url="#e"/></material></library_materials>
        <library_geometries><geometry id="g"><mesh><source id="p"><float_array id="f" count="9">)" +
            positions +
            R"(</float_array><technique_common>
        <accessor source="#f" count="3" stride="3"><param name="X"/><param name="Y"/><param name="Z"/></accessor>
        </technique_common></source><vertices id="v"><input semantic="POSITION" source="#p"/></vertices>
        <triangles count="1" material="M"><input semantic="VERTEX" source="#v" offset="0"/><p>0 1 2</p></triangles></mesh>
        </geometry></library_geometries><library_visual_scenes><visual_scene id="s">)" +
            QByteArray(nodes).replace("@", triangle) +
            R"(</visual_scene></library_visual_scenes><scene><instance_visual_scene url="#s"/></scene></COLLADA>)");
}

void OtherFormatsTest::surveyCoordinatesKeepTheirMillimetres()
{
    const Box post = boxOf(importModel(casePath("far.obj")));
    VERIFY_CLOSE(post.size(), dvec3(0.2, 3, 0.2), 1e-6);
    VERIFY_CLOSE(post.min, dvec3(512345.1, 0, 5412345.1), 1e-6);

    const QByteArrayList corners{"5412345.1 0 0", "5412345.3 0 0", "5412345.1 3 0"};
    const QByteArray plyHeader =
        "ply\nformat ascii 1.0\nelement vertex 3\nproperty double x\nproperty double y\nproperty double z\n"
        "element face 1\nproperty list uchar int vertex_indices\nend_header\n";
    const QByteArray stl = "solid a\nfacet normal 0 0 1\nouter loop\nvertex " + corners.join("\nvertex ") +
                           "\nendloop\nendfacet\nendsolid";
    for (const ImportedModel& model :
         {imported("far.ply", plyHeader + corners.join('\n') + "\n3 0 1 2\n"), imported("far.stl", stl),
          colladaWith("<node>@</node>", {}, {}, corners.join(' ')),
          colladaWith("<node><translate>5412345.1 0 0</translate><scale>0.2 1 1</scale>@</node>"),
          colladaWith("<node><matrix>0.2 0 0 5412345.1 0 1 0 0 0 0 1 0 0 0 0 1</matrix>@</node>")}) {
        VERIFY_NEAR(boxOf(model).min.x, 5412345.1, 1e-4);
        VERIFY_NEAR(boxOf(model).size().x, 0.2, 1e-4);
    }
}

void OtherFormatsTest::aUnitInTheHeaderIsOffered()
{
    const ImportedModel model = importModel(casePath("inches.obj"));
    QCOMPARE(boxOf(model).size().x, 120); // As projects that link it expect.
    QCOMPARE(likelyUnit(model), 0.0254);
    VERIFY_CONTAINS(remarksOn(model), "3.048");
    QVERIFY(!inUnit(model, 0.0254).warnings.join(' ').contains("3.048"));
    QCOMPARE(likelyUnit(objWith({}, "# Units: mm")), 0.001);
    QCOMPARE(likelyUnit(objWith({}, "# File units = feet")), 0.3048);
    QCOMPARE(likelyUnit(objWith({}, "# A kitchen unit in maple")), 1);
}

void OtherFormatsTest::objIsReadAsPeopleSaveIt()
{
    m_scratch.write("One.MTL", "\xEF\xBB\xBFnewmtl Old Oak\r\n\tKd 0,5 0,25 0\r\n");
    m_scratch.write("two.mtl", "newmtl steel\nKd 0.75");
    const ImportedModel model =
        imported("b.obj", "\xEF\xBB\xBFmtllib C:\\work\\one.mtl two.mtl\r\n\r\no Table\rv 0 0 0\n  v\t1,5 0 0\n"
                          "v 0 +1e0 \\\n 0\nusemtl Old Oak\nf -3 -2 -1 # top\ng Leg\nusemtl steel\nf 1// 2// 3//\n"
                          "usemtl brass\nf 1 2 3");
    QCOMPARE(boxOf(model).size(), dvec3(1.5, 1, 0));
    QCOMPARE(partNamesOf(model), QStringList({"Table", "Leg", "Leg"}));
    QCOMPARE(firstMaterialOf(model).color, dvec3(0.5, 0.25, 0));
    QCOMPARE(modelOf(model).parts[1].material->color, dvec3(0.75));
    QCOMPARE(modelOf(model).gaps.size(), 1);
    QCOMPARE(modelOf(model).gaps[0].material, "brass");
    VERIFY_CONTAINS(errorOf([&] { imported("c.obj", "v 0 0 0\nv 1 0\n"); }), "line 2: ");
    VERIFY_CONTAINS(errorOf([&] { imported("c.obj", "v 0 0 0\nf 1 2 3\n"); }), "vertex 2");
}

void OtherFormatsTest::aConcaveFaceKeepsItsArea()
{
    // A wall of 4 × 3 m, which reaches its window of 2 × 1 m along a cut.
    const ImportedModel model = imported(
        "wall.obj", "v 0 0 0\nv 4 0 0\nv 4 3 0\nv 0 3 0\nv 1 1 0\nv 1 2 0\nv 3 2 0\nv 3 1 0\nf 1 2 3 4 1 5 6 7 8 5\n");
    const Mesh& mesh = *modelOf(model).parts.at(0).mesh;
    double area = 0;
    for (const glm::uvec3& t : mesh.triangles)
        area += length(cross(mesh.positions[t.y] - mesh.positions[t.x], mesh.positions[t.z] - mesh.positions[t.x])) / 2;
    QCOMPARE(area, 10.0);
}

void OtherFormatsTest::coloursAreInTheirExportersSpace()
{
    const QByteArray sketchUp =
        "# Alias OBJ Model File\n# Exported from SketchUp, (c) 2000-2012 Trimble Navigation Limited";
    const QByteArray grey = "<diffuse><color>0.5 0.5 0.5 1</color></diffuse>";
    QCOMPARE(firstMaterialOf(objWith("Kd 0.5 0.5 0.5")).color.g, 0.5);
    QCOMPARE(firstMaterialOf(colladaWith("<node>@</node>", grey)).color.g, 0.5);
    VERIFY_NEAR(firstMaterialOf(objWith("Kd 0.5 0.5 0.5", sketchUp)).color.g, linearOfHalf, 1e-5);
    VERIFY_NEAR(firstMaterialOf(colladaWith("<node>@</node>", grey, "SketchUp 23.1")).color.g, linearOfHalf, 1e-5);

    // SketchUp's Kd is its map's mean, and Maya's is black.
    m_scratch.write("white.png", pngOf(Qt::white));
    QCOMPARE(firstMaterialOf(objWith("Kd 0.5\nmap_Kd -s 2 2 1 white.png")).color.g, 0.5);
    QCOMPARE(firstMaterialOf(objWith("Kd 0.5\nmap_Kd white.png", sketchUp)).color.g, 1);
    QCOMPARE(firstMaterialOf(objWith("Kd 0 0 0\nmap_Kd white.png")).color.g, 1);

    const auto plyColor = [&](const QByteArray& type, const QByteArray& value) {
        const QByteArray header =
            "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\n"
            "property T red\nproperty T green\nproperty T blue\nelement face 1\nproperty list uchar int "
            "vertex_index\nend_header\n"
            "0 0 0 V V V\n1 0 0 V V V\n0 1 0 V V V\n3 0 1 2\n";
        const Part part =
            modelOf(imported("a.ply", QByteArray(header).replace("T", type).replace("V", value))).parts.at(0);
        return part.material->color.g * part.mesh->colors.at(0).g;
    };
    VERIFY_NEAR(plyColor("uchar", "128"), linearOf128, 1e-5);
    QCOMPARE(plyColor("float", "0.5"), 0.5);
}

void OtherFormatsTest::opacityFollowsItsExporter()
{
    const QByteArray maya = "# This file uses centimeters as units for non-parametric coordinates.";
    QCOMPARE(firstMaterialOf(objWith("Tr 0.75")).alpha, 0.25);
    QCOMPARE(firstMaterialOf(objWith("d 0.25\nTr 0.25")).alpha, 0.25);
    QCOMPARE(firstMaterialOf(objWith("Tr 1", "# OBJ File Generated by Meshlab")).alpha, 1);
    VERIFY_NEAR(firstMaterialOf(objWith("illum 4\nTf 0.2 0.2 0.2", maya)).alpha, 0.2, 1e-9);
    QVERIFY(!firstMaterialOf(objWith("illum 4\nTf 1 1 1")).isTranslucent());

    const auto collada = [&](const QByteArray& sense, const QByteArray& factor, const QByteArray& tool) {
        const QByteArray shading = "<transparent" + sense +
                                   "><color>1 1 1 1</color></transparent><transparency><float>" + factor +
                                   "</float></transparency>";
        return firstMaterialOf(colladaWith("<node>@</node>", shading, tool)).alpha;
    };
    QCOMPARE(collada(" opaque=\"A_ONE\"", "0.25", "SketchUp 8"), 0.25);
    QCOMPARE(collada(" opaque=\"A_ONE\"", "0", "SketchUp 8"), 0);
    QCOMPARE(collada("", "0.25", "Google SketchUp 6"), 0.75);
    QCOMPARE(collada("", "0", "Google SketchUp 6"), 1);
}

void OtherFormatsTest::aMaskGivesItsGreyOrItsAlpha()
{
    QImage veil(2, 2, QImage::Format_RGBA8888);
    veil.fill(QColor(0, 0, 0, 51));
    m_scratch.write("veil.png", encodeImage(veil, "png"));
    m_scratch.write("grey.png", pngOf(QColor(102, 102, 102)));
    const auto shown = [&](const QByteArray& material) {
        return baseColorAt(firstMaterialOf(objWith(material)), vec2(0), vec4(1));
    };
    VERIFY_NEAR(shown("map_d grey.png").a, 0.4, 1e-6);
    VERIFY_NEAR(shown("Kd 0.7\nmap_d veil.png").a, 0.2, 1e-6);
    VERIFY_NEAR(shown("Kd 0.7\nmap_d veil.png").g, 0.7, 1e-6);
    VERIFY_NEAR(shown("map_Kd veil.png\nmap_d veil.png").a, 0.2, 1e-6);
    QCOMPARE(shown("map_Kd grey.png\nmap_d grey.png").a, 1);
    QVERIFY(modelOf(objWith("map_d gone.png")).gaps.at(0).isMissingFile);
}

void OtherFormatsTest::hiddenColladaNodesAreLeftOut()
{
    const ImportedModel model = colladaWith(R"(<node id="ID1" name="Floor">@</node><node name="Lid">@<node>@</node>
        <extra><technique profile="FCOLLADA"><visibility>0</visibility></technique></extra></node>)");
    QCOMPARE(partNamesOf(model), QStringList("Floor"));
    QCOMPARE(firstMaterialOf(model).name, "Paint");
    VERIFY_CONTAINS(remarksOn(model), "\"Lid\"");
}

void OtherFormatsTest::aColladaImageWithoutAFileIsAGap()
{
    colladaWith("<node>@</node>", R"(<diffuse><texture texture="Oak" texcoord="UV"/></diffuse>)", {},
                "0 0 0 1 0 0 0 1 0", R"(<image id="Oak"> </image>)");
    const QString text = QString::fromUtf8(m_scratch.read("a.dae"));
    const QByteArray wide = QStringEncoder(QStringConverter::Utf16LE, QStringConverter::Flag::WriteBom)(text);
    for (const ImportedModel& model : {importModel(m_scratch.path("a.dae")), imported("wide.dae", wide)})
        QCOMPARE(modelOf(model).gaps.at(0).material, "Paint");
}

void OtherFormatsTest::a3dsSpotHasItsPlaceAndCone()
{
    for (const char* name : {"spot.3ds", "spot-keys.3ds"}) {
        const ImportedModel model = importModel(casePath(name));
        QCOMPARE(model.lights.size(), 1);
        VERIFY_NEAR(model.lights[0].cone, 22, 1e-9);
        QCOMPARE(model.lights[0].position, dvec3(1, 3, -2));
        VERIFY_CLOSE(model.lights[0].direction, dvec3(0, -1, 0), 1e-9);
        QCOMPARE(partNamesOf(model), QStringList("Floor"));
    }
}

void OtherFormatsTest::a3dsHasItsUnitAndHidesWhatItHides()
{
    const auto chunk = [](quint16 id, const QByteArray& body) {
        QByteArray header(6, 0);
        qToLittleEndian(id, header.data());
        qToLittleEndian(static_cast<quint32>(6 + body.size()), header.data() + 2);
        return header + body;
    };
    const auto floats = [](const std::vector<float>& numbers) {
        return QByteArray(reinterpret_cast<const char*>(numbers.data()), 4 * std::ssize(numbers));
    };
    const QByteArray mesh =
        chunk(0x4100, chunk(0x4110, QByteArray::fromHex("0300") + floats({0, 0, 0, 2000, 0, 0, 0, 0, 3000})) +
                          chunk(0x4120, QByteArray::fromHex("0100 0000 0100 0200 0000")));
    const QByteArray editor =
        chunk(0x0100, floats({1 / 25.4F})) + chunk(0x4000, QByteArray("Wall", 5) + mesh) +
        chunk(0x4000, QByteArray("Lid", 4) + chunk(0x4010, {}) + mesh) +
        chunk(0x4000, QByteArray("Bulb", 5) + chunk(0x4600, floats({0, 0, 2500}) + chunk(0x4620, {})));
    const ImportedModel model = imported("a.3ds", chunk(0x4D4D, chunk(0x3D3D, editor)));
    QCOMPARE(partNamesOf(model), QStringList("Wall"));
    VERIFY_CLOSE(boxOf(model).size(), dvec3(2, 3, 0), 1e-6);
    VERIFY_CLOSE(model.lights.at(0).position, dvec3(0, 2.5, 0), 1e-6);
    QVERIFY(!model.lights[0].enabled);
}

void OtherFormatsTest::aFormatThatIsNotReadIsNamed()
{
    const QString usdz = casePath("cube.usdz");
    for (const QString& error : {errorOf([&] { openScene(usdz); }), errorOf([&] { readProject(usdz); }),
                                 errorOf([&] { importModel(usdz); })}) {
        VERIFY_CONTAINS(error, "USD (.usdz)");
        VERIFY_CONTAINS(error, ".gltf, .obj, .fbx");
    }
    VERIFY_CONTAINS(errorOf([&] { openScene(m_scratch.write("House.SKP", "SketchUp Model")); }), "SketchUp (.skp)");
    QCOMPARE(errorOf([&] { openScene(m_scratch.write("house.lamp.old", projectText("\"lights\": []"))); }), "");
}

QTEST_GUILESS_MAIN(OtherFormatsTest)
#include "other_formats_test.moc"
