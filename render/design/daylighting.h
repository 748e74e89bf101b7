#pragma once

#include "render/scene/scene.h"

// Each of these changes the scene's sky, or adds one, and returns its id.

namespace lampwright {

/// A clear afternoon, where the scene's sun stands or else in the computer's time zone. The sky takes that sun's place.
/// The exposure is left to the metering, since a day is a hundred times as bright as most lamps.
Id addDaylight(Scene& scene);

/// The same, with that weather and its place.
Id useWeather(Scene& scene, const FileLink& weather);

/// Where other lights shine, or the exposure is fixed, it is made as bright as suits `exposure`.
Id useSurroundings(Scene& scene, const FileLink& image, double exposure);

} // namespace lampwright
