#pragma once

#include "render/scene/scene.h"

namespace lampwright {

/// All that light meets: the scene's objects, then one for each room that has surfaces, with the room's id. A room that
/// has not changed keeps its meshes from call to call. Safe from any thread.
std::vector<Object> surfacesOf(const Scene& scene);

} // namespace lampwright
