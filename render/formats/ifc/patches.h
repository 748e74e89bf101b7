#pragma once

#include "render/formats/ifc/paints.h"
#include "render/scene/model.h"

namespace lampwright::ifc {

/// The faces of a piece that look alike.
struct Patch {
    Style style;         ///< Unset where they have none of their own.
    bool isBack = false; ///< See Coat.
    bool isPane = false; ///< Shaped as the glass of a window is.
    std::shared_ptr<const Mesh> mesh;
    dvec3 origin{0}; ///< Of the mesh in the piece, which may lie too far out for floats.
    double area = 0;
};

/// What an opening takes away, in the file's world.
struct Cutter {
    Shape shape;
    Box bounds;
};

struct BuiltPiece {
    std::vector<Patch> patches;
    QStringList unbuilt; ///< Why, for each item that is left out.
};

/// Each item of a product's body, in the file's world. Throws Error.
std::vector<Shape> worldShapesOf(const Node& product, const Relations& relations);

BuiltPiece buildPiece(const Piece& piece, const std::vector<const Cutter*>& cutters, const Coat& coat, bool findsPanes,
                      const Relations& relations);

} // namespace lampwright::ifc
