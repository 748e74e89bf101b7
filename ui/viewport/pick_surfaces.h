#pragma once

#include "render/rays/ray_scene.h"

#include <QFutureWatcher>

namespace lampwright {

/// The scene's triangles for picking. They are prepared off the GUI thread, and until then the last ones answer.
class PickSurfaces : public QObject {
    Q_OBJECT

public:
    PickSurfaces();
    ~PickSurfaces() override;

    /// Costs nothing where the surfaces are the same as before.
    void prepare(const std::vector<Object>& objects);
    /// Stops the last surfaces from answering, as when they are those of another project.
    void dropStale();
    bool isCurrent() const { return !m_building; }

    std::optional<Pick> pick(const Ray& ray) const { return m_rays ? m_rays->pick(ray) : std::nullopt; }
    /// The first surface on the way from a point, which may itself lie on one, before `to`.
    std::optional<Pick> between(const dvec3& from, const dvec3& to) const;
    const Box& bounds() const { return m_bounds; }

signals:
    void prepared();

private:
    std::vector<Object> m_objects;
    std::shared_ptr<const RayScene> m_rays;
    Box m_bounds;
    bool m_building = false;
    QFutureWatcher<std::shared_ptr<const RayScene>> m_build;
};

} // namespace lampwright
