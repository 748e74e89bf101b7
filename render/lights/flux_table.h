#pragma once

#include "render/lights/emitter.h"

namespace lampwright {

/// Roughly how a light's intensity varies with the angle θ from its aim, to choose among lights by:
/// `omni` + `axial` · cos θ / (1 + `focus` · (1 - cos θ))², where the second term ends at `halfAngle`.
struct Lobe {
    float omni = 0;
    float axial = 0;
    float focus = 0;
    float halfAngle = std::numbers::pi_v<float> / 2;
    float nearField = 0; ///< m²; added to the squared distance, since a large light is finite at its face.
    float flux = 0;
};

/// A ray that leaves a light, and stands for all of it.
struct Departure {
    vec3 offset{0}; ///< From the light's position.
    vec3 direction{0};
    vec3 flux{0};
};

/// Where a distribution's flux goes, so that rays can leave roughly in proportion to it.
class FluxTable {
public:
    explicit FluxTable(const Distribution& distribution);

    /// The emitter's distribution must be the table's.
    Lobe lobeOf(const Emitter& emitter) const;
    /// For any light but a distant one. `heading` picks the direction, and `place` the point of the body.
    Departure depart(const Emitter& emitter, vec2 heading, const vec2& place) const;

private:
    float ringVersine(int ring) const;
    float cellSolidAngle(int cell) const;
    vec3 directionInCell(int cell, const vec2& u) const;

    float m_outerVersine;
    std::vector<float> m_cumulative; ///< Over the cells, from 0 to 1. Empty where there is a formula.
    float m_flux = 1;
    float m_forwardFlux = 1;
};

} // namespace lampwright
