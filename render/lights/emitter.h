#pragma once

#include "render/lights/body.h"
#include "render/lights/distribution.h"
#include "render/lights/face_image.h"
#include "render/scene/light.h"

namespace lampwright {

/// Light that arrives along one direction, before shadows.
struct Arrival {
    vec3 direction{0}; ///< Towards the light.
    float distance = 0;
    vec3 illuminance{0};     ///< On a surface that faces it; where it was sampled, divided by `density`.
    float density = 0;       ///< Of sample(), for each steradian. 0 where there is only this one direction.
    float angularRadius = 0; ///< Of a round light that arrives along one direction, for its highlight.
};

/// Where to aim a shadow ray.
struct ShadowTarget {
    vec3 direction{0};
    float distance = 0;
    float weight = 1; ///< Beside a receiver's other targets.
};

/// A point of a body, which can stand for all of it.
struct BodyPoint {
    vec3 offset{0};    ///< From the light's position.
    glm::mat3 axes{1}; ///< Its distribution's.
    vec3 glow{1};      ///< The face's image there.
};

/// The narrow gloss of a receiver. It takes the light from a direction roughly as (1 + q²)^-2, where q is that
/// direction's product with `slopes`.
struct GlossLobe {
    vec3 axis;
    glm::mat2x3 slopes; ///< At right angles to the axis, and each 1 over the lobe's width that way.
    float share = 1;    ///< Of the samples, which are to follow it.
};

/// A light of weight 1 as every engine and tool sees it: a body times a distribution.
///
/// A light's share of any picture or reading is its weight times something that depends on the emitter alone, so caches
/// are keyed on this. Every `toLight` is its position less the receiver's, every `u` lies in the unit square, and other
/// vectors have unit length.
struct Emitter {
    dvec3 position{0};
    Aim aim;
    glm::mat3 axes{aim.across, aim.up, aim.direction}; ///< The aim, in floats.
    Body body;
    Distribution distribution;
    float inverseRange = 0; ///< 1/m; 0 for no range.
    bool shadows = true;
    std::shared_ptr<const FaceImage> image; ///< Null for an even face.
    std::optional<QList<Id>> only;          ///< The objects that it lights; absent, all.

    bool lights(Id object) const { return !only || only->contains(object); }
    /// Its image at the point of its face that lies `offset` from its position.
    vec3 glowAt(const vec3& offset) const;
    bool isDistant() const { return std::holds_alternative<body::Distant>(body) || sky() != nullptr; }
    /// Null unless it is a dome.
    const distribution::Sky* sky() const { return std::get_if<distribution::Sky>(&distribution); }
    bool isParallel() const { return std::holds_alternative<distribution::Parallel>(distribution); }
    /// Whether a receiver gets its light from many directions, so that it must be summed or sampled.
    bool isExtended() const { return !isParallel() && !std::holds_alternative<body::Sphere>(body); }
    /// Whether its shadows have a penumbra.
    bool isSoft() const;

    /// The angle from its aim beyond which it gives nothing, in radians.
    double widestAngle() const;
    /// How far from its position light can start, in any direction or in one.
    float extent() const;
    float extentAlong(const vec3& direction) const;
    /// Of a disc that covers as much of the receiver's view, in radians. A parallel beam covers none.
    float angularRadius(const vec3& toLight) const;

    /// RGB candela from afar, along a vector given in `axes`.
    vec3 intensity(const vec3& local) const;
    /// The exact RGB lux before shadows.
    vec3 illuminance(const vec3& toLight, const vec3& normal) const;

    /// All its light, as if it came along one direction. Only an extended light heeds `u`.
    Arrival sample(const vec3& toLight, const vec2& u) const;
    /// The same, but mostly from the part that the lobe sees. For a light with a face.
    Arrival sample(const vec3& toLight, const GlossLobe& lobe, const vec2& u) const;
    /// What the plain sample() gives when it picks that direction. For an extended light.
    Arrival along(const vec3& toLight, const vec3& direction) const;
    /// The weighted mean of these targets' visibility is the part of illuminance() that arrives.
    ShadowTarget shadowTarget(const vec3& toLight, const vec2& u) const;

    /// Evenly over the body, whatever the receiver. A sphere is the disc that it shows along `heading`.
    BodyPoint pointOn(const vec2& u, const vec3& heading) const;
    /// All its light, as if it came from that point.
    Arrival from(const BodyPoint& point, const vec3& toLight) const;

    bool operator==(const Emitter&) const = default;
};

/// For a sky, its dome alone: see withSuns().
Emitter emitterOf(const Light& light);

/// RGB strength with colour, temperature, dimmer and switch applied: lux for a sun, candela for a point or spot, lumens
/// for an area light, a factor on the file's candela for a luminaire, and one on its SkyMap for a sky.
dvec3 weightOf(const Light& light);

} // namespace lampwright
