#pragma once

#include "ui/viewport/navigator.h"
#include "ui/viewport/pick_surfaces.h"

#include <QTimer>

namespace lampwright {

/// The viewport without its widget: it turns the pointer into navigation, selection and the current tool's drags, and
/// draws what they show.
class ViewController : public QObject {
    Q_OBJECT

public:
    explicit ViewController(Document& document);

    void setSize(const dvec2& size) { m_size = size; }
    void setTool(Tool* tool);
    void setSymbols(bool shown);
    /// Shows what that light or named camera sees; 0 returns to the working view. Navigation steers a light, and leaves
    /// a camera unless setSteering() says otherwise.
    void lookThrough(Id item);
    /// Lasts until the camera is left.
    void setSteering(bool steers);

    /// The light that is looked through, or null.
    const Light* viewLight() const { return findById(m_document.scene().lights, m_viewLight); }
    /// The named camera that is looked through, or null.
    const NamedCamera* viewShot() const { return findById(m_document.scene().cameras, m_viewShot); }
    /// That one, or else the one last selected or looked through, or else the first. Null where there is none.
    const NamedCamera* cameraInHand() const;
    bool steersShot() const { return m_steersShot; }
    /// What the picture is drawn with.
    Camera camera();
    ToolContext context();
    const std::optional<Pointer>& pointer() const { return m_pointer; }
    bool isDragging() const { return m_drag != nullptr; }
    /// Whether the view or the scene is on the move.
    bool isInteracting() const { return m_navigating || m_scrollRest.isActive() || m_document.inGesture(); }
    bool isReady() const { return m_surfaces.isCurrent(); }

    void press(const Pointer& pointer, Qt::MouseButton button);
    void move(const Pointer& pointer);
    void release(const Pointer& pointer, Qt::MouseButton button);
    void leave();
    /// One step of a wheel or trackpad, as if the pointer had been dragged by `travel`.
    void scroll(Motion motion, const dvec2& pixel, const dvec2& travel);
    void cancelDrag();
    bool toolTakes(const QKeyEvent& event) const { return m_tool && !m_drag && m_tool->takes(event); }
    void giveToTool(const QKeyEvent& event);

    /// `scene` and `camera` are those of the picture underneath.
    void draw(Overlay& overlay, const Scene& scene, const Camera& camera);

signals:
    /// camera() or isInteracting() may have changed.
    void viewChanged();
    void overlayChanged();
    void feedbackChanged(const QString& hint, Qt::CursorShape cursor);
    void viewedItemChanged();

private:
    /// What the pointer is over, or what its drag reads.
    struct Feedback {
        QString hint;
        Qt::CursorShape cursor = Qt::ArrowCursor;
        Id item = 0;
        std::optional<dvec3> axis;

        bool operator==(const Feedback&) const = default;
    };

    ToolContext contextFor(const Scene& scene, const Camera& camera);
    std::unique_ptr<Drag> dragFor(const Pointer& pointer, Qt::MouseButton button);
    /// Where navigation starts from: in a shot, a working view that stands in for it.
    ToolContext navigationContext();
    bool isSteering() const { return viewLight() || m_steersShot; }
    const char* steerText() const { return m_steersShot ? "Steer Camera" : "Steer Light"; }
    /// What a motion does to the light or camera that is looked through, from where that stands now.
    std::function<Document::Edit(const dvec2& travel)> steering(Motion motion, const dvec2& pixel);
    void endScroll();
    void followScene();
    Feedback hoverFeedback();
    void show(const Feedback& feedback);
    void refreshHover();

    Document& m_document;
    PickSurfaces m_surfaces;
    std::map<Id, LightFocus> m_lastTargets;
    dvec2 m_size{1};
    Tool* m_tool = nullptr;
    bool m_symbols = true;
    Id m_viewLight = 0;
    Id m_viewShot = 0;
    Id m_lastShot = 0;
    bool m_steersShot = false;
    std::optional<Projection> m_leftView; ///< The working view when the shot was entered. Moving that leaves the shot.

    std::optional<Pointer> m_pointer;
    Feedback m_feedback;
    std::unique_ptr<Drag> m_drag;
    Pointer m_press;
    Qt::MouseButton m_button = Qt::NoButton;
    bool m_moved = false;
    bool m_navigating = false;
    QTimer m_scrollRest;
    QTimer m_staleHover;         ///< One command may change the scene and the selection several times.
    bool m_scrollSteers = false; ///< The document's gesture is that of a run of wheel steps.
};

} // namespace lampwright
