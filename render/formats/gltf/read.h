#pragma once

#include "render/formats/gltf/asset.h"
#include "render/formats/models/model_file.h"

// The stages of reading glTF. They throw Error, without naming the file.

namespace lampwright::gltf {

ModelFile read(const QByteArray& bytes, ModelSource& source, ModelContent content, const Progress& progress);

/// A node of the file's scene.
struct PlacedNode {
    QJsonObject json;
    dmat4 transform{1};
    qsizetype index = 0;
    bool isVisible = true;
};

/// The nodes of `scene` or, where the file has none, of every tree; parents first.
std::vector<PlacedNode> placedNodes(const Asset& asset, const QJsonObject& scene, QStringList& notes);

/// The node's own transform, or one for each of its EXT_mesh_gpu_instancing copies.
std::vector<dmat4> instancesOf(const Asset& asset, const PlacedNode& node);

/// What a reading has to own up to.
struct Remarks {
    QStringList notes;
    std::vector<Gap> gaps;

    void add(const Gap& gap);
    /// Adds the `gaps` in a node's or material's extras.
    void addStated(const QJsonObject& owner, const QString& material = {});
};

/// It takes the gaps out of `remarks`.
Model readGeometry(const Asset& asset, const std::vector<PlacedNode>& nodes, ModelSource& source, Remarks& remarks,
                   const Progress& progress);

struct ReadMaterial {
    std::shared_ptr<const Material> material;
    int uvSet = 0; ///< The one set that its textures use.
};

/// The materials whose indices are in `scales`, -1 being glTF's default. A scale is that of a node that uses it.
std::map<int, ReadMaterial> readMaterials(const Asset& asset, const std::map<int, double>& scales, ModelSource& source,
                                          Remarks& remarks, const Progress& progress);

/// How a node shapes its mesh while no animation plays.
struct Pose {
    std::vector<float> weights; ///< Of the morph targets.
    std::vector<dmat4> bones;   ///< From the mesh into `frame`; empty without a skin.
    dmat4 frame{1};             ///< A skinned mesh stands here, and not at its node.
};

/// `joints` are the transforms of the nodes.
Pose poseOf(const Asset& asset, const PlacedNode& node, const QJsonValue& mesh,
            const std::map<qsizetype, dmat4>& joints);

/// A primitive as it is stored.
struct StoredMesh {
    Mesh mesh;
    std::map<QString, std::vector<vec4>> skin; ///< The JOINTS_n and WEIGHTS_n attributes, where the pose needs them.
};

/// The names of those attributes.
QStringList skinAttributes(const QJsonObject& attributes, const Pose& pose);

Mesh posed(StoredMesh stored, const Asset& asset, const QJsonObject& primitive, const Pose& pose);

/// The triangles, strip or fan of a primitive, checked and complete.
Mesh readPrimitive(const Asset& asset, const QJsonObject& primitive, int uvSet, const Pose& pose);

/// The attributes, by the ids that `draco` gives them, and the triangles of a compressed primitive.
StoredMesh decodeDraco(const Asset& asset, const QJsonObject& draco, const QString& uvAttribute, const Pose& pose);

/// Adds the nodes' lights to `file`, and whatever else one of our own exports left in the scene's `extras`.
void readLights(const Asset& asset, const std::vector<PlacedNode>& nodes, const QJsonObject& scene, ModelSource& source,
                ModelFile& file);

/// Adds the nodes' cameras to `file`, which has its model and extras. The first is also its working view.
void readCameras(const Asset& asset, const std::vector<PlacedNode>& nodes, const ModelSource& source, ModelFile& file);

/// On one line, and short enough for a list.
QString readableName(const QJsonValue& name);

/// A node's -Z and X axes; straight down if it is scaled to nothing.
Aim aimOfNode(const dmat4& transform);

} // namespace lampwright::gltf
