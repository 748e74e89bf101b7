#pragma once

#include "render/formats/ifc/relations.h"
#include "render/scene/geometry.h"

namespace lampwright::ifc {

/// The items with surfaces that one representation holds itself, where a product uses them.
struct Piece {
    quint64 representation = 0;
    std::vector<Node> items;
    dmat4 transform{1}; ///< Into the file's world: metres, with Z up.
    Node style;         ///< Of the mapped item that brought them here.
};

/// Whether a product is there for planning or analysis, and cannot be seen or touched.
bool isVirtual(const Node& product, const Relations& relations);

/// Whether it is an opening that the element's own shape already has, as in IFC4's Reference View.
bool isAlreadyCut(const Node& opening);

/// Whether a product without a body should have one: it encloses rooms, or has an axis or a bounding box.
bool needsBody(const Node& product);

dmat4 placementOf(const Node& product, const Relations& relations);

/// Of the product's body. None where it has none. Throws Error.
std::vector<Piece> piecesOf(const Node& product, const Relations& relations);

} // namespace lampwright::ifc
