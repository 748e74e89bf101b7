#pragma once

#include "render/scene/model.h"

namespace lampwright {

enum class Shape { Plane, Box, Sphere, Cylinder, Cone, Torus, Vase, Knot, Backdrop, Room, Bust };

/// The shape at size 1 each way, centred on its origin.
std::shared_ptr<const Mesh> meshOf(Shape shape);

} // namespace lampwright
