#include "render/formats/export.h"
#include "render/scene/shapes.h"
#include "render/scene/solids.h"
#include "render/scene/texels.h"
#include "tests/model/imported.h"

#include <QJsonDocument>

using namespace lampwright;
using namespace lampwright::test;

/// Poses, hidden nodes and material extensions, against the glTF specification.
class GltfFeaturesTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;

    ImportedModel imported(const QByteArray& members)
    {
        return importModel(m_scratch.write("a.gltf", squareGltf(members)));
    }

    static bool isSolid(const Mesh& mesh) { return std::ranges::count(solidTriangles(mesh), false) == 0; }

private slots:
    // Defined below, since moc loses its way in raw strings.
    void aSkinStandsWhereItsBonesPutIt();
    void morphTargetsHaveTheirWeights();
    void aTurnedPartIsAsLargeAsItsVertices();
    void whatIsHiddenOrCoarseIsLeftOutAndNamed();
    void emissionIsInCandelaPerSquareMetre();
    void layersAreFoldedIntoThePlainMaterial();
    void aVolumeIsSolidDespiteSmallHoles();
    void aShopModelsVolumeStaysSolidThroughAnExport();
    void anExportDoesNotMakeAVolumeOfOtherGlass();
    void shopModelsHaveNoGaps();
};

void GltfFeaturesTest::aSkinStandsWhereItsBonesPutIt()
{
    VERIFY_CLOSE(boxOf(importModel(casePath("skin.gltf"))).size(), dvec3(1, 1.8, 0), 1e-6);
}

void GltfFeaturesTest::morphTargetsHaveTheirWeights()
{
    // The target is the square itself, so that a weight w scales it by 1 + w.
    const ImportedModel model = imported(R"("nodes": [{"mesh": 0}, {"mesh": 0, "weights": [2]}],
        "meshes": [{"weights": [0.5], "primitives": [{"attributes": {"POSITION": 0}, "indices": 1, "targets": [{"POSITION": 0}]}]}])");
    QCOMPARE(modelOf(model).parts.at(0).bounds().size(), dvec3(1.5, 1.5, 0));
    QCOMPARE(modelOf(model).parts.at(1).bounds().size(), dvec3(3, 3, 0));
}

void GltfFeaturesTest::aTurnedPartIsAsLargeAsItsVertices()
{
    VERIFY_CLOSE(boxOf(importModel(casePath("turned.gltf"))).size(), dvec3(std::sqrt(2), 0, std::sqrt(2)), 1e-6);
    Object sphere{.shape = Shape::Sphere, .size = dvec3(2), .rotation = {30, 45, 0}};
    VERIFY_CLOSE(boundsOf(partsOf(sphere)).size(), dvec3(2), 0.02);
    sphere.position = dvec3(5);
    VERIFY_CLOSE(boundsOf(partsOf(sphere)).min, dvec3(4), 0.01);
}

void GltfFeaturesTest::whatIsHiddenOrCoarseIsLeftOutAndNamed()
{
    QCOMPARE(importModel(casePath("hidden-camera.gltf")).camera.value().position, dvec3(7, 8, 9));
    VERIFY_CONTAINS(importModel(casePath("variants.gltf")).warnings.join(' '), "\"red\"");
    const ImportedModel model = imported(R"("extensions": {"KHR_lights_punctual": {"lights": [{"type": "point"}]}},
        "nodes": [{"name": "Chair_LOD0", "mesh": 0}, {"name": "Chair_LOD1", "mesh": 0}, {"name": "UCX_Chair", "mesh": 0},
            {"name": "Desk_LOD2", "mesh": 0}, {"children": [5, 6], "extensions": {"KHR_node_visibility": {"visible": false}}},
            {"name": "Lid", "mesh": 0}, {"extensions": {"KHR_lights_punctual": {"light": 0}}}])");
    QCOMPARE(partNamesOf(model), QStringList({"Chair_LOD0", "Desk_LOD2"}));
    VERIFY_CONTAINS(remarksOn(model), "\"Lid\"");
    QVERIFY(!model.lights.at(0).enabled);
}

void GltfFeaturesTest::emissionIsInCandelaPerSquareMetre()
{
    for (const auto& [units, written] : {std::pair(LightUnits::Physical, 500.0), {LightUnits::Unitless, 500.0 / 683}}) {
        exportGltf(readProject(casePath("glow.lamp")).scene, m_scratch.path("glow.gltf"), {.units = units});
        const QJsonDocument json = QJsonDocument::fromJson(m_scratch.read("glow.gltf"));
        const QJsonValue material = json["materials"][0];
        const double strength =
            material["extensions"]["KHR_materials_emissive_strength"]["emissiveStrength"].toDouble(1);
        QCOMPARE(material["emissiveFactor"][0].toDouble() * strength, written);
        QCOMPARE(firstMaterialOf(importModel(m_scratch.path("glow.gltf"))).emissive.r, 500.0);
    }
    const QByteArray glowing =
        R"("extensionsUsed": ["KHR_materials_emissive_strength"], "materials": [{"emissiveFactor": [0.5, 0, 0],
        "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 40}}}])";
    QCOMPARE(firstMaterialOf(imported(glowing)).emissive.r, 20.0);
    const QByteArray byBlender = R"(, "asset": {"version": "2.0", "generator": "Khronos glTF Blender I/O v4.2.57"})";
    QCOMPARE(firstMaterialOf(imported(glowing + byBlender)).emissive.r, 20.0 * 683);
}

