#include "render/formats/import.h"
#include "render/formats/links.h"
#include "render/scene/photometry.h"
#include "render/scene/validation.h"
#include "tests/model/sample_files.h"
#include "tests/support/paths.h"

using namespace lampwright;
using namespace lampwright::test;

class ImportTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;

    ImportedModel imported(const QByteArray& members)
    {
        return importModel(m_scratch.write("a.gltf", squareGltf(members)));
    }
    Box boundsOfFile(const QString& path) { return boundsOf(partsOf(importModel(path).object)); }

private slots:
    void theRigOfAnOpenedModelIsLockedOnIt()
    {
        const Scene scene = sceneAround(importModel(m_scratch.write("a.obj", "v 0 0 0\nv 2 0 0\nv 0 2 0\nf 1 2 3\n")));
        QCOMPARE(scene.lights.size(), 3U);
        for (const Light& light : scene.lights)
            QVERIFY(light.subject == dvec3(1, 1, 0) && light.follows == scene.objects[0].name);
    }

    void aWideModelFitsANarrowView()
    {
        const Scene scene =
            sceneAround(importModel(m_scratch.write("a.obj", "v 0 0 0\nv 9 0 0\nv 0 1 0\nf 1 2 3\n")), 1);
        for (const dvec3& corner : {dvec3(0), dvec3(9, 0, 0), dvec3(0, 1, 0)})
            QVERIFY(Projection(scene.camera, dvec2(100)).shows(corner, 0));
    }

    // Defined below, since moc loses its way in raw strings.
    void theNodeTreeIsMultipliedOut();
    void stripsAndFansKeepTheirWinding();
    void sparseAndQuantisedAccessorsAreDecoded();
    void materialsAreReadAndWhatIsLostIsNamed();
    void materialsAndPartsHaveNamesOfTheirOwn();
    void aLostTextureIsAGapInEachMaterialThatUsesIt();
    void punctualLightsKeepTheirIntensityEvenWhenBent();
    void areaLightsProfilesAndCamerasAreRead();
    void inconsistentGltfNamesTheCause();
    void aModelCannotReadUnrelatedFilesAsGeometry();
    void aRoomInMillimetresGetsAUnitAndAViewFromInside();
    void objBringsItsMaterialsEvenWhenEmbedded();
    void unitsAndUpAxesBecomeMetresWithYUp();
    void otherFormatsCutShortAreRefused();
    void assimpsSamplesOpen();
    void realModelsHaveTheirTrianglesAndLights();
};

void ImportTest::theNodeTreeIsMultipliedOut()
{
    const auto parts = partsOf(imported(R"("nodes": [{"translation": [10, 0, 0], "children": [1, 2]},
        {"mesh": 0, "scale": [-2, 1, 1]}, {"mesh": 0, "rotation": [-0.70710678, 0, 0, 0.70710678]}])")
                                   .object);
    QCOMPARE(parts.size(), 2);
    QCOMPARE(parts[0].mesh, parts[1].mesh);
    QCOMPARE(parts[0].bounds(), Box({8, 0, 0}, {10, 1, 0}));
    VERIFY_NEAR(parts[1].bounds().min.z, -1, 1e-9);
    QCOMPARE(parts[0].mesh->normals.at(0), vec3(0, 0, 1));
}

void ImportTest::stripsAndFansKeepTheirWinding()
{
    const ImportedModel model = imported(R"("meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "mode": 5},
        {"attributes": {"POSITION": 0}, "mode": 6}, {"attributes": {"POSITION": 0}, "mode": 1}]}])");
    const auto parts = partsOf(model.object);
    QCOMPARE(parts.size(), 2);
    QCOMPARE(parts[0].mesh->normals, std::vector(6, vec3(0, 0, 1)));
    QCOMPARE(parts[1].mesh->positions.at(3), vec3(0));
    VERIFY_CONTAINS(remarksOn(model), "lines are left out");
}

