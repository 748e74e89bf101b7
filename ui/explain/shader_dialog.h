#pragma once

#include "render/scene/light.h"

namespace lampwright {

class Workbench;

/// The GLSL that draws that light in the viewport, specialised and flag-steered, with the time that each takes.
void showShaderOf(Workbench& workbench, const Light& light);

} // namespace lampwright
