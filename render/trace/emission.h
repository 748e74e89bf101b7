#pragma once

#include "render/trace/sun_map.h"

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
    /// A sun sends them only to where its map says.
    Emission(const Source& source, SunMap sunMap);

    const Lobe& lobe() const { return m_lobe; }

    /// From the centre of anything but an area light.
    Segment shoot(const Source& source, vec2 heading, const vec2& place) const;
    /// How densely those rays cross a plane that faces the arrival at `position`, for each square metre.
    float density(const Source& source, const Arrival& arrival, const vec3& position) const;

private:
    void tabulate(const Source& source);

    Lobe m_lobe;
    std::vector<float> m_cumulative; ///< Flux over the cells of a point, spot or luminaire, from 0 to 1.
    SunMap m_sunMap;
};

} // namespace lampwright
