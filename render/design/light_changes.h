#pragma once

#include "render/scene/light.h"

namespace lampwright {

/// Gives a light that was `before` until its type changed the flux, power and size that it had. A bulb is
/// as wide as a face is long. A sun has none of these, and only keeps them for the next change.
void carryOutputOver(const Light& before, Light& light);

/// Gives a luminaire another file, and that file's colour rendering and temperature. Where the file states no
/// temperature, one that the user chose stays.
void changeProfile(Light& light, const FileLink& profile);

/// An area light keeps its flux and its longer side. As a tube it becomes slender, and a tube unrolls to a square.
void changeShape(Light& light, AreaShape shape);

} // namespace lampwright
