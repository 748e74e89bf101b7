#include "render/formats/files.h"
#include "render/formats/gltf/read.h"
#include "render/formats/models/backed_faces.h"
#include "render/scene/limits.h"
#include "render/scene/names.h"

#include <tbb/parallel_for.h>

namespace lampwright::gltf {
namespace {

/// A mesh in one pose, with everywhere that it stands.
struct MeshUse {
    struct Placement {
        dmat4 transform;
        QString name;
    };

    Pose pose;
    std::vector<Placement> places;
};

/// By mesh, and then by the node that alone gives it its pose, or -1.
using MeshUses = std::map<std::pair<qsizetype, qsizetype>, MeshUse>;

struct UsedPrimitive {
    QString place;
    QJsonObject json;
    const MeshUse* use;
    int material;
    std::shared_ptr<const Mesh> mesh;
};

QString nameOf(const PlacedNode& node, const QJsonValue& mesh)
{
    for (const QJsonValue& name : {node.json[u"name"], mesh[u"name"]})
        if (const QString text = readableName(name); !text.isEmpty())
            return text;
    return QString("Part %1").arg(node.index + 1);
}

MeshUses meshUsesOf(const Asset& asset, const std::vector<PlacedNode>& nodes, Remarks& remarks)
{
    const QJsonArray meshes = asset.list("meshes");
    std::map<qsizetype, dmat4> joints;
    if (!asset.list("skins").isEmpty())
        for (const PlacedNode& node : nodes)
            joints[node.index] = node.transform;
    MeshUses uses;
    UniqueNames names;
    QStringList hidden;
    qint64 partCount = 0;
    for (const PlacedNode& node : nodes) {
        remarks.addStated(node.json);
        if (!node.json.contains(u"mesh"))
            continue;
        const qsizetype index = checkedIndex(node.json[u"mesh"], meshes.size(), "meshes");
        const QJsonValue mesh = meshes[index];
        const QString name = names.take(nameOf(node, mesh));
        if (!node.isVisible) {
            hidden << name;
            continue;
        }
        const bool hasOwnPose = node.json.contains(u"skin") || node.json.contains(u"weights");
        MeshUse& use = uses[{index, hasOwnPose ? node.index : -1}];
        if (use.places.empty())
            use.pose = poseOf(asset, node, mesh, joints);
        const std::vector<dmat4> instances =
            use.pose.bones.empty() ? instancesOf(asset, node) : std::vector{use.pose.frame};
        checkLimit(partCount += std::ssize(instances) * std::max<qint64>(mesh[u"primitives"].toArray().size(), 1),
                   limits::parts, "meshes");
        for (const dmat4& instance : instances)
            use.places.push_back({instance, name});
    }
    if (!hidden.isEmpty())
        remarks.notes << hiddenNote(hidden);
    return uses;
}

std::vector<UsedPrimitive> primitivesOf(const Asset& asset, const MeshUses& uses, QStringList& notes)
{
    const QJsonArray meshes = asset.list("meshes");
    std::vector<UsedPrimitive> primitives;
    for (const auto& [key, use] : uses) {
        const QJsonArray list = meshes[key.first][u"primitives"].toArray();
        for (qsizetype i = 0; i < list.size(); ++i) {
            const QJsonObject json = list[i].toObject();
            const int mode = json[u"mode"].toInt(4);
            if (mode < 4 || mode > 6 || json[u"attributes"][u"POSITION"].isUndefined())
                notes << linesNote;
            else
                primitives.push_back({QString("meshes[%1].primitives[%2]").arg(key.first).arg(i), json, &use,
                                      json[u"material"].toInt(-1)});
        }
    }
    return primitives;
}

void addParts(const UsedPrimitive& primitive, const std::shared_ptr<const Material>& material, std::vector<Part>& parts)
{
    for (auto [transform, name] : primitive.use->places) {
        const dmat3 axes(transform);
        const dvec3 normal = cross(axes[0], axes[1]) + cross(axes[1], axes[2]) + cross(axes[2], axes[0]);
        if (primitive.mesh->triangles.empty() || normal == dvec3(0))
            continue; // Scaling to nothing is a common way to hide a mesh.
        for (int axis = 0; axis < 3; ++axis)
            if (axes[axis] == dvec3(0)) // One that is flattened still needs an inverse for its normals.
                transform[axis] = dvec4(1e-6 * normal / std::sqrt(length(normal)), 0);
        parts.push_back({primitive.mesh, material, transform, name});
        const Box bounds = parts.back().bounds();
        if (!(bounds.radius() + length(bounds.centre()) < 1e15) || bounds.isEmpty())
            throw Error(primitive.place + ": its node's transform is NaN, infinite or out of range");
    }
}

} // namespace

Model readGeometry(const Asset& asset, const std::vector<PlacedNode>& nodes, ModelSource& source, Remarks& remarks,
                   const Progress& progress)
{
    const MeshUses uses = meshUsesOf(asset, nodes, remarks);
    std::vector<UsedPrimitive> primitives = primitivesOf(asset, uses, remarks.notes);
    std::map<int, double> scales;
    for (const UsedPrimitive& primitive : primitives)
        scales.try_emplace(primitive.material, std::cbrt(std::abs(determinant(primitive.use->places[0].transform))));
    if (scales.contains(-1))
        remarks.notes << "Surfaces without a material are mid grey, and reflect 50%.";
    const auto materials = readMaterials(asset, scales, source, remarks, progress.stage(0, 0.5));

    std::atomic<qint64> triangles = 0;
    std::atomic<double> done = 0;
    tbb::parallel_for(size_t(0), primitives.size(), [&](size_t i) {
        UsedPrimitive& primitive = primitives[i];
        primitive.mesh = std::make_shared<const Mesh>(within(primitive.place, [&] {
            return readPrimitive(asset, primitive.json, materials.at(primitive.material).uvSet, primitive.use->pose);
        }));
        checkLimit(triangles += std::ssize(primitive.mesh->triangles) * std::ssize(primitive.use->places),
                   limits::triangles, "triangles");
        progress.report(0.5 + (done += 0.45) / static_cast<double>(primitives.size()));
    });

    Model model;
    for (const UsedPrimitive& primitive : primitives)
        addParts(primitive, materials.at(primitive.material).material, model.parts);
    model.gaps = std::move(remarks.gaps);
    separateBackedFaces(model, progress.stage(0.95, 1));
    return model;
}

} // namespace lampwright::gltf
