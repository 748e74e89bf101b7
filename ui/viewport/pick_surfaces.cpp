#include "ui/viewport/pick_surfaces.h"

#include "render/scene/thread_priority.h"

#include <QtConcurrentRun>

namespace lampwright {

PickSurfaces::PickSurfaces()
{
    connect(&m_build, &QFutureWatcherBase::finished, this, [this] {
        m_finder = m_build.result();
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
        return SurfaceFinder(objects);
    }));
}

void PickSurfaces::dropStale()
{
    if (m_building)
        m_finder = {};
}

} // namespace lampwright
