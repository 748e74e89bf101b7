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
};

/// What a reading has to own up to.
struct Remarks {
    QStringList notes;
    std::vector<Gap> gaps;

    void add(const Gap& gap);
    /// Adds the `gaps` in a node's or material's extras.
    void addStated(const QJsonObject& owner, const QString& material = {});
};

struct ReadMaterial {
    std::shared_ptr<const Material> material;
    int uvSet = 0; ///< The one set that its textures use.
};

/// The materials with these indices, -1 being glTF's default. Their images are decoded in parallel.
std::map<int, ReadMaterial> readMaterials(const Asset& asset, const std::vector<int>& indices, ModelSource& source,
                                          Remarks& remarks, const Progress& progress);

/// The triangles, strip or fan of a primitive, checked and complete.
Mesh readPrimitive(const Asset& asset, const QJsonObject& primitive, int uvSet);

/// The attributes, by the ids that `draco` gives them, and the triangles of a compressed primitive.
Mesh decodeDraco(const Asset& asset, const QJsonObject& draco, const QString& uvAttribute);

/// Adds the nodes' lights to `file`, and whatever else one of our own exports left in the scene's `extras`.
void readLights(const Asset& asset, const std::vector<PlacedNode>& nodes, const QJsonObject& scene, ModelSource& source,
                ModelFile& file);

/// On one line, and short enough for a list.
QString readableName(const QJsonValue& name);

/// A node's -Z and X axes; straight down if it is scaled to nothing.
Aim aimOfNode(const dmat4& transform);

} // namespace lampwright::gltf
