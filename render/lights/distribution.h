#pragma once

#include "render/lights/baffle.h"
#include "render/lights/match.h"
#include "render/lights/sky_map.h"
#include "render/scene/photometry.h"

#include <QImage>

#include <memory>

/// Where the light from each point of a body goes. Angles are in radians from the way that the point faces.
namespace lampwright::distribution {

/// One candela every way.
struct Even {
    bool operator==(const Even&) const = default;
};

/// One candela on the axis, fading to the edge.
struct Cone {
    double halfAngle = 0;
    float innerVersine = 0; ///< 1 - cos, where the soft edge starts.
    float outerVersine = 0;
    float exponent = 0;
    float goboHalfWidth = 0; ///< One metre down the axis. The image spans the cone.
    std::shared_ptr<const QImage> gobo;
    Baffle baffle;

    bool operator==(const Cone&) const = default;
};

/// One lumen, equally bright from every direction within the half angle.
struct Spread {
    double halfAngle = pi / 2;
    float sine = 1;
    float cosine = 0;
    Baffle baffle; ///< Takes from that.

    bool isNarrow() const { return cosine > 0; }
    bool operator==(const Spread&) const = default;
};

/// Along the aim alone: one lux from a distant body, one lumen from a face.
struct Parallel {
    bool operator==(const Parallel&) const = default;
};

/// The candela of a maker's table.
struct Profile {
    std::shared_ptr<const Photometry> photometry;

    /// The angle over which it changes much, from 0.15 for a narrow beam to 1 for a diffuser.
    float detail() const { return std::clamp(static_cast<float>(photometry->detail), 0.15F, 1.0F); }
    bool operator==(const Profile&) const = default;
};

/// A dome's luminance. Its directions are the scene's, and point at the sky.
struct Sky {
    std::shared_ptr<const SkyMap> map;
    glm::mat3 turn{1}; ///< From the map's space to the scene's.

    vec3 luminanceFrom(const vec3& direction) const { return map->luminanceFrom(direction * turn); }
    vec3 sample(const vec2& u) const { return turn * map->sample(u); }
    float density(const vec3& direction) const { return map->density(direction * turn); }
    bool operator==(const Sky& other) const { return *map == *other.map && turn == other.turn; }
};

} // namespace lampwright::distribution

namespace lampwright {

using Distribution = std::variant<distribution::Even, distribution::Cone, distribution::Spread, distribution::Parallel,
                                  distribution::Profile, distribution::Sky>;

/// RGB candela along a unit vector whose z is the way that the point faces. A parallel beam and a sky have none.
vec3 intensityOf(const Distribution& distribution, const vec3& local);

/// Its grid and barn doors; null without either.
const Baffle* baffleIn(const Distribution& distribution);

/// The angle beyond which it gives nothing.
double widestAngleOf(const Distribution& distribution);

} // namespace lampwright
