#pragma once

#include "render/raster/frame.h"
#include "ui/document.h"
#include "ui/viewport/repaint_gate.h"

#include <QOpenGLWidget>
#include <QTimer>

class QActionGroup;
class QLabel;

namespace lampwright {

class LiveRenderer;
class Overlay;
class Presenter;
class Tool;
class ViewController;
struct Pointer;
struct ToolContext;

/// Shows the document's scene with its lights and gizmos, and turns mouse and key input into navigation and edits.
class Viewport : public QOpenGLWidget {
    Q_OBJECT

public:
    explicit Viewport(Document& document, QWidget* parent = nullptr);
    ~Viewport() override;

    /// For the View menu and the toolbar: framing, standard views, grid, light symbols. A null entry is a separator.
    QList<QAction*> viewActions() const { return m_viewActions; }
    /// For the toolbar and the Tools menu: the gizmo modes, snapping, and the tools that point at a result. A null
    /// entry is a separator.
    QList<QAction*> toolActions() const { return m_toolActions; }

    /// What the engine was last asked to draw.
    const FrameRequest& request() const { return m_request; }
    /// The picture on screen.
    const Frame& frame() const { return m_frame; }
    /// The EV100 of that picture; nothing before the first one, and in false colour.
    std::optional<double> shownExposure() const;
    /// The scene's own EV100 or, where its lights show on something, the metered one.
    double exposureForNewLights() const;
    /// Whether the picture is the refined one of the current scene.
    bool isSettled() const;
    /// Whether it is of the last request, however rough.
    bool isCurrent() const { return m_requestNumber != 0 && m_frame.request == m_requestNumber; }
    /// Whether tools see the present surfaces. Those of a large model take a moment.
    bool canPick() const;
    /// Whether a message says why there is no picture.
    bool hasFailed() const;
    bool showsBounce() const { return m_frame.hasBounce; }

    /// The surface under a point of the widget, or else the ground or the target's depth: where new things go.
    dvec3 pointAt(const QPointF& position) const;

    /// The projection, surfaces and selection as tools see them now.
    ToolContext toolContext() const;
    /// Gives the left button to `tool` while the returned action is checked. The caller shows the action somewhere.
    QAction* addTool(std::unique_ptr<Tool> tool, const QString& text, const QIcon& icon, const QKeySequence& shortcut);
    /// Back to the gizmo that was last used.
    void leaveTool();
    /// Through that light or named camera; 0 returns to the working view.
    void lookThrough(Id item);
    /// The named camera that is looked through, or null.
    const NamedCamera* viewedCamera() const;
    /// That one, or else the one last selected or looked through, or else the first. Null where there is none.
    const NamedCamera* cameraInHand() const;
    /// Whether navigation moves the viewed camera, instead of leaving it.
    bool isSteering() const;
    void setSteering(bool steers);
    /// Asks for a new picture if aboutToRequest() now changes the request. For a new overlay alone, call update().
    void refresh();

signals:
    /// request() has changed.
    void requested();
    /// What is looked through, or whether it is steered, may have changed.
    void viewedItemChanged();
    void frameShown();
    void failed();
    /// What the mouse would do now, or the value being dragged, for the status bar.
    void hintChanged(const QString& hint);
    /// In logical pixels; nothing once the pointer has left.
    void pointerMoved(const std::optional<lampwright::dvec2>& pixel);

    /// Lets a listener change what is drawn (the view, or the lights as soloed or played) and leave the document alone.
    void aboutToRequest(lampwright::FrameRequest& request);
    /// Lets a listener draw over the frame and under the symbols and gizmos.
    void aboutToPaint(lampwright::Overlay& overlay);

protected:
    void initializeGL() override;
    void paintGL() override;

    bool event(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    QAction* makeAction(const QString& text, const QIcon& icon, const QKeySequence& shortcut);
    void makeViewActions();
    void makeToolActions();

    void showFrame(const Frame& frame);
    void showFailure(const QString& message);
    void holdRepaints();
    void repaintOverlay();
    void releasePresenter();
    Pointer pointerAt(const QPointF& position, Qt::KeyboardModifiers modifiers) const;
    void followModifiers(const QKeyEvent& event);
    /// Backs out of one thing: a drag, steering, a light's view, a tool, a shot, the selection.
    void escape();

    Document& m_document;
    std::vector<std::unique_ptr<Tool>> m_tools;
    std::unique_ptr<ViewController> m_controller;
    std::unique_ptr<LiveRenderer> m_renderer;
    std::unique_ptr<Presenter> m_presenter;
    FrameRequest m_request;
    std::uint64_t m_requestNumber = 0;
    Frame m_frame;
    RepaintGate m_repaints;
    QLabel* m_failure;
    std::optional<Camera> m_lastPerspective;

    QList<QAction*> m_viewActions;
    QList<QAction*> m_toolActions;
    QActionGroup* m_toolGroup;
    QAction* m_gizmoAction = nullptr; ///< The gizmo mode last used.
    QAction* m_gridAction = nullptr;
    QAction* m_snapAction = nullptr;
};

} // namespace lampwright
