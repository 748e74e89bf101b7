#pragma once

#include "render/scene/scene.h"

namespace lampwright {

/// Keeps the models of a version 1 project where they stood.
void upgradeFromVersionOne(Scene& scene, QStringList& warnings);

} // namespace lampwright
