#pragma once

#include "render/scene/scene.h"

namespace lampwright {

/// What is wrong with `scene`, naming the item, key and value; nothing if it is valid. Items that are the same in
/// `knownGood` are not checked again.
std::optional<QString> problemWith(const Scene& scene, const Scene& knownGood = {});

} // namespace lampwright
