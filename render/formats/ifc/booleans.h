#pragma once

#include "render/formats/ifc/shape.h"

namespace lampwright::ifc {

/// A shape, or a combination of others.
struct Solid {
    enum class Operation { None, Union, Intersection, Difference };

    Shape shape;
    Operation operation = Operation::None;
    std::vector<Solid> operands; ///< A difference takes all the others from the first.

    /// May be larger than what is left of it.
    Box bounds() const;
};

/// Its surface. A skin that a cut leaves is dropped if it is under `thinnest` metres thick, which should be no round
/// number that a real one might be. Sheets can be cut, but cannot cut.
Shape surfaceOf(Solid solid, double thinnest = 0.000113);

} // namespace lampwright::ifc
