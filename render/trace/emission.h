#pragma once

#include "render/trace/source.h"

namespace lampwright {

/// Roughly how a light's intensity varies with the angle θ from its axis, to choose among lights by:
/// `omni` + `axial` · cos θ / (1 + `focus` · (1 - cos θ))², where the second term ends at `halfAngle`.
struct Lobe {
    float omni = 0;
    float axial = 0;
    float focus = 0;
    float halfAngle = glsl::PI / 2;
    float nearField = 0; ///< m²; added to the squared distance, since a large light is finite at its face.
    float flux = 0;
};

/// Sends rays out of a light of weight 1, roughly in proportion to its flux.
class Emission {
public:
    /// A sun shines on `bounds`, in the RayScene's space.
    Emission(const Source& source, const Box& bounds);

    const Lobe& lobe() const { return m_lobe; }

    /// From the centre of anything but an area light.
    Segment shoot(const Source& source, vec2 heading, const vec2& place) const;
    /// How densely those rays cross a plane that faces the arrival, for each square metre.
    float density(const Source& source, const Arrival& arrival) const;

private:
    void tabulate(const Source& source);

    Lobe m_lobe;
    std::vector<float> m_cumulative; ///< Flux over the cells of a point, spot or luminaire, from 0 to 1.
    vec3 m_windowCentre{0};          ///< A sun's rays start on this rectangle.
    vec2 m_windowHalfSize{0};
};

} // namespace lampwright
