#pragma once

#include "render/scene/panorama.h"
#include "render/scene/picture.h"

namespace lampwright {

/// A small spot that gives a good part of the picture's light is taken out of it, and becomes a sun of the same flux.
Panorama panoramaOf(Picture picture);

} // namespace lampwright
