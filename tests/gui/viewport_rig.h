#pragma once

#include "tests/support/compare.h"
#include "ui/viewport/gizmos/handle.h"
#include "ui/viewport/viewport.h"

namespace lampwright::test {

/// A 10 × 10 m floor and a ball of 1 m on its middle, seen from the front right. It has no lights.
Scene ballOnFloor();

/// Shines at the origin.
Light lightNamed(const QString& name, LightType type, const dvec3& position);

/// A viewport in a window of its own, driven as the window system would drive it.
class ViewportRig {
public:
    explicit ViewportRig(Scene scene);

    Document document;
    Viewport view{document};

    const Scene& scene() const { return document.scene(); }
    const Camera& camera() const { return scene().camera; }
    const Light& light(size_t index = 0) const { return scene().lights.at(index); }
    int undoSteps() { return document.undoStack().index(); }
    /// Waits for the refined picture.
    [[nodiscard]] bool settle();

    /// The pixel that shows the point.
    QPoint pixelOf(const dvec3& point) const;
    /// The point of a surface that the middle of the pixel shows.
    Pick surfaceAt(const QPoint& pixel) const;
    /// A point of the named handle, that fraction along its path.
    dvec3 onHandle(const QString& name, double fraction = 0.5) const;

    void hover(const QPoint& pixel, Qt::KeyboardModifiers modifiers = {});
    void press(const QPoint& pixel, Qt::KeyboardModifiers modifiers = {}, Qt::MouseButton button = Qt::LeftButton);
    void release(Qt::KeyboardModifiers modifiers = {}, Qt::MouseButton button = Qt::LeftButton);
    void click(const QPoint& pixel, Qt::KeyboardModifiers modifiers = {});
    void drag(const QPoint& from, const QPoint& to, Qt::KeyboardModifiers modifiers = {},
              Qt::MouseButton button = Qt::LeftButton);
    /// Drags the named handle's middle by that much in the world.
    void dragHandle(const QString& name, const dvec3& travel, Qt::KeyboardModifiers modifiers = {});
    void wheel(const QPoint& pixel, int notches);
    void key(Qt::Key key, Qt::KeyboardModifiers modifiers = {});

private:
    QPoint m_pixel;
};

double degreesBetween(const dvec3& a, const dvec3& b);

} // namespace lampwright::test
