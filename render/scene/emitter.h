#pragma once

#include "render/scene/light.h"

namespace lampwright {

/// Where a light's light goes, with every default resolved. Fields that its type does not use keep their defaults.
///
/// A light's share of any picture or reading is its weight times something that depends on the emitter alone, so both
/// engines key their caches on this.
struct Emitter {
    LightType type = LightType::Point;
    bool shadows = true;
    dvec3 position{0};
    Aim aim;
    dvec2 size{0};           ///< Of an area light or a luminous opening.
    double radius = 0;       ///< Metres; for a sun, the tangent of half its diameter.
    double inverseRange = 0; ///< 1/m; 0 for no range.
    double halfAngle = pi;   ///< A spot's cone or an area light's spread, in radians.
    double innerAngle = pi;  ///< Where a spot's soft edge starts.
    double exponent = 0;
    std::shared_ptr<const QImage> gobo;
    std::shared_ptr<const Photometry> photometry;

    /// An area light of spread 0.
    bool isBeam() const { return type == LightType::Area && halfAngle == 0; }
    bool operator==(const Emitter&) const = default;
};

Emitter emitterOf(const Light& light);

/// RGB strength with colour, temperature, dimmer and switch applied: lux for a sun, candela for a point or spot, lumens
/// for an area light, and a factor on the file's candela for a luminaire.
dvec3 weightOf(const Light& light);

/// Half the width of a spot's gobo, one metre down its axis. The image spans the cone.
double goboHalfWidth(const Emitter& emitter);

/// The way to one point of a light.
struct LightSample {
    vec3 direction;
    float distance; ///< Infinite for a sun.
};

/// The way from a receiver to a point of the light's body, chosen evenly by `u` in the unit square: on a sun's or
/// bulb's disc, a luminous opening, or the part of an area light that shines on the receiver (give or take the corners
/// of a narrow spread). `toLight` is the light's position less the receiver's.
LightSample sampleBody(const Emitter& emitter, const vec3& toLight, const vec2& u);

} // namespace lampwright
