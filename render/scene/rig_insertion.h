#pragma once

#include "render/scene/scene.h"

namespace lampwright {

/// As insertItems(), and with copies of the cues, looks and layouts that go with the lights.
std::vector<Id> insertRig(Scene& scene, const Scene& items);

} // namespace lampwright