void ImportTest::sparseAndQuantisedAccessorsAreDecoded()
{
    // The sparse value moves vertex 1 to the buffer's last corner. The colours are the indices, as fractions.
    const auto parts = partsOf(imported(R"("meshes": [{"primitives": [{"attributes": {"POSITION": 0, "COLOR_0": 1}}]}],
        "accessors": [{"componentType": 5126, "type": "VEC3", "count": 3, "sparse": {"count": 1,
            "indices": {"bufferView": 1, "byteOffset": 2, "componentType": 5123}, "values": {"bufferView": 0, "byteOffset": 36}}},
            {"bufferView": 1, "componentType": 5121, "normalized": true, "type": "VEC4", "count": 3}])")
                                   .object);
    QCOMPARE(parts[0].mesh->positions, (std::vector<vec3>{{0, 0, 0}, {1, 1, 0}, {0, 0, 0}}));
    QCOMPARE(parts[0].mesh->colors.at(2), vec4(1, 0, 3, 0) / 255.0F);
}

void ImportTest::materialsAreReadAndWhatIsLostIsNamed()
{
    m_scratch.write("Red.PNG", pngOf(Qt::red));
    const ImportedModel model = imported(R"("extensionsRequired": ["KHR_materials_sheen"],
        "materials": [{"alphaMode": "MASK", "normalTexture": {"index": 1},
          "pbrMetallicRoughness": {"baseColorFactor": [1, 0.5, 0, 0.25], "roughnessFactor": 0.3, "baseColorTexture": {"index": 0,
            "extensions": {"KHR_texture_transform": {"offset": [0, 1], "rotation": 1.57079632679, "scale": [0.5, 0.5]}}}},
          "extensions": {"KHR_materials_sheen": {}, "KHR_materials_transmission": {"transmissionFactor": 0.75}}}],
        "textures": [{"source": 0}, {"source": 1}], "images": [{"uri": "C:\\maps\\red.png"}, {"uri": "gone.png"}])");
    const Material material = *partsOf(model.object).at(0).material;
    QCOMPARE(material.color, dvec3(1, 0.5, 0));
    QCOMPARE(material.alpha, 0.25);
    QCOMPARE(material.alphaMode, AlphaMode::Mask);
    QCOMPARE(material.transmission, 0.75);
    QVERIFY(material.colorTexture && !material.normalTexture);
    // Scaled, turned and then moved, the far corner lands on the image's middle.
    VERIFY_NEAR(distance(material.colorTexture.transform * vec3(1, 1, 1), vec3(0.5, 0.5, 1)), 0, 1e-6);
    VERIFY_CONTAINS(remarksOn(model), "gone.png");
    VERIFY_CONTAINS(remarksOn(model), "KHR_materials_sheen");
}

void ImportTest::materialsAndPartsHaveNamesOfTheirOwn()
{
    const ImportedModel model = imported(R"("materials": [{"name": "Oak"}, {"name": "Oak"}, {}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1, "material": 1},
                                   {"attributes": {"POSITION": 0}, "indices": 1, "material": 2}]},
                   {"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
        "nodes": [{"name": "Leg", "mesh": 0}, {"name": "Leg", "mesh": 1}, {"mesh": 1}])");
    QStringList names;
    for (const Part& part : partsOf(model.object))
        names << part.name + ": " + part.material->name;
    QCOMPARE(names, QStringList({"Leg: Oak 2", "Leg: Material 3", "Leg 2: Default", "Part 3: Default"}));
}

void ImportTest::aLostTextureIsAGapInEachMaterialThatUsesIt()
{
    const QString outside = m_scratch.write("elsewhere/bumps.png", pngOf(Qt::blue));
    const QString library =
        m_scratch.write("lost/a.mtl", "newmtl wall\nKd 1 1 1\nmap_Kd gone.png\nnewmtl door\nKd 1 1 1\n"
                                      "map_Kd gone.png\nnorm ../elsewhere/bumps.png\n");
    const QByteArray faces =
        "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl wall\nf 1/1 2/1 3/1\nusemtl door\nf 1/1 2/1 3/1\n";
    const FileLink link = importModel(m_scratch.write("lost/a.obj", "mtllib a.mtl\n" + faces)).object.model;
    QCOMPARE(link.beside, QStringList({library, outside}));
    QCOMPARE(link.outside, QStringList(outside));
    QCOMPARE(link.model->parts.at(0).material->color, dvec3(0.5));
    for (const FileLink& lossy : {link, linkModel(m_scratch.write("lost/b.obj", "mtllib gone.mtl\n" + faces))}) {
        QStringList inDoubt;
        for (const Gap& gap : lossy.model->gaps) {
            VERIFY_CONTAINS(gap.what, "\"gone.");
            QVERIFY(gap.isMissingFile);
            inDoubt << gap.material;
        }
        QCOMPARE(inDoubt, QStringList({"wall", "door"}));
    }
    const auto ktx = imported(R"("materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
        "textures": [{"extensions": {"KHR_texture_basisu": {"source": 0}}}], "images": [{"uri": "a.ktx2"}])")
                         .object.model.model;
    VERIFY_CONTAINS(ktx->gaps.at(0).what, "KTX2");
    QVERIFY(!ktx->gaps[0].isMissingFile);
    QCOMPARE(ktx->parts.at(0).material->color, dvec3(0.5));
}

