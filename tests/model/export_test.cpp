#include "render/formats/export.h"
#include "render/formats/import.h"
#include "render/formats/links.h"
#include "render/lights/emitter.h"
#include "render/scene/color.h"
#include "tests/model/sample_files.h"
#include "tests/support/paths.h"

#include <QJsonArray>
#include <QJsonDocument>

using namespace lampwright;
using namespace lampwright::test;

class ExportTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;

    QJsonObject exported(const Scene& scene, const ExportOptions& options = {})
    {
        exportGltf(scene, m_scratch.path("a.gltf"), options);
        return QJsonDocument::fromJson(m_scratch.read("a.gltf")).object();
    }

    /// The lights after another tool has edited each node of the export.
    std::vector<Light> afterEditing(const Scene& scene, const std::function<void(QJsonObject&)>& edit)
    {
        QJsonObject root = exported(scene);
        QJsonArray nodes;
        for (const QJsonValue entry : root["nodes"].toArray()) {
            QJsonObject node = entry.toObject();
            edit(node);
            nodes << node;
        }
        root["nodes"] = nodes;
        return importModel(m_scratch.write("edited.gltf", QJsonDocument(root).toJson())).lights;
    }

    static Scene everything() { return readProject(sourcePath("tests/model/everything.lamp")).scene; }

private slots:
    void aHardSpotHasItsInnerAngleBelowItsOuter()
    {
        const Scene scene = sceneFrom(R"("lights": [{"type": "spot", "cone": 22.5, "intensity": 1366}])");
        const QJsonValue light = exported(scene).value("extensions")["KHR_lights_punctual"]["lights"][0];
        VERIFY_NEAR(light["spot"]["outerConeAngle"].toDouble(), 0.392699, 1e-6);
        QVERIFY(float(light["spot"]["innerConeAngle"].toDouble(1)) < float(light["spot"]["outerConeAngle"].toDouble()));
        QCOMPARE(light["intensity"].toDouble(), 1366);
        const QJsonObject unitless = exported(scene, {.units = LightUnits::Unitless});
        QCOMPARE(unitless["extensions"]["KHR_lights_punctual"]["lights"][0]["intensity"].toDouble(), 2);
    }

    void allButTheObjectsComesBackByteForByte()
    {
        Scene scene =
            readProject(m_scratch.write("in.lamp", serializeProject(everything(), sourcePath("tests/model/a.lamp"))))
                .scene;
        scene.objects.clear();
        for (const LightUnits units : {LightUnits::Physical, LightUnits::Unitless}) {
            for (const char* name : {"a.glb", "a.gltf"}) {
                exportGltf(scene, m_scratch.path(name), {true, units});
                QCOMPARE(serializeProject(openScene(m_scratch.path(name)).scene, "b.lamp"),
                         serializeProject(scene, "b.lamp"));
            }
        }
    }

    void surfacesComeBackInPlaceWithTheirMaterials()
    {
        Scene scene = everything();
        Object sheared =
            importModel(
                m_scratch.write("turned.gltf", squareGltf(R"("nodes": [{"mesh": 0, "rotation": [0, 0, 0.3, 0.9]}])")))
                .object;
        sheared.scale = {3, 1, 1};
        scene.objects.push_back(sheared);
        VERIFY_CONTAINS(exportGltf(scene, m_scratch.path("a.glb")).join(' '), "\"Spare\" is left out");
        const std::vector<Part> before = partsOf(scene.objects);
        const std::vector<Part> after = partsOf(importModel(m_scratch.path("a.glb")).object);
        QCOMPARE(after.size(), before.size());
        for (size_t i = 0; i < before.size(); ++i) {
            QCOMPARE(after[i].mesh->triangles, before[i].mesh->triangles);
            for (size_t k = 0; k < before[i].mesh->positions.size(); ++k)
                VERIFY_NEAR(distance(after[i].transform * dvec4(after[i].mesh->positions[k], 1),
                                     before[i].transform * dvec4(before[i].mesh->positions[k], 1)),
                            0, 1e-6);
            QCOMPARE(after[i].mesh->cutaway, before[i].mesh->cutaway);
            const auto numbers = [](const Material& m) {
                return std::tuple(m.color, m.roughness, m.metallic, m.specular, m.transmission, vec3(m.emissive));
            };
            QVERIFY(numbers(*after[i].material) == numbers(*before[i].material));
        }
    }

    void standInsGiveTheSameFluxFromTheSamePlace()
    {
        Scene scene = everything();
        scene.lights.erase(scene.lights.begin());
        scene.lights[0].enabled = true;
        scene.lights[1].temperature = 2700;
        const std::vector<Light> standIns = afterEditing(scene, [](QJsonObject& node) { node.remove("extras"); });
        QCOMPARE(standIns.size(), scene.lights.size());
        for (size_t i = 0; i < standIns.size(); ++i) {
            const Light& light = scene.lights[i];
            QCOMPARE(standIns[i].position, light.position);
            VERIFY_NEAR(distance(standIns[i].direction, normalize(directionOf(light))), 0, 1e-9);
            VERIFY_WITHIN_PERCENT(lumensOf(standIns[i]) * luminance(standIns[i].color),
                                  lumensOf(light) * light.dimmer * luminance(light.color), 0.1);
        }
    }

    void anExactLightFollowsItsNode()
    {
        const Scene scene = sceneFrom(R"("lights": [{"type": "area", "spread": 20}])");
        const Light light =
            afterEditing(scene, [](QJsonObject& node) { node["translation"] = QJsonArray{1, 2, 3}; }).at(0);
        QCOMPARE(light.type, LightType::Area);
        QCOMPARE(light.spread, 20);
        QCOMPARE(light.position, dvec3(1, 2, 3));
    }

    void extrasCannotNameTheUsersFiles()
    {
        m_scratch.write("photo.png", pngOf(Qt::red));
        const Light light =
            afterEditing(sceneFrom(R"("lights": [{"type": "spot"}])"), [](QJsonObject& node) {
                node["extras"] =
                    QJsonDocument::fromJson(R"({"lampwright": {"light": {"type": "spot", "gobo": "photo.png"}}})")
                        .object();
            }).at(0);
        QVERIFY(!light.gobo.isSet());
    }

    void anExportNeverReplacesTheScenesOwnModel()
    {
        const QString path = m_scratch.write("own.gltf", squareGltf());
        VERIFY_CONTAINS(errorOf([&] { exportGltf(openScene(path).scene, path, {.rigOnly = true}); }), "not saved");
        QCOMPARE(m_scratch.read("own.gltf"), squareGltf());
    }

    void aGlbCutShortAnywhereIsRefused()
    {
        exportGltf(sceneFrom(R"("objects": [{"shape": "box"}])"), m_scratch.path("a.glb"));
        const QByteArray whole = m_scratch.read("a.glb");
        for (qsizetype length = 0; length < whole.size(); length += 1 + length / 4)
            VERIFY_CONTAINS(errorOf([&] { importModel(m_scratch.write("cut.glb", whole.first(length))); }),
                            "cut.glb: ");
    }
};

QTEST_GUILESS_MAIN(ExportTest)
#include "export_test.moc"
