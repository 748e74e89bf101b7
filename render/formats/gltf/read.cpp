#include "render/formats/gltf/read.h"

#include "render/formats/files.h"
#include "render/scene/limits.h"
#include "render/scene/names.h"

#include <glm/ext.hpp>
#include <tbb/parallel_for.h>

namespace lampwright::gltf {
namespace {

dmat4 composed(const dvec3& translation, const dvec4& rotation, const dvec3& size)
{
    const glm::dquat turn = normalize(glm::dquat(rotation.w, rotation.x, rotation.y, rotation.z));
    return scale(translate(dmat4(1), translation) * mat4_cast(turn), size);
}

dmat4 localTransform(const QJsonObject& node)
{
    if (!node.contains(u"matrix"))
        return composed(toVector(node[u"translation"], dvec3(0)), toVector(node[u"rotation"], dvec4(0, 0, 0, 1)),
                        toVector(node[u"scale"], dvec3(1)));
    const QJsonArray numbers = node[u"matrix"].toArray();
    dmat4 matrix(1);
    for (int column = 0; column < 4; ++column)
        for (int row = 0; row < 3; ++row)
            matrix[column][row] = numbers[4 * column + row].toDouble();
    return matrix;
}

void checkTransformKeys(const QJsonObject& node)
{
    for (const auto& [key, count] : {std::pair(u"matrix", 16), {u"translation", 3}, {u"rotation", 4}, {u"scale", 3}}) {
        const QJsonArray numbers = node[key].toArray();
        if (node.contains(key) &&
            (numbers.size() != count ||
             !std::all_of(numbers.begin(), numbers.end(), [](const QJsonValue& number) { return number.isDouble(); })))
            throw Error(QString("\"%1\" must be a list of %2 numbers").arg(key).arg(count));
    }
}

/// Each node's parent, or -1. Throws where the nodes are not a forest.
std::vector<qsizetype> parentsOf(const QJsonArray& nodes)
{
    std::vector<qsizetype> parents(nodes.size(), -1);
    for (qsizetype i = 0; i < nodes.size(); ++i) {
        for (const QJsonValue index : nodes[i][u"children"].toArray()) {
            const qsizetype child = checkedIndex(index, nodes.size(), "nodes");
            if (std::exchange(parents[child], i) >= 0)
                throw Error(QString("nodes[%1] is a child twice over, in a cycle or of two parents").arg(child));
        }
    }
    std::vector<qsizetype> reachedFrom(nodes.size(), -1);
    for (qsizetype start = 0; start < nodes.size(); ++start) {
        qsizetype at = start;
        for (; at >= 0 && reachedFrom[at] < 0; at = parents[at])
            reachedFrom[at] = start;
        if (at >= 0 && reachedFrom[at] == start)
            throw Error(QString("nodes[%1] is its own ancestor, in a cycle").arg(at));
    }
    return parents;
}

/// The visible nodes of `scene` or, where the file has none, of every tree; parents first.
std::vector<PlacedNode> placedNodes(const Asset& asset, const QJsonObject& scene)
{
    const QJsonArray nodes = asset.list("nodes");
    checkLimit(nodes.size(), limits::parts, "nodes");
    const std::vector<qsizetype> parents = parentsOf(nodes);
    std::vector<std::pair<qsizetype, dmat4>> waiting;
    const auto await = [&](const QJsonArray& indices, const dmat4& transform) {
        for (qsizetype i = indices.size(); i-- > 0;)
            waiting.emplace_back(checkedIndex(indices[i], nodes.size(), "nodes"), transform);
    };
    await(scene[u"nodes"].toArray(), dmat4(1));
    if (asset.list("scenes").isEmpty())
        for (qsizetype i = nodes.size(); i-- > 0;)
            if (parents[i] < 0)
                waiting.emplace_back(i, dmat4(1));

    std::vector<PlacedNode> placed;
    std::vector<bool> isSeen(nodes.size());
    while (!waiting.empty()) {
        const auto [index, parent] = waiting.back();
        waiting.pop_back();
        const QJsonObject node = nodes[index].toObject();
        if (isSeen[index] || !extension(node, "KHR_node_visibility").value(u"visible").toBool(true))
            continue;
        isSeen[index] = true;
        within(QString("nodes[%1]").arg(index), [&] { checkTransformKeys(node); });
        placed.push_back({node, parent * localTransform(node), index});
        await(node[u"children"].toArray(), placed.back().transform);
    }
    return placed;
}

/// The node's own transform, or one for each of its EXT_mesh_gpu_instancing copies.
std::vector<dmat4> instancesOf(const Asset& asset, const PlacedNode& node)
{
    const QJsonObject attributes = extension(node.json, "EXT_mesh_gpu_instancing").value(u"attributes").toObject();
    const auto moves =
        attributes.contains(u"TRANSLATION") ? asset.vectors<3>(attributes[u"TRANSLATION"]) : std::vector<vec3>();
    const auto turns =
        attributes.contains(u"ROTATION") ? asset.vectors<4>(attributes[u"ROTATION"]) : std::vector<vec4>();
    const auto sizes = attributes.contains(u"SCALE") ? asset.vectors<3>(attributes[u"SCALE"]) : std::vector<vec3>();
    const size_t count = std::max({moves.size(), turns.size(), sizes.size(), size_t(1)});
    checkLimit(static_cast<qint64>(count), limits::parts, "instances");
    std::vector<dmat4> transforms;
    transforms.reserve(count);
    for (size_t i = 0; i < count; ++i)
        transforms.push_back(node.transform * composed(i < moves.size() ? moves[i] : vec3(0),
                                                       i < turns.size() ? turns[i] : vec4(0, 0, 0, 1),
                                                       i < sizes.size() ? sizes[i] : vec3(1)));
    return transforms;
}

struct Placement {
    dmat4 transform;
    QString name;
};

/// A primitive with everywhere that its mesh stands.
struct UsedPrimitive {
    QString place;
    QJsonObject json;
    const std::vector<Placement>* places;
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

Model readGeometry(const Asset& asset, const std::vector<PlacedNode>& nodes, ModelSource& source, Remarks& remarks,
                   const Progress& progress)
{
    QStringList& notes = remarks.notes;
    UniqueNames names;
    const QJsonArray meshes = asset.list("meshes");
    std::map<qsizetype, std::vector<Placement>> placesByMesh;
    qint64 partCount = 0;
    for (const PlacedNode& node : nodes) {
        remarks.addStated(node.json);
        if (!node.json.contains(u"mesh"))
            continue;
        const qsizetype mesh = checkedIndex(node.json[u"mesh"], meshes.size(), "meshes");
        const std::vector<dmat4> instances = instancesOf(asset, node);
        checkLimit(partCount +=
                   std::ssize(instances) * std::max<qint64>(meshes[mesh][u"primitives"].toArray().size(), 1),
                   limits::parts, "meshes");
        const QString name = names.take(nameOf(node, meshes[mesh]));
        for (const dmat4& instance : instances)
            placesByMesh[mesh].push_back({instance, name});
    }

    std::vector<UsedPrimitive> primitives;
    std::vector<int> materialIndices;
    for (const auto& [mesh, places] : placesByMesh) {
        const QJsonArray list = meshes[mesh][u"primitives"].toArray();
        for (qsizetype i = 0; i < list.size(); ++i) {
            const QJsonObject json = list[i].toObject();
            const int mode = json[u"mode"].toInt(4);
            if (mode < 4 || mode > 6 || json[u"attributes"][u"POSITION"].isUndefined()) {
                notes << "Points and lines are left out, since they have no surface to light.";
                continue;
            }
            if (json.contains(u"targets"))
                notes << "Morph targets are left out.";
            materialIndices.push_back(json[u"material"].toInt(-1));
            primitives.push_back(
                {QString("meshes[%1].primitives[%2]").arg(mesh).arg(i), json, &places, materialIndices.back()});
        }
    }

    const auto materials = readMaterials(asset, materialIndices, source, remarks, progress.stage(0, 0.5));
    std::atomic<qint64> triangles = 0;
    std::atomic<double> done = 0;
    tbb::parallel_for(size_t(0), primitives.size(), [&](size_t i) {
        UsedPrimitive& primitive = primitives[i];
        primitive.mesh = std::make_shared<const Mesh>(within(primitive.place, [&] {
            return readPrimitive(asset, primitive.json, materials.at(primitive.material).uvSet);
        }));
        checkLimit(triangles += std::ssize(primitive.mesh->triangles) * std::ssize(*primitive.places),
                   limits::triangles, "triangles");
        progress.report(0.5 + (done += 0.5) / static_cast<double>(primitives.size()));
    });

    Model model;
    for (const UsedPrimitive& primitive : primitives) {
        for (auto [transform, name] : *primitive.places) {
            const dmat3 axes(transform);
            const dvec3 normal = cross(axes[0], axes[1]) + cross(axes[1], axes[2]) + cross(axes[2], axes[0]);
            if (primitive.mesh->triangles.empty() || normal == dvec3(0))
                continue; // Scaling to nothing is a common way to hide a mesh.
            for (int axis = 0; axis < 3; ++axis)
                if (axes[axis] == dvec3(0)) // One that is flattened still needs an inverse for its normals.
                    transform[axis] = dvec4(1e-6 * normal / std::sqrt(length(normal)), 0);
            model.parts.push_back({primitive.mesh, materials.at(primitive.material).material, transform, name});
            const Box bounds = model.parts.back().bounds();
            if (!(bounds.radius() + length(bounds.centre()) < 1e15) || bounds.isEmpty())
                throw Error(primitive.place + ": its node's transform is NaN, infinite or out of range");
        }
    }
    return model;
}

std::optional<Camera> readCamera(const Asset& asset, const std::vector<PlacedNode>& nodes, const Box& bounds,
                                 QStringList& notes)
{
    const auto hasCamera = [](const PlacedNode& node) { return node.json.contains(u"camera"); };
    const auto node = std::ranges::find_if(nodes, hasCamera);
    if (node == nodes.end())
        return {};
    if (std::ranges::count_if(nodes, hasCamera) > 1)
        notes << "Only the first of its cameras is used.";
    const QJsonObject json = asset.item("cameras", node->json[u"camera"]);
    const Aim aim = aimOfNode(node->transform);
    Camera camera{.position = node->transform[3]};
    const double distance =
        std::max({dot(bounds.centre() - camera.position, aim.direction), bounds.radius() / 2, 0.01});
    camera.target = camera.position + distance * aim.direction;
    const bool isLevel = std::abs(aim.across.y) < 1e-5 && aim.up.y > 1e-3;
    if (!isLevel)
        camera.up = aim.up;
    camera.orthographic = json[u"type"] == "orthographic";
    const double fov = camera.orthographic
                           ? 2 * std::atan(std::abs(json[u"orthographic"][u"ymag"].toDouble()) / distance)
                           : json[u"perspective"][u"yfov"].toDouble();
    if (fov > 0)
        camera.fov = std::min(fov < pi ? glm::degrees(fov) : fov, 179.0); // Some exporters write degrees.
    if (!(length(camera.position) + distance < 1e9)) {
        notes << "Its camera is too far away to use.";
        return {};
    }
    return camera;
}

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
    if (!asset.list("animations").isEmpty() || !asset.list("skins").isEmpty())
        notes << "Animations and skins are left out: the model stands in its rest pose.";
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

Aim aimOfNode(const dmat4& transform)
{
    const dvec3 direction = -transform[2];
    return std::isnormal(length(direction)) ? aimOf(direction, dvec3(transform[0])) : Aim();
}

ModelFile read(const QByteArray& bytes, ModelSource& source, ModelContent content, const Progress& progress)
{
    const Asset asset(bytes, source);
    ModelFile file;
    checkExtensions(asset, file.notes);
    const QJsonObject scene =
        asset.list("scenes").isEmpty() ? QJsonObject() : asset.item("scenes", asset.root()[u"scene"].toInt());
    const std::vector<PlacedNode> nodes = placedNodes(asset, scene);
    Remarks remarks;
    Model model = readGeometry(asset, nodes, source, remarks, progress);
    model.gaps = std::move(remarks.gaps);
    file.notes << remarks.notes;
    file.model = std::make_shared<const Model>(std::move(model));
    file.camera = readCamera(asset, nodes, boundsOf(file.model->parts), file.notes);
    if (content == ModelContent::Everything)
        readLights(asset, nodes, scene, source, file);
    file.notes.removeDuplicates();
    return file;
}

} // namespace lampwright::gltf
