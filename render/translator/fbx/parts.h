#pragma once

#include "render/translator/classic.h"
#include "render/translator/fbx/document.h"

// The stages of readFbx(). They throw Error.

namespace lampwright::fbx {

/// Where a node stands, with what its children need of that.
struct Pose {
    dmat4 world{1};
    dmat4 unscaled{1};       ///< The same without `scale`.
    dvec3 scale{1};          ///< Along its own axes.
    dvec3 inheritedScale{1}; ///< The part of `scale` that came from its parent.
};

Pose poseOf(const Entity& node, const Pose& parent);

/// The pivot's offset, which moves a node's geometry and not its children.
dmat4 geometricTransformOf(const Entity& node);

struct Geometry {
    Vertices vertices;
    Faces faces;
    bool namesMaterials = false;
};

/// With its blend shapes at their weights. `uvSet` names the texture coordinates to prefer.
Geometry geometryOf(const Entity& geometry, QByteArrayView uvSet);

/// Bends a skinned geometry to where its bones stand. It is then in the world's coordinates.
void applySkin(const Entity& skin, const std::map<const Entity*, Pose>& poses, const dmat4& nodeToWorld,
               const dmat4& geometric, Geometry& geometry);

ClassicMaterial materialOf(const Entity& material, const Document& document);

/// The name of the texture coordinates that a material's colour map asks for.
QByteArrayView uvSetOf(const Entity& material);

} // namespace lampwright::fbx