void GltfFeaturesTest::layersAreFoldedIntoThePlainMaterial()
{
    m_scratch.write("black.png", pngOf(Qt::black));
    const auto with = [&](const QByteArray& extensions, const QByteArray& pbr = {}) {
        return imported(
            R"("nodes": [{"mesh": 0, "scale": [2, 2, 2]}], "textures": [{"source": 0}], "images": [{"uri": "black.png"}],
            "materials": [{"name": "Lacquer", "pbrMetallicRoughness": {"metallicFactor": 0)" +
            pbr + R"(}, "extensions": {)" + extensions + "}}]");
    };
    // Beer's law, over two attenuation distances once the node has doubled its thickness.
    const Material glass = firstMaterialOf(with(R"("KHR_materials_transmission": {"transmissionFactor": 1},
        "KHR_materials_volume": {"thicknessFactor": 0.01, "attenuationDistance": 0.01, "attenuationColor": [0.5, 0.9, 1]})"));
    VERIFY_CLOSE(glass.color, dvec3(0.25, 0.81, 1), 1e-9);

    // Fresnel's reflectance head-on is 2% for water and 25% for an index of 3. The plain material's own is 4%.
    VERIFY_NEAR(0.04 * firstMaterialOf(with(R"("KHR_materials_ior": {"ior": 1.33})")).specular, 0.02006, 1e-5);
    const Material dense =
        firstMaterialOf(with(R"("KHR_materials_ior": {"ior": 3})", R"(, "baseColorFactor": [0, 0, 0, 1])"));
    VERIFY_NEAR(0.04 + 0.96 * dense.color.g, 0.25, 1e-9);
    const Material coated = firstMaterialOf(
        with(R"("KHR_materials_clearcoat": {"clearcoatFactor": 1})", R"(, "baseColorTexture": {"index": 0})"));
    VERIFY_NEAR(baseColorAt(coated, vec2(0.5), vec4(1)).g, 0.04, 0.001);

    const Material gold = firstMaterialOf(with(R"("KHR_materials_pbrSpecularGlossiness": {"diffuseFactor": [0, 0, 0, 1],
        "specularFactor": [1, 0.77, 0.34], "glossinessFactor": 0.9})"));
    VERIFY_CLOSE(gold.color, dvec3(1, 0.77, 0.34), 0.04);
    QCOMPARE(gold.metallic, 1.0);
    QCOMPARE(gold.roughness, 0.1);

    const ImportedModel unknown = with(R"("ACME_materials_fur": {})");
    QCOMPARE(modelOf(unknown).gaps.at(0).material, "Lacquer");
    VERIFY_CONTAINS(modelOf(unknown).gaps[0].what, "ACME_materials_fur");
}

void GltfFeaturesTest::aVolumeIsSolidDespiteSmallHoles()
{
    const auto ballUpTo = [](float height, bool isMeantSolid) {
        Mesh ball = *meshOf(Shape::Sphere);
        std::erase_if(ball.triangles, [&](const glm::uvec3& corners) { return ball.positions[corners.x].y > height; });
        ball.isMeantSolid = isMeantSolid;
        return ball;
    };
    // A cut at height h of a ball of diameter 1 leaves a hole of (1/2 - h) of the remaining area.
    QVERIFY(isSolid(ballUpTo(0.42F, true)));
    QVERIFY(!isSolid(ballUpTo(0.42F, false)));
    QVERIFY(!isSolid(ballUpTo(0.37F, true)));

    const ImportedModel pane = imported(R"("materials": [{"extensions": {
        "KHR_materials_transmission": {"transmissionFactor": 1}, "KHR_materials_volume": {"thicknessFactor": 0.01}}}])");
    QVERIFY(modelOf(pane).parts.at(0).mesh->isMeantSolid);
    QVERIFY(!isSolid(*modelOf(pane).parts.at(0).mesh));
}

void GltfFeaturesTest::aShopModelsVolumeStaysSolidThroughAnExport()
{
    SKIP_WITHOUT_SHARED();
    const auto hasSolidGlass = [](const ImportedModel& model) {
        return std::ranges::any_of(modelOf(model).parts,
                                   [](const Part& part) { return part.material->isGlass() && isSolid(*part.mesh); });
    };
    const ImportedModel heads = importModel(sharedPath("data/models/iridescence_suzanne.glb"));
    QVERIFY(hasSolidGlass(heads));
    const QString path = m_scratch.write("heads.glb", {});
    exportGltf({.objects = {heads.object}}, path);
    QVERIFY(hasSolidGlass(importModel(path)));
}

void GltfFeaturesTest::anExportDoesNotMakeAVolumeOfOtherGlass()
{
    const QString path = m_scratch.write("block.glb", {});
    exportGltf({.objects = {Object{.material = Material{.transmission = 1}}}}, path);
    const ImportedModel block = importModel(path);
    QVERIFY(isSolid(*modelOf(block).parts.at(0).mesh));
    QVERIFY(!modelOf(block).parts.at(0).mesh->isMeantSolid);
}

void GltfFeaturesTest::shopModelsHaveNoGaps()
{
    SKIP_WITHOUT_SHARED();
    for (const char* name :
         {"apartment.glb", "hotel_room.glb", "sofa.glb", "iridescence_suzanne.glb", "lamp/LightsPunctualLamp.gltf"}) {
        const ImportedModel model = importModel(sharedPath(QString("data/models/") + name));
        QVERIFY2(modelOf(model).gaps.empty(), qPrintable(model.warnings.join(' ')));
    }
}

QTEST_GUILESS_MAIN(GltfFeaturesTest)
#include "gltf_features_test.moc"
