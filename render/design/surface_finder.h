#pragma once

#include "render/rays/ray_scene.h"

namespace lampwright {

/// Finds a scene's surfaces by rays, so that imported models serve as shapes do. Cheap to copy.
class SurfaceFinder {
public:
    /// Finds nothing.
    SurfaceFinder() = default;
    /// Takes a moment for a large model.
    explicit SurfaceFinder(const std::vector<Object>& objects);

    std::optional<Pick> pick(const Ray& ray) const { return m_rays ? m_rays->pick(ray) : std::nullopt; }
    /// As pick(), and hidden parts count too.
    std::optional<Pick> meet(const Ray& ray) const { return m_rays ? m_rays->pick(ray, Sight::Fitter) : std::nullopt; }
    /// The first surface on the way from a point, which may itself lie on one, before `to`.
    std::optional<Pick> between(const dvec3& from, const dvec3& to) const;
    const Box& bounds() const { return m_bounds; }

private:
    std::shared_ptr<const RayScene> m_rays;
    Box m_bounds;
};

} // namespace lampwright
