#pragma once

#include "render/scene/emitter.h"
#include "render/trace/vertex.h"

namespace lampwright {

/// Light that arrives along one direction, for a light of weight 1 and before shadows.
struct Arrival {
    vec3 direction{0}; ///< Towards the light.
    float distance = 0;
    vec3 illuminance{0}; ///< On a surface that faces it; where it was sampled, divided by the sample's density.
};

/// An emitter in a RayScene's space. Every `toLight` is its position less the receiver's.
struct Source {
    Source(const Emitter& shape, const dvec3& origin);

    /// Whether the light is spread over a rectangle. Any other is shaded along a single direction.
    bool isPanel() const { return emitter.type == LightType::Area && !emitter.isBeam(); }
    /// Whether its shadows have a penumbra.
    bool isSoft() const { return isPanel() || (emitter.type != LightType::Area && hasBody); }

    /// The RGB candela of a point, spot or luminaire along a unit vector given in `axes`.
    vec3 intensity(const vec3& local) const;

    /// All the light of anything but a panel.
    Arrival fromCentre(const vec3& toLight) const;
    /// The light of a panel, as if all of it came from a point chosen by `u`. With a vertex, directions that it
    /// reflects strongly are favoured where that helps.
    Arrival fromPanel(const vec3& toLight, vec2 u, const Vertex* vertex = nullptr) const;

    /// The exact RGB lux before shadows.
    vec3 illuminance(const vec3& toLight, const vec3& normal) const;

    /// The ray from `start` that decides whether an arrival is shadowed. `u` picks a point of a soft light's body.
    Segment shadowRay(const vec3& start, const vec3& toLight, const Arrival& arrival, const vec2& u) const;

    Emitter emitter;
    vec3 position;
    glm::mat3 axes; ///< Across, up and direction.
    vec2 halfSize;
    float area;
    vec2 spread;        ///< The sine and cosine of the half angle.
    float outerVersine; ///< Of the half angle.
    float innerVersine;
    float goboWidth;
    bool hasBody;
};

} // namespace lampwright
