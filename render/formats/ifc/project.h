#pragma once

#include "render/formats/ifc/step.h"
#include "render/scene/geometry.h"

namespace lampwright::ifc {

/// In metres, where the project's unit of length is not metric; else 1. Throws Error.
double customaryUnitOf(const StepFile& file);

/// Gives `file` the units of its IfcProject. False where that states no unit of length. Throws Error.
bool readUnits(StepFile& file, const Node& project);

/// From the file's world to the model's coordinates, with Y up. A map conversion is not applied. Throws Error.
dmat4 frameOfModel(const Node& project);

/// Degrees clockwise, seen from above, from the model's -Z to true north.
double trueNorthOf(const Node& project);

} // namespace lampwright::ifc