void ImportTest::punctualLightsKeepTheirIntensityEvenWhenBent()
{
    const ImportedModel model = imported(R"("extensions": {"KHR_lights_punctual": {"lights": [
            {"type": "point", "intensity": 10870.3, "range": 0}, {"type": "spot", "spot": {"innerConeAngle": 2, "outerConeAngle": 2}},
            {"type": "spot", "name": "Soft", "spot": {"innerConeAngle": 0.1, "outerConeAngle": 0.4}}]}},
        "nodes": [{"mesh": 0}, {"name": "Bulb", "translation": [0, 2, 0], "scale": [5, 5, 5], "extensions": {"KHR_lights_punctual": {"light": 0}}},
            {"name": "Bulb_Orientation", "rotation": [-1, 0, 0, 1], "extensions": {"KHR_lights_punctual": {"light": 1}}},
            {"extensions": {"KHR_lights_punctual": {"light": 2}}}])");
    const Scene scene = sceneAround(model);
    QCOMPARE(scene.lights.size(), 3);
    QVERIFY(!scene.camera.exposure);
    VERIFY_NEAR(scene.lights[0].intensity / std::pow(scene.lights[0].position.y, 2), 2717.6, 0.05);
    QVERIFY(!scene.lights[0].range);
    QCOMPARE(scene.lights[1].name, "Bulb 2");
    QCOMPARE(scene.lights[1].cone, 90);
    VERIFY_NEAR(scene.lights[1].direction.y, -1, 1e-12);
    QCOMPARE(scene.lights[2].name, "Soft");
    QCOMPARE(scene.lights[2].softness, 0.75);
}

void ImportTest::areaLightsProfilesAndCamerasAreRead()
{
    m_scratch.write("even.ies", evenIes());
    const ImportedModel model =
        imported(R"("cameras": [{"type": "perspective", "perspective": {"yfov": 0.5235987755982988}}],
        "extensions": {"EXT_lights_ies": {"lights": [{"uri": "even.ies"}]},
            "EXT_lights_area": {"lights": [{"type": "rect", "size": 0.5, "rect": {"aspect": 2}, "intensity": 100},
                {"type": "disk", "size": 2, "intensity": 100}]}},
        "nodes": [{"extensions": {"EXT_lights_ies": {"light": 0, "multiplier": 2}}},
            {"scale": [2, 2, 2], "extensions": {"EXT_lights_area": {"light": 0}}}, {"camera": 0, "translation": [0, 0, 4]},
            {"extensions": {"EXT_lights_area": {"light": 1}}}])");
    QVERIFY(model.lights.at(2).shape == AreaShape::Disc);
    QCOMPARE(lumensOf(model.lights[2]), 100 * pi * pi);
    QCOMPARE(model.lights.at(0).dimmer * model.lights[0].profile.photometry->peak(), 200);
    QCOMPARE(sizeOf(model.lights.at(1)), dvec2(2, 1));
    QCOMPARE(lumensOf(model.lights[1]), 200 * pi);
    QCOMPARE(model.camera->fov, 30.0);
    QCOMPARE(model.camera->target, dvec3(0));
}

