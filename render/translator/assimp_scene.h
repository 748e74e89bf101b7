#pragma once

#include "render/translator/glb_writer.h"

#include <functional>
#include <list>

namespace lampwright {

/// What a format's reader knows better than Assimp.
struct AssimpCorrections {
    double scale = 1;
    bool hasNodeNames = true;       ///< Collada's nodes go by their names, and not their ids.
    bool hasHardCones = false;      ///< A spot ends at what Assimp takes for its inner angle.
    bool placesLooseMeshes = false; ///< A mesh that no node has is in the world's coordinates.
    QStringList meshNames;          ///< For meshes that Assimp names by their numbers.
    /// The ClassicCamera::halfExtent of the nodes of each name, in their order. Cameras without one are not read.
    std::map<QString, std::list<dvec2>> lenses;
    std::function<void(ClassicMaterial&)> material;
};

/// Has Assimp read a model of the format that `suffix` names. It sees no other file. Throws Error.
void readWithAssimp(const QString& suffix, const QByteArray& bytes, const AssimpCorrections& corrections,
                    GlbWriter& writer);

} // namespace lampwright
