#pragma once

#include "render/formats/ifc/shape.h"

namespace lampwright::ifc {

/// One connected piece of a cross-section, in the plane z = 0. Its loops do not repeat their first point.
struct Region {
    std::vector<Path> loops; ///< The outer one first and counter-clockwise; holes run clockwise.
    bool isOpen = false;     ///< Then it is one line, which sweeps a sheet.
};

using Section = std::vector<Region>;

Region regionWithin(std::vector<Path> loops);
/// A disc, or a ring where `inner` is above 0.
Region ringOf(double outer, double inner = 0);

/// Of any IfcProfileDef.
Section sectionOf(const Node& profile);

} // namespace lampwright::ifc
