#pragma once

#include "render/design/surface_finder.h"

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
    const SurfaceFinder& finder() const { return m_finder; }

signals:
    void prepared();

private:
    std::vector<Object> m_objects;
    SurfaceFinder m_finder;
    bool m_building = false;
    QFutureWatcher<SurfaceFinder> m_build;
};

} // namespace lampwright
