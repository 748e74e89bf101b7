#pragma once

#include "render/scene/scene.h"

namespace lampwright {

/// As stated or, where it is stated as free, what it touches.
Fixing mountOf(const Light& light, const Room& room);

/// Moved to where such a mount holds it, straight up or on to the nearest wall.
Light withMount(Light light, const Room& room, Fixing mount);

/// Slides, lowers and shrinks it until it lies within its wall.
void fitToWall(Opening& opening, const Room& room);

/// "window", or "roof light".
QString openingName(OpeningType type);

/// After any edit: rooms follow the model that they lie within, openings and mounted lights follow their room's ceiling
/// and walls, lights take the mount that they were given or moved to, and a room and its meters keep one maintenance
/// factor.
void followRooms(Scene& scene, const Scene& before);

} // namespace lampwright
