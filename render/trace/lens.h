#pragma once

#include "render/scene/camera.h"
#include "render/scene/picture.h"

namespace lampwright {

/// A thin lens with a round opening. Places on it are in metres along the camera's across and up.
class Lens {
public:
    /// It is a pinhole for parallel rays, and in the views that are read for their values.
    Lens(const Camera& camera, const ivec2& size, View view);

    bool isOpen() const { return m_radius > 0; }
    double radius() const { return m_radius; }
    const Projection& projection() const { return m_projection; }

    /// Evenly over the opening, for `u` in the unit square.
    dvec2 placeAt(const vec2& u) const;
    /// As Projection::sightThrough(), from that place.
    Ray sightThrough(const dvec2& pixel, const dvec2& place) const;
    /// Where a point would have to be for a pinhole to show it where that place does.
    dvec3 apparent(const dvec3& point, const dvec2& place) const;
    /// How far the pixel that shows a point moves, for each metre across or down the lens. The depth may be infinite.
    double parallaxAt(double depth) const;
    /// The radius of a point's blur circle, in pixels.
    double blurAt(double depth) const { return m_radius * std::abs(parallaxAt(depth)); }

private:
    dvec3 offsetOf(const dvec2& place) const;

    Projection m_projection;
    double m_focus;
    double m_radius;
};

} // namespace lampwright
