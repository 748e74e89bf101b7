#include "render/formats/gltf/write.h"

#include "render/formats/files.h"
#include "render/formats/links.h"
#include "render/formats/outside.h"
#include "render/formats/project.h"

#include <QJsonDocument>

namespace lampwright {

QStringList exportGltf(const Scene& scene, const QString& path, const ExportOptions& options, const Progress& progress)
{
    const QString suffix = suffixOf(path);
    if (suffix != "glb" && suffix != "gltf")
        throw Error(path + ": an export's name must end in .glb or .gltf");
    requireUnused(scene, path);
    requireAgreement(scene, options.rigOnly ? Taking::Rig : Taking::Scene);
    QStringList notes;
    gltf::Builder builder;
    if (!options.rigOnly)
        within(path + " was not saved", [&] { gltf::writeObjects(builder, scene, options.units, notes, progress); });

    // The project's own form of everything but the objects: each light on its node, and the rest on the scene.
    Scene rig = scene;
    rig.objects.clear();
    rig.variants.clear();
    rig.underlays.clear();
    embedSkyFiles(rig);
    for (Room& room : rig.rooms)
        room.surfaces &= options.rigOnly;
    QJsonObject project = QJsonDocument::fromJson(serializeProject(rig, path)).object();
    const QJsonArray exactLights = project.take(u"lights").toArray();
    std::map<QString, QStringList> namesByChange;
    for (qsizetype i = 0; i < exactLights.size(); ++i) {
        progress.report(0.9);
        const Light& light = scene.lights[i];
        QStringList changes;
        const QJsonObject standIn = gltf::standInFor(light, options.units, changes);
        for (const QString& change : changes)
            namesByChange[change] << '"' + light.name + '"';
        if (light.type == LightType::Spot && light.gobo.isSet() && !light.gobo.bytes)
            notes << QString("The gobo of \"%1\" is missing, so it is left out.").arg(light.name);
        QJsonObject node = gltf::aimedNode(light.position, aimOf(directionOf(light), light.across));
        node[u"name"] = light.name;
        node[u"extras"] = QJsonObject{
            {gltf::extrasKey, QJsonObject{{"light", exactLights[i]}, {"intensity", standIn[u"intensity"]}}}};
        builder.attachLight(node, standIn);
        builder.addRoot(node);
    }
    for (const auto& [change, names] : namesByChange) {
        constexpr int mostNamed = 12;
        const QString more = names.size() > mostNamed ? QString(" and %1 more").arg(names.size() - mostNamed) : "";
        notes << QString("%1 in other tools: %2%3.").arg(change, names.mid(0, mostNamed).join(", "), more);
    }
    if (!namesByChange.empty())
        notes << "Lampwright's add-on gives Blender the true lights.";
    gltf::writeCameras(builder, scene, project.take(u"cameras").toArray());
    if (scene.ambient.illuminance > 0)
        notes << "Other tools will not show the ambient fill.";
    if (scene.haze.density > 0)
        notes << "Other tools will not show the haze.";
    if (!scene.meters.empty() || !scene.cues.empty() || !scene.looks.empty())
        notes << "Meters, looks and cues travel in extras, which only Lampwright reads.";
    if (!scene.variants.empty())
        notes << "Only the design in use is exported, and no other variant.";

    const auto withExtras = [](const QJsonObject& ours) {
        return QJsonObject{{"extras", QJsonObject{{gltf::extrasKey, ours}}}};
    };
    const QJsonObject root = withExtras(gltf::portableRig(builder, scene, options));
    writeFile(path, builder.bytes(suffix == "glb", withExtras(project), root));
    notes.removeDuplicates();
    return notes;
}

} // namespace lampwright
