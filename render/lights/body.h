#pragma once

#include "render/lights/match.h"
#include "render/scene/geometry.h"

/// Where a light's light comes from. Lengths are in metres along the light's across and up, from its position.
namespace lampwright::body {

/// A disc in the sky.
struct Distant {
    float tangent = 0; ///< Of half its diameter.

    bool operator==(const Distant&) const = default;
};

/// All directions, from afar. It has no disc.
struct Dome : Distant {
    bool operator==(const Dome&) const = default;
};

/// It lights as a point does. Its size shows in shadows and reflections.
struct Sphere {
    float radius = 0;
    vec3 offset{0}; ///< Along the world's axes. It moves a bulb that is partly sunk clear of its mount.

    bool operator==(const Sphere&) const = default;
};

struct Rectangle {
    vec2 halfSize{0};

    bool operator==(const Rectangle&) const = default;
};

/// The ellipse with these half axes.
struct Disc {
    vec2 halfSize{0};

    bool operator==(const Disc&) const = default;
};

/// It lies along `across`, and its ends are dark.
struct Tube {
    float halfLength = 0;
    float radius = 0;
    float halfArc = std::numbers::pi_v<float>; ///< How far round from its aim it shines. The rest is sunk.

    bool operator==(const Tube&) const = default;
};

} // namespace lampwright::body

namespace lampwright {

using Body = std::variant<body::Sphere, body::Distant, body::Dome, body::Rectangle, body::Disc, body::Tube>;

} // namespace lampwright
