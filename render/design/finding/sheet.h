#pragma once

#include "render/design/finding/line_index.h"
#include "render/scene/drawing.h"

#include <map>

namespace lampwright::finding {

/// A drawing in metres from the middle of its extent, as straight lines by their roles.
struct Sheet {
    Sheet() = default;
    /// Doors that are drawn open are shut, and their swings left out.
    Sheet(const Drawing& drawing, double metresPerUnit, Effort& effort);

    std::vector<Side> linesOf(std::initializer_list<LineRole> roles) const;

    dvec2 origin{0}; ///< In the drawing's units.
    std::map<LineRole, std::vector<Side>> lines;
    std::map<LineRole, std::vector<Polygon>> outlines; ///< The closed strokes.
    std::vector<Side> shutDoors;                       ///< Among the doors' lines too.
    std::vector<Drawing::Label> labels;
};

} // namespace lampwright::finding
