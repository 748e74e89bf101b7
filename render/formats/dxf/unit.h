#pragma once

#include "render/scene/drawing.h"

namespace lampwright::dxf {

/// Whether a building could be drawn so, at the unit that the file states.
bool hasPlausibleUnit(const Drawing& drawing);

/// Those of `units`, in metres, at which its size, and its doors or else its walls, are those of a building.
std::vector<double> plausibleUnits(const Drawing& drawing, std::vector<double> units);

} // namespace lampwright::dxf