void ImportTest::inconsistentGltfNamesTheCause()
{
    const auto error = [&](const QByteArray& members) { return errorOf([&] { imported(members); }); };
    const auto withPositions = [&](const QByteArray& accessor) {
        return error(
            R"("meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}], "accessors": [{"componentType": 5126, )" +
            accessor + R"(}, {"bufferView": 1, "componentType": 5123, "type": "SCALAR", "count": 6}])");
    };
    VERIFY_CONTAINS(error(R"("nodes": [{"children": [1]}, {"children": [0]}])"), "cycle");
    VERIFY_CONTAINS(error(R"("nodes": [{"mesh": 7}])"), "a.gltf: it refers to meshes[7]");
    VERIFY_CONTAINS(error(R"("nodes": [{"mesh": 0, "scale": [1, null, 1]}])"), "\"scale\" must be");
    VERIFY_CONTAINS(error(R"("extensionsRequired": ["ACME_squeeze"])"), "ACME_squeeze");
    VERIFY_CONTAINS(error(R"("asset": {"version": "1.0"})"), "glTF 1.0");
    VERIFY_CONTAINS(error(R"("buffers": [{"byteLength": 60, "uri": "gone.bin"}])"), "\"gone.bin\" is missing");
    VERIFY_CONTAINS(withPositions(R"("bufferView": 0, "type": "VEC3", "count": 3)"), "vertex index 3");
    VERIFY_CONTAINS(withPositions(R"("bufferView": 0, "type": "VEC3", "count": 5)"), "\"count\" is 5");
    VERIFY_CONTAINS(withPositions(R"("bufferView": 0, "type": "VEC2", "count": 4)"), "\"VEC3\"");
    VERIFY_CONTAINS(withPositions(R"("type": "VEC3", "count": 2000000000)"), "the limit is");
    m_scratch.write("nan.bin", squareBuffer().replace(12, 4, "\xff\xff\xff\x7f"));
    VERIFY_CONTAINS(error(R"("buffers": [{"byteLength": 60, "uri": "nan.bin"}])"), "vertex 1 is NaN");
}

void ImportTest::aModelCannotReadUnrelatedFilesAsGeometry()
{
    for (const char* name : {"private.bin", "sent/.key.bin", "sent/letter.pdf"})
        m_scratch.write(name, squareBuffer());
    QVERIFY(QFile::link(m_scratch.path("private.bin"), m_scratch.path("sent/link.bin")));
    for (const QByteArray& uri : QByteArrayList{"../private.bin", "%2E%2E/private.bin", ".key.bin", "letter.pdf",
                                                "link.bin", m_scratch.path("private.bin").toUtf8()}) {
        const QString path =
            m_scratch.write("sent/a.gltf", squareGltf(R"("buffers": [{"byteLength": 60, "uri": ")" + uri + "\"}]"));
        VERIFY_CONTAINS(errorOf([&] { importModel(path); }), "not read");
    }
}

void ImportTest::aRoomInMillimetresGetsAUnitAndAViewFromInside()
{
    const QByteArray corners = "v 50000 0 0\nv 56000 0 0\nv 56000 0 4000\nv 50000 0 4000\n"
                               "v 50000 2500 0\nv 56000 2500 0\nv 56000 2500 4000\nv 50000 2500 4000\n";
    const ImportedModel model = importModel(
        m_scratch.write("room.obj", corners + "f 1 2 3 4\nf 5 6 7 8\nf 1 2 6 5\nf 2 3 7 6\nf 3 4 8 7\nf 4 1 5 8\n"));
    QCOMPARE(likelyUnit(model), 0.001);
    const Scene scene = sceneAround(inUnit(model, 0.001));
    const Box room = boundsOf(partsOf(scene.objects));
    VERIFY_NEAR(distance(room.min, dvec3(-3, 0, -2)), 0, 1e-9);
    QCOMPARE(clamp(scene.camera.position, room.min, room.max), scene.camera.position);
    QVERIFY(!scene.lights.empty());
    for (const Light& light : scene.lights)
        QCOMPARE(clamp(light.position, room.min, room.max), light.position);
}

void ImportTest::objBringsItsMaterialsEvenWhenEmbedded()
{
    m_scratch.write("obj/my paints.mtl", "newmtl red\r\nKd 0.5 0.25 0\r\n");
    const QString path =
        m_scratch.write("obj/a.obj", "mtllib my paints.mtl\r\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl red\nf 1 2 3\n");
    writeProject(withModelsEmbedded(openScene(path).scene).scene, m_scratch.path("obj.lamp"));
    QVERIFY(QDir(m_scratch.path("obj")).removeRecursively());
    QCOMPARE(partsOf(readProject(m_scratch.path("obj.lamp")).scene.objects).at(0).material->color, dvec3(0.5, 0.25, 0));
    const ImportedModel alone =
        importModel(m_scratch.write("alone.obj", "mtllib gone.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"));
    VERIFY_CONTAINS(remarksOn(alone), "\"gone.mtl\" is missing");
}

