#pragma once

#include <glm/glm.hpp>

/// The formulas that the shaders and the C++ engine share. Their files are both GLSL and C++.
namespace lampwright::glsl {

using namespace glm;
using std::abs;
using std::cos;
using std::pow;
using std::sin;
using std::sqrt;

#define SHARED inline
#include "shaders/common.glsl"

#include "shaders/area.glsl"
#include "shaders/display.glsl"
#include "shaders/falloff.glsl"
#include "shaders/material.glsl"

#include "shaders/face.glsl"
#include "shaders/glass.glsl"
#include "shaders/modifiers.glsl"
#include "shaders/surroundings.glsl"

#include "shaders/classic.glsl"
#undef SHARED

} // namespace lampwright::glsl
