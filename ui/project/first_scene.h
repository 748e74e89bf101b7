#pragma once

#include "render/formats/plans.h"

// The project that a model or a plan starts, in the editor and on the command line alike.

namespace lampwright {

bool statesRooms(const ImportedModel& model);

/// A building gets its rooms and a view into them, and any other model the scene around it. The warnings are those
/// beyond the model's own.
LoadedScene firstSceneOf(const ImportedModel& model, const Progress& progress);

/// The plan with the rooms that it shows, and all its warnings.
LoadedScene firstSceneOf(const ImportedPlan& plan, const Progress& progress);

} // namespace lampwright