void ImportTest::unitsAndUpAxesBecomeMetresWithYUp()
{
    const QString stl = m_scratch.write("a.stl", "solid a\nfacet normal 0 -1 0\nouter loop\nvertex 0 0 0\nvertex 1 0 "
                                                 "0\nvertex 0 0 2\nendloop\nendfacet\nendsolid a\n");
    QCOMPARE(boundsOfFile(stl).size(), dvec3(1, 2, 0));
    const QString collada = m_scratch.write("a.dae", R"(<?xml version="1.0"?><COLLADA version="1.4.1">
        <asset><unit meter="0.5"/><up_axis>Z_UP</up_axis></asset><library_geometries><geometry id="g"><mesh>
        <source id="p"><float_array id="f" count="9">0 0 0 2 0 0 0 0 4</float_array><technique_common>
        <accessor source="#f" count="3" stride="3"><param name="X"/><param name="Y"/><param name="Z"/></accessor>
        </technique_common></source><vertices id="v"><input semantic="POSITION" source="#p"/></vertices>
        <triangles count="1"><input semantic="VERTEX" source="#v" offset="0"/><p>0 1 2</p></triangles></mesh>
        </geometry></library_geometries><library_visual_scenes><visual_scene id="s"><node><instance_geometry url="#g"/>
        </node></visual_scene></library_visual_scenes><scene><instance_visual_scene url="#s"/></scene></COLLADA>)");
    QCOMPARE(boundsOfFile(collada).size(), dvec3(1, 2, 0));
}

void ImportTest::otherFormatsCutShortAreRefused()
{
    const auto error = [&](const char* name, const QByteArray& bytes) {
        return errorOf([&] { importModel(m_scratch.write(name, bytes)); });
    };
    const QByteArray header = " 1.0\nelement vertex 4\nproperty float x\nproperty float y\nproperty float z\n"
                              "element face 1\nproperty list uchar ushort vertex_indices\nend_header\n";
    for (const QByteArray& ply :
         QByteArrayList{"ply\nformat ascii" + header + "0 0 0\n1 0 0\n0 1 0\n1 1 0\n3 0 1 2\n",
                        "ply\nformat binary_little_endian" + header + squareBuffer().insert(48, '\3').chopped(6)}) {
        QCOMPARE(error("a.ply", ply), "");
        VERIFY_CONTAINS(error("a.ply", ply.chopped(2)), "cut short, at face 1 of 1");
    }
    VERIFY_CONTAINS(error("a.stl", "solid a\nfacet normal 0 0 1\n"), "cut short");
    VERIFY_CONTAINS(error("a.stl", QByteArray(200, 0).replace(80, 1, "\x09")), "2 of its 9 triangles");
}

void ImportTest::assimpsSamplesOpen()
{
    const QDir folder("/usr/share/assimp/models");
    if (!folder.exists())
        QSKIP("assimp-testmodels is not installed");
    for (const char* name : {"OBJ/spider.obj", "FBX/spider.fbx", "STL/Spider_binary.stl", "PLY/cube_binary.ply",
                             "Collada/duck.dae", "3DS/fels.3ds"})
        QVERIFY2(boundsOfFile(folder.filePath(name)).radius() > 0, name);
    VERIFY_CONTAINS(errorOf([&] { importModel(folder.filePath("invalid/malformed.obj")); }), "malformed.obj: ");
}

void ImportTest::realModelsHaveTheirTrianglesAndLights()
{
    SKIP_WITHOUT_SHARED();
    QFile sources(sharedPath("data/models/SOURCES.tsv"));
    QVERIFY(sources.open(QIODevice::ReadOnly));
    const QByteArrayList rows = sources.readAll().trimmed().split('\n').mid(1);
    QVERIFY(rows.size() > 10);
    for (const QByteArray& row : rows) {
        const QByteArrayList cells = row.split('\t');
        const ImportedModel model = importModel(sharedPath("data/models/" + cells[0]));
        size_t lights = 0;
        for (const QByteArray& word : cells[6].split(' '))
            lights += word.toInt();
        QCOMPARE(triangleCount(partsOf(model.object)), cells[5].toULongLong());
        QCOMPARE(model.lights.size(), lights);
        QCOMPARE(likelyUnit(model), cells[0] == "hotel_room.glb" ? 0.001 : 1);
        QCOMPARE(problemWith(sceneAround(model)), std::nullopt);
    }
}

QTEST_GUILESS_MAIN(ImportTest)
#include "import_test.moc"
