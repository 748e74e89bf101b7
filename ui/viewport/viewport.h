#pragma once

#include "render/raster/frame.h"
#include "ui/document.h"

#include <QOpenGLWidget>

namespace lampwright {

/// Shows the document's scene with its lights and gizmos, and turns mouse and key input into navigation and edits.
class Viewport : public QOpenGLWidget {
    Q_OBJECT

public:
    explicit Viewport(Document& document, QWidget* parent = nullptr);

    /// For the View menu and the toolbar: framing, standard views, grid, light symbols. A null entry is a separator.
    QList<QAction*> viewActions() const;
    /// For the toolbar and the Tools menu: the gizmo modes and snapping. A null entry is a separator.
    QList<QAction*> toolActions() const;

    /// What the engine was last asked to draw.
    const FrameRequest& request() const;
    /// The picture on screen.
    const Frame& frame() const;
    /// Whether that picture is the refined one of the current scene.
    bool isSettled() const;

    /// The surface under a point of the widget, or else the ground or the target's depth: where new things go.
    dvec3 pointAt(const QPointF& position) const;

signals:
    void frameShown();
    /// What the mouse would do now, or the value being dragged, for the status bar.
    void hintChanged(const QString& hint);
};

} // namespace lampwright
