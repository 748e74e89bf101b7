#include "render/formats/gltf/read.h"
#include "render/formats/models/skin_blend.h"

#include <glm/ext.hpp>

namespace lampwright::gltf {
namespace {

void addTarget(const Asset& asset, const QJsonValue& accessor, float weight, std::vector<vec3>& values)
{
    if (accessor.isUndefined() || weight == 0 || values.empty())
        return;
    const std::vector<vec3> offsets = asset.vectors<3>(accessor);
    if (offsets.size() != values.size())
        throw Error(QString("it has %1 vertices, but a morph target has %2").arg(values.size()).arg(offsets.size()));
    for (size_t i = 0; i < values.size(); ++i)
        values[i] += weight * offsets[i];
}

SkinBlend blendOf(const StoredMesh& stored, const Pose& pose)
{
    SkinBlend blend(stored.mesh.positions.size(), pose.bones[0]);
    for (const auto& [name, joints] : stored.skin) {
        const auto weights = stored.skin.find(QString(name).replace("JOINTS", "WEIGHTS"));
        if (!name.startsWith("JOINTS") || weights == stored.skin.end())
            continue;
        for (size_t i = 0; i < std::min(joints.size(), weights->second.size()); ++i)
            for (int k = 0; k < 4; ++k)
                if (joints[i][k] >= 0 && joints[i][k] < static_cast<float>(pose.bones.size()))
                    blend.add(i, pose.bones[static_cast<size_t>(joints[i][k])], weights->second[i][k]);
    }
    return blend;
}

} // namespace

Pose poseOf(const Asset& asset, const PlacedNode& node, const QJsonValue& mesh,
            const std::map<qsizetype, dmat4>& joints)
{
    Pose pose;
    for (const QJsonValue weight : node.json[u"weights"].toArray(mesh[u"weights"].toArray()))
        pose.weights.push_back(static_cast<float>(weight.toDouble()));
    if (!node.json.contains(u"skin") || mesh[u"primitives"][0][u"attributes"][u"JOINTS_0"].isUndefined())
        return pose;
    const QJsonObject skin = asset.item("skins", node.json[u"skin"]);
    const QJsonArray indices = skin[u"joints"].toArray();
    asset.spend(indices.size() * qint64(sizeof(dmat4)));
    std::vector<dmat4> binds =
        skin.contains(u"inverseBindMatrices") ? asset.matrices(skin[u"inverseBindMatrices"]) : std::vector<dmat4>();
    binds.resize(indices.size(), dmat4(1));
    for (qsizetype i = 0; i < indices.size(); ++i) {
        const auto joint = joints.find(indices[i].toInteger(-1));
        if (joint == joints.end()) // Its bones are not in the scene, so it stays as it was bound.
            return {pose.weights};
        if (i == 0) // Only near the origin are floats precise.
            pose.frame = glm::translate(dmat4(1), dvec3(joint->second[3]));
        pose.bones.push_back(inverse(pose.frame) * joint->second * binds[i]);
    }
    return pose;
}

QStringList skinAttributes(const QJsonObject& attributes, const Pose& pose)
{
    QStringList names = pose.bones.empty() ? QStringList() : attributes.keys();
    names.removeIf([](const QString& name) { return !name.startsWith("JOINTS_") && !name.startsWith("WEIGHTS_"); });
    return names;
}

Mesh posed(StoredMesh stored, const Asset& asset, const QJsonObject& primitive, const Pose& pose)
{
    Mesh& mesh = stored.mesh;
    const QJsonArray targets = primitive[u"targets"].toArray();
    for (qsizetype i = 0; i < std::min<qsizetype>(targets.size(), std::ssize(pose.weights)); ++i) {
        addTarget(asset, targets[i][u"POSITION"], pose.weights[i], mesh.positions);
        addTarget(asset, targets[i][u"NORMAL"], pose.weights[i], mesh.normals);
    }
    if (!pose.bones.empty()) {
        asset.spend(std::ssize(mesh.positions) * qint64(sizeof(dmat4)));
        const SkinBlend blend = blendOf(stored, pose);
        for (size_t i = 0; i < mesh.positions.size(); ++i)
            mesh.positions[i] = blend.positionAt(i, mesh.positions[i]);
        for (size_t i = 0; i < mesh.normals.size(); ++i)
            mesh.normals[i] = blend.normalAt(i, mesh.normals[i]);
    }
    return std::move(mesh);
}

} // namespace lampwright::gltf
