#include "ui/viewport/pick_surfaces.h"

#include "render/scene/thread_priority.h"

#include <QtConcurrentRun>

namespace lampwright {

PickSurfaces::PickSurfaces()
{
    connect(&m_build, &QFutureWatcherBase::finished, this, [this] {
        m_rays = m_build.result();
        m_bounds = boundsOf(m_rays->parts());
        m_building = false;
        emit prepared();
    });
}

PickSurfaces::~PickSurfaces()
{
    m_build.waitForFinished();
}

void PickSurfaces::prepare(const std::vector<Object>& objects)
{
    if (sameSurfaces(objects, m_objects))
        return;
    m_objects = objects;
    m_building = true;
    m_build.setFuture(QtConcurrent::run([objects] {
        yieldToWindow();
        return RayScene::of(objects);
    }));
}

void PickSurfaces::dropStale()
{
    if (!m_building)
        return;
    m_rays.reset();
    m_bounds = {};
}

std::optional<Pick> PickSurfaces::between(const dvec3& from, const dvec3& to) const
{
    const double span = distance(from, to);
    if (span == 0)
        return {};
    const double clearance = 1e-3 * span;
    const dvec3 direction = (to - from) / span;
    const std::optional<Pick> hit = pick({from + clearance * direction, direction});
    return hit && distance(from, hit->position) < span - clearance ? hit : std::nullopt;
}

} // namespace lampwright
