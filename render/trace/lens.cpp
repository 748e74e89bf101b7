#include "render/trace/lens.h"

#include "render/scene/directions.h"

namespace lampwright {

Lens::Lens(const Camera& camera, const ivec2& size, View view)
    : m_projection(camera, size),
      m_focus(camera.focus.value_or(0)),
      m_radius(m_focus > 0 && !camera.orthographic && view == View::Lit ? camera.lensRadius : 0)
{
}

dvec2 Lens::placeAt(const vec2& u) const
{
    return m_radius * dvec2(discPoint(u));
}

dvec3 Lens::offsetOf(const dvec2& place) const
{
    return place.x * m_projection.aim.across + place.y * m_projection.aim.up;
}

Ray Lens::sightThrough(const dvec2& pixel, const dvec2& place) const
{
    const Ray chief = m_projection.rayThrough(pixel);
    const dvec3 toSharp = chief.direction * (m_focus / dot(chief.direction, m_projection.aim.direction));
    const dvec3 offset = offsetOf(place);
    const Ray ray{chief.origin + offset, normalize(toSharp - offset)};
    return {ray.at(m_projection.hiddenLength(ray)), ray.direction};
}

dvec3 Lens::apparent(const dvec3& point, const dvec2& place) const
{
    return point - offsetOf(place) * (1 - m_projection.depthOf(point) / m_focus);
}

double Lens::parallaxAt(double depth) const
{
    return isOpen() ? (1 / m_focus - 1 / std::max(depth, 1e-6)) / m_projection.pixelSize(1) : 0;
}

} // namespace lampwright
