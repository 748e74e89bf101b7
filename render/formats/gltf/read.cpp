#include "render/formats/gltf/read.h"

namespace lampwright::gltf {
namespace {

/// Without an unknown way of storing geometry there is nothing to show. Anything else only changes the look.
void checkExtensions(const Asset& asset, QStringList& notes)
{
    static const QStringList known{"KHR_draco_mesh_compression", "EXT_meshopt_compression", "KHR_meshopt_compression",
                                   "KHR_mesh_quantization",      "EXT_mesh_gpu_instancing", "KHR_node_visibility",
                                   "KHR_lights_punctual",        "EXT_lights_ies",          "EXT_lights_area",
                                   "KHR_texture_transform",      "EXT_texture_webp"};
    const QJsonArray required = asset.list("extensionsRequired");
    for (const QJsonArray& list : {required, asset.list("extensionsUsed")}) {
        for (const QJsonValue entry : list) {
            const QString name = entry.toString();
            if (known.contains(name) || name.startsWith("KHR_materials_"))
                continue;
            const bool isLook = name.contains("_material") || name.contains("_texture") || name.contains("_light") ||
                                name.contains("_animation");
            if (!isLook && list == required)
                throw Error(QString("it requires the extension %1, which Lampwright does not know").arg(name));
            notes << QString("The extension %1 is left out.").arg(name);
        }
    }
    if (!asset.list("animations").isEmpty())
        notes << "Animations are left out: the model stands in its rest pose.";
    if (asset.list("scenes").size() > 1)
        notes << "Of its scenes, only the one that it opens with is used.";
    QStringList variants;
    for (const QJsonValue variant : extension(asset.root(), "KHR_materials_variants").value(u"variants").toArray())
        variants << readableName(variant[u"name"]);
    if (!variants.isEmpty())
        notes << QString("Its usual materials are used, and these variants (KHR_materials_variants) are left out: %1.")
                     .arg(someNames(variants));
}

} // namespace

void Remarks::add(const Gap& gap)
{
    // A material's gaps come together, and a file can have any number of materials.
    constexpr std::ptrdiff_t recent = 32;
    if (std::find(gaps.end() - std::min(std::ssize(gaps), recent), gaps.end(), gap) == gaps.end())
        gaps.push_back(gap);
}

void Remarks::addStated(const QJsonObject& owner, const QString& material)
{
    for (const QJsonValue gap : owner[u"extras"][extrasKey][u"gaps"].toArray())
        if (const QString what = gap[u"what"].toString().simplified().left(1000); !what.isEmpty())
            add({what, material, gap[u"isMissingFile"].toBool()});
}

QString readableName(const QJsonValue& name)
{
    constexpr int longest = 120;
    return name.toString().left(longest).simplified();
}

ModelFile read(const QByteArray& bytes, ModelSource& source, ModelContent content, const Progress& progress)
{
    const Asset asset(bytes, source);
    ModelFile file;
    checkExtensions(asset, file.notes);
    const QJsonObject scene =
        asset.list("scenes").isEmpty() ? QJsonObject() : asset.item("scenes", asset.root()[u"scene"].toInt());
    const std::vector<PlacedNode> nodes = placedNodes(asset, scene, file.notes);
    Remarks remarks;
    file.model = std::make_shared<const Model>(readGeometry(asset, nodes, source, remarks, progress));
    file.notes << remarks.notes;
    if (content == ModelContent::Everything) {
        readLights(asset, nodes, scene, source, file);
        readCameras(asset, nodes, source, file);
    }
    file.notes.removeDuplicates();
    return file;
}

} // namespace lampwright::gltf
