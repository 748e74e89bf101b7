#pragma once

#include "render/formats/ifc/bodies.h"
#include "render/formats/ifc/shape.h"

namespace lampwright::ifc {

/// How a file says that a surface looks.
struct Paint {
    QString name;
    std::optional<dvec3> color; ///< Linear.
    double transparency = 0;
    bool isTextured = false;
};

/// A style that cannot be read has no colour.
Paint paintOf(const Style& style);

/// What an element's material makes of the faces that have no style of their own.
struct Coat {
    Paint front;
    Paint back;
    dvec3 backwards{0}; ///< In the file's world. Faces that look this way take `back`. Zero if all are alike.
    /// The styles of its layers. Exporters give a whole wall that of one layer, which is not what its other side shows.
    std::vector<quint64> replacedStyles;
};

Coat coatOf(const Node& element, const std::vector<Piece>& pieces, const Relations& relations);

/// Whether its top is a floor and its underside a ceiling.
bool isDeck(const Node& element);

} // namespace lampwright::ifc
